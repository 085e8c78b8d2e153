"""Reading a file of cases or of jobs, and running all that it holds."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import yaml
from pydantic import TypeAdapter, ValidationError

from coscribe.assistant.evaluation.cases import Case, run_case
from coscribe.assistant.evaluation.job_format import Job, JobFile
from coscribe.assistant.evaluation.outcomes import Outcome
from coscribe.assistant.evaluation.rehearsal import BorrowedModel, Rehearsal
from coscribe.assistant.evaluation.running import run_job
from coscribe.documents.change_list import first_fault
from coscribe.errors import WrongCall
from coscribe_document.readers import Imported

_SHIPPED = Path(__file__).with_name("jobs")


def shipped() -> list[Case | Job]:
    """Returns the jobs that come with Coscribe."""
    return [job for path in sorted(_SHIPPED.glob("*.yaml")) for job in read(path)]


def read(path: Path) -> list[Case | Job]:
    """Returns the cases or the jobs of a JSON or YAML file, or raises WrongCall."""
    kind = "a list of cases"
    listed: list[Case | Job]
    try:
        text = path.read_bytes().decode("utf-8-sig")
        is_yaml = path.suffix.lower() in (".yaml", ".yml")
        data = yaml.safe_load(text) if is_yaml else json.loads(text)
        if isinstance(data, dict) and "jobs" in data:
            kind = "a file of jobs"
            listed = [*JobFile.model_validate(data).jobs]
        else:
            listed = [*TypeAdapter(list[Case]).validate_python(data)]
    except ValidationError as error:
        raise WrongCall.untranslated(f"{path} is not {kind}: {first_fault(error)}") from None
    except UnicodeDecodeError:
        raise WrongCall.untranslated(f"{path} is not in UTF-8, which JSON requires.") from None
    except (json.JSONDecodeError, yaml.YAMLError, RecursionError) as error:
        reason = " ".join(str(error).split())
        raise WrongCall.untranslated(f"{path} is not {kind}: {reason}") from None
    if not listed:
        raise WrongCall.untranslated(f"{path} holds no case.")
    return listed


async def run(
    rehearsal: Rehearsal,
    model: BorrowedModel,
    listed: Sequence[Case | Job],
    files: Mapping[str, Imported],
    at_once: int,
    on_outcome: Callable[[Outcome], None],
) -> list[Outcome]:
    """Runs `at_once` of them at a time, and gives their outcomes in the order of the list."""
    places = asyncio.Semaphore(at_once)

    async def run_one(case: Case | Job) -> Outcome:
        async with places:
            if isinstance(case, Job):
                return await run_job(rehearsal, case)
            return await run_case(rehearsal, model, case, files)

    tasks = [asyncio.create_task(run_one(case)) for case in listed]
    try:
        for task in tasks:
            on_outcome(await task)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return [task.result() for task in tasks]
