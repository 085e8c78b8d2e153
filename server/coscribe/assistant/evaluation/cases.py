"""Judging the chat on cases whose right outcome is known."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from coscribe.assistant.conversations.asking import NewTurn
from coscribe.assistant.conversations.views import MessageView
from coscribe.assistant.evaluation.rehearsal import BorrowedModel, Rehearsal
from coscribe.documents.change_list import first_fault
from coscribe.documents.service import Place
from coscribe.errors import WrongCall
from coscribe.jobs import recorded_errors
from coscribe.providers.model import ModelAbsent, ModelUnreachable
from coscribe.storage.conversations import Key
from coscribe_document.diff import hunks
from coscribe_document.readers import Imported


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


async def run_case(
    rehearsal: Rehearsal, model: BorrowedModel, case: Case, files: Mapping[str, Imported]
) -> Outcome:
    """A proposal is judged as if it were accepted."""
    person = await rehearsal.person("Secretary")
    project_id = (await rehearsal.projects.create(person, "Project"))["id"]
    ids = {
        name: await rehearsal.add(person, Path(name).stem, files[name], Place(project_id))
        for name in case.files()
    }
    if case.document:
        key = Key(person.id, ids[case.document])
    else:
        key = Key(person.id, id=(await rehearsal.threads.start(person, project_id))["id"])
    before = {name: await rehearsal.markdown(person, ids[name]) for name in ids}
    model.prompts.clear()
    answer = await rehearsal.ask(person, key, NewTurn(case.message))
    failure = answer["error"]
    if failure and failure["code"] in (ModelAbsent.code, ModelUnreachable.code):
        raise recorded_errors.revive(dict(failure))
    error = failure["detail"] if failure else ""
    await rehearsal.accept(person, answer)
    after = {name: await rehearsal.markdown(person, ids[name]) for name in ids}
    fault = _document_fault(
        case, before.get(case.document or "", ""), after.get(case.document or "", "")
    )
    changed = [name for name in ids if before[name] != after[name]]
    others = [name for name in changed if name != case.document]
    fault = fault or (f"changed {others[0]}" if others else None)
    wrong_edit = answer["edit"]["status"] if fault and answer["edit"] else None
    shown = " ".join(each["content"] for prompt in model.prompts for each in prompt.messages)
    fault = fault or _answer_fault(case, answer, shown, {ids[name]: name for name in ids})
    calls = answer["manifest"]["calls"] if answer["manifest"] else []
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


def _answer_fault(
    case: Case, answer: MessageView, shown: str, names: Mapping[str, str]
) -> str | None:
    said = answer["text"].casefold()
    faults = [f"the model was not shown {each!r}" for each in case.reads if each not in shown]
    faults += [f"the answer lacks {e!r}" for e in case.reply_has if e.casefold() not in said]
    faults += [f"the answer has {e!r}" for e in case.reply_lacks if e.casefold() in said]
    cited = {names[each["document_id"] or ""] for each in answer["citations"]}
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
