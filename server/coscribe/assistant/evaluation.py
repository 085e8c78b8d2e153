"""Judging the chat on cases whose right outcome is known."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from coscribe.assistant.context import Question
from coscribe.assistant.file_host import FileHost
from coscribe.assistant.file_turns import FileTurns
from coscribe.assistant.shelves import Held, HeldShelf
from coscribe.assistant.sources import Sources
from coscribe.documents.change_list import first_fault
from coscribe.errors import WrongCall
from coscribe.features.imports.reading import pieces
from coscribe.providers.model import ModelAbsent, ModelFailed, ModelUnreachable
from coscribe_document.diff import hunks
from coscribe_document.errors import DocumentError
from coscribe_document.readers import Imported
from coscribe_document.tree import EMPTY_DOCUMENT


class Case(BaseModel, extra="forbid"):
    id: str
    document: str | None = None
    project: list[str] = []
    message: str
    unchanged: bool = False
    has: list[str] = []
    lacks: list[str] = []
    max_lines_changed: int | None = None
    reply_has: list[str] = []
    reply_lacks: list[str] = []
    reads: list[str] = []
    """Words that must be among the passages shown to the model."""
    cites: list[str] | None = None
    """Exactly the files of the project that the answer must cite."""

    def files(self) -> list[str]:
        return [self.document, *self.project] if self.document else self.project


@dataclass(frozen=True, slots=True)
class Outcome:
    id: str
    control: bool
    """The right outcome is no change."""
    fault: str | None
    wrong_edit: str | None
    """Whether a wrong edit was "applied", or only "proposed"."""
    calls: int
    input_tokens: int
    output_tokens: int
    estimated: bool


def read_cases(path: Path) -> list[Case]:
    try:
        data = path.read_bytes().decode("utf-8-sig")
        cases = TypeAdapter(list[Case]).validate_json(data)
    except ValidationError as error:
        raise WrongCall.untranslated(
            f"{path} is not a list of cases: {first_fault(error)}"
        ) from None
    except UnicodeDecodeError:
        raise WrongCall.untranslated(f"{path} is not in UTF-8, which JSON requires.") from None
    if not cases:
        raise WrongCall.untranslated(f"{path} holds no case.")
    return cases


async def run_case(turns: FileTurns, case: Case, files: Mapping[str, Imported]) -> Outcome:
    """A proposal is judged as if it were accepted."""
    host = FileHost(files[case.document] if case.document else Imported(EMPTY_DOCUMENT, [], None))
    host.editable = host.has_document = case.document is not None
    sources = Sources(HeldShelf([Held(name, name, pieces(files[name])) for name in case.project]))
    turn = turns.turn(host, Question(case.message, sources=sources))
    before, error = host.current.text, ""
    try:
        await turn.run()
    except (ModelAbsent, ModelUnreachable):
        raise
    except (ModelFailed, WrongCall, DocumentError) as failure:
        error = str(failure)
    after = host.current.text
    fault = _document_fault(case, before, after)
    wrong_edit = ("proposed" if host.reason else "applied") if fault and after != before else None
    if host.proposed_elsewhere:
        fault, wrong_edit = (
            fault or f"changed {host.proposed_elsewhere[0]}",
            wrong_edit or "proposed",
        )
    fault = fault or _answer_fault(case, host.said, sources)
    calls = turn.calls.manifest()["calls"]
    return Outcome(
        id=case.id,
        control=case.unchanged,
        fault=f"{fault} ({error})" if fault and error else fault,
        wrong_edit=wrong_edit,
        calls=len(calls),
        input_tokens=sum(each["input_tokens"] for each in calls),
        output_tokens=sum(each["output_tokens"] for each in calls),
        estimated=any(each["estimated"] for each in calls),
    )


def _document_fault(case: Case, before: str, after: str) -> str | None:
    if after == before:
        return None if case.unchanged else "not changed"
    if case.unchanged:
        return "changed"
    faults = [f"lacks {each!r}" for each in case.has if each not in after]
    faults += [f"still has {each!r}" for each in case.lacks if each in after]
    found = hunks(before.splitlines(), after.splitlines())
    lines = sum(max(len(each.old), len(each.new)) for each in found)
    if case.max_lines_changed is not None and lines > case.max_lines_changed:
        faults.append(f"{lines} lines changed")
    return faults[0] if faults else None


def _answer_fault(case: Case, answer: str, sources: Sources) -> str | None:
    said, shown = answer.casefold(), " ".join(each.text for each in sources.shown)
    faults = [f"the model was not shown {each!r}" for each in case.reads if each not in shown]
    faults += [f"the answer lacks {e!r}" for e in case.reply_has if e.casefold() not in said]
    faults += [f"the answer has {e!r}" for e in case.reply_lacks if e.casefold() in said]
    cited = {each.id for each in sources.cited(answer)}
    if case.cites is not None and cited != set(case.cites):
        faults.append(f"it cites {', '.join(sorted(cited)) or 'nothing'}")
    return faults[0] if faults else None


def summary(outcomes: Sequence[Outcome]) -> list[str]:
    wrong = [each.wrong_edit for each in outcomes]
    tokens = [
        sum(each.input_tokens for each in outcomes),
        sum(each.output_tokens for each in outcomes),
    ]
    about = "about " if any(each.estimated for each in outcomes) else ""
    return [
        f"Successes: {_rate(outcomes)}",
        f"  where a change is wanted: {_rate([each for each in outcomes if not each.control])}",
        f"  where none is: {_rate([each for each in outcomes if each.control])}",
        f"Wrong edits: {wrong.count('applied')} applied, {wrong.count('proposed')} only proposed",
        f"Calls: {sum(each.calls for each in outcomes)}",
        f"Tokens: {about}{tokens[0]} in, {about}{tokens[1]} out",
    ]


def _rate(outcomes: Sequence[Outcome]) -> str:
    """With Wilson's 95 % interval, which stays honest on few cases."""
    count, right = len(outcomes), sum(each.fault is None for each in outcomes)
    if not count:
        return "no case"
    z = 1.96
    centre = (right + z**2 / 2) / (count + z**2)
    spread = z * math.sqrt(right * (count - right) / count + z**2 / 4) / (count + z**2)
    low, high = max(centre - spread, 0), centre + spread
    return f"{right}/{count}, {right / count:.0%} (95% interval {low:.0%} to {high:.0%})"
