"""`coscribe check-model`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coscribe.cli import options
from coscribe.cli.store import on_store

if TYPE_CHECKING:
    from coscribe.assistant.checking.results import Measure, Result
    from coscribe.assistant.checking.service import Checks
    from coscribe.services import Services

_SECONDS_FOR_A_SERVER = 3
"""A running server takes the job within this time, and then the model is not loaded twice."""
_SECONDS_BETWEEN_COUNTS = 0.5
_PATHS = {"tools": "With tools", "guided": "Guided by code"}
_FAULTS = {
    "wrong_edit": "wrong edit",
    "unwanted_edit": "edit that was not asked for",
    "no_edit": "no edit",
    "wrong_answer": "wrong answer",
}


@click.command("check-model")
@options.data
def check_model(data: Path) -> int:
    """Measure the model on built-in requests, and keep the result.

    A provider charges for them. The embedded model can take an hour or more without a GPU.
    """
    result = on_store(data, _check)
    click.echo(f"{result.model}, checked on {result.checked_at:%Y-%m-%d}")
    for measure in result.measures:
        click.echo("\n".join(_lines(measure)))
    path = result.better_path() or result.measures[0].path
    way = "uses tools" if path == "tools" else "is guided by code"
    if result.has_passed_on(path):
        click.echo(f"Passed. The model {way}, and its edits are applied as they come.")
        return 0
    click.echo(f"Not passed. The model {way}. An embedded model's edits stay proposals.")
    return 1


async def _check(services: "Services") -> "Result":
    import asyncio

    from coscribe import failures
    from coscribe.assistant.checking.service import Checks
    from coscribe.assistant.evaluation.rehearsal import Rehearsals
    from coscribe.cli.batch import show_count
    from coscribe.jobs.queries import UNFINISHED
    from coscribe.jobs.service import Jobs
    from coscribe.providers.models import Models
    from coscribe.scratch import REHEARSALS
    from coscribe.settings import ModelSettings

    # A failure is told once, by the command. Only a fault in Coscribe needs its trace.
    failures.logger.addFilter(lambda record: bool(record.exc_info))
    services.add(Rehearsals, REHEARSALS)
    checks = services[Checks]
    models = services[Models]
    fingerprint = None
    if ModelSettings.from_environment().names_a_model:
        fingerprint = (await models.current()).fingerprint()
    earlier = await checks.last_job()
    is_joining = earlier is not None and earlier["status"] in UNFINISHED
    if is_joining:
        click.echo("A check is under way already, so this follows it.", err=True)
    else:
        click.echo("Checking the model. A paid provider charges for these calls.", err=True)
    job_id = await checks.add(fingerprint)
    counting = asyncio.create_task(_keep_counting(checks))
    try:
        await asyncio.sleep(_SECONDS_FOR_A_SERVER)
        return await checks.result_of(job_id)
    except asyncio.CancelledError:
        if not is_joining:
            await services[Jobs].cancel(job_id)
        raise
    finally:
        counting.cancel()
        show_count(0, 0)


async def _keep_counting(checks: "Checks") -> None:
    import asyncio

    from coscribe.cli.batch import show_count

    while job := await checks.last_job():
        show_count(job["progress"]["done"], job["progress"]["total"] or 0)
        await asyncio.sleep(_SECONDS_BETWEEN_COUNTS)


def _lines(measure: "Measure") -> Iterator[str]:
    from coscribe.assistant.evaluation.outcomes import score

    if not measure.asked:
        yield f"{_PATHS[measure.path]}: the model's server refuses them."
        return
    ending = "" if measure.is_complete else f", given up before all {measure.total}"
    yield f"{_PATHS[measure.path]}: {score(measure.right, measure.asked)}{ending}"
    yield f"  Wrong edits: {measure.wrong_edits}"
    rate = f", {measure.tokens_per_second} tokens a second" if measure.tokens_per_second else ""
    yield f"  Speed: {measure.median_seconds} s a request (median){rate}"
    for miss in measure.misses:
        yield f'  FAIL {miss.id} "{miss.message}": {_FAULTS[miss.fault]} ({miss.detail})'
