"""Cases: one message about files, of which only the open one may change."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

from coscribe.assistant.conversations.asking import NewTurn
from coscribe.assistant.conversations.views import MessageView
from coscribe.assistant.evaluation.outcomes import Outcome, error_of
from coscribe.assistant.evaluation.rehearsal import BorrowedModel, Rehearsal
from coscribe.documents.service import Place
from coscribe.storage.conversations import Key
from coscribe_document.diff import hunks
from coscribe_document.readers import Imported

NOT_CHANGED = "not changed"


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
    answer = await rehearsal.ask(person, key, NewTurn(case.message))
    error = error_of(answer)
    await rehearsal.accept(person, answer)
    after = {name: await rehearsal.markdown(person, ids[name]) for name in ids}
    fault = _document_fault(
        case, before.get(case.document or "", ""), after.get(case.document or "", "")
    )
    changed = [name for name in ids if before[name] != after[name]]
    others = [name for name in changed if name != case.document]
    fault = fault or (f"changed {others[0]}" if others else None)
    wrong_edit = answer["edit"]["status"] if fault and answer["edit"] else None
    prompts = model.prompts.pop(person.id, [])
    shown = " ".join(each["content"] for prompt in prompts for each in prompt.messages)
    fault = fault or _answer_fault(case, answer, shown, {ids[name]: name for name in ids})
    fault = f"{fault} ({error})" if fault and error else fault
    return Outcome.of(case.id, case.unchanged, fault, wrong_edit, [answer])


def _document_fault(case: Case, before: str, after: str) -> str | None:
    if after == before:
        return None if case.unchanged else NOT_CHANGED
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
