"""What the model is told of the earlier turns."""

import re
from collections.abc import Mapping

from coscribe.assistant.sources import CITED
from coscribe.documents.edit_views import EditView
from coscribe.storage.conversations import COMPLETE, Thread
from coscribe.storage.tables import Document, Message
from coscribe_prompts.assembler import Exchange, delimited

_LONGEST_SUMMARY = 600


def exchanges(thread: Thread, cards: Mapping[str, EditView]) -> list[Exchange]:
    """Lists the turns that said or did something. An edit is told as its card shows it now."""
    found = []
    for (question, *_), (answer, edit, document) in zip(thread[::2], thread[1::2], strict=True):
        if answer.status == COMPLETE or answer.text or edit or _was_refused(answer):
            asked = question.text
            if question.quote:
                asked = f"{delimited('selection', question.quote[:_LONGEST_SUMMARY])}\n\n{asked}"
            said = _without_citations(answer)
            told = cards.get(edit.id) if edit else None
            found.append(Exchange(asked, said, _outcome(answer, told, document)))
    return found


def _without_citations(answer: Message) -> str:
    """Each turn numbers its passages afresh. A number that was no passage's is text, and stays."""
    passages = (answer.manifest or {}).get("read", {}).get("passages", 0)

    def unless_cited(found: re.Match[str]) -> str:
        is_cited = any(1 <= int(digits) <= passages for digits in re.findall(r"\d+", found[1]))
        return "" if is_cited else found[0]

    return CITED.sub(unless_cited, answer.text)


def _was_refused(answer: Message) -> bool:
    """The next message may be "the second one", which means nothing without this turn."""
    return bool(answer.error and answer.error["code"].endswith("_target"))


def _outcome(answer: Message, edit: EditView | None, document: Document | None) -> str:
    if edit:
        return _summary(edit)
    if answer.error:
        return f"Nothing was changed. {answer.error['detail']}"
    return f"A new document was made: {document.label}" if document else ""


def _summary(edit: EditView) -> str:
    lines = [
        f"{segment['op']}: {segment['text']}"
        for change in edit["changes"]
        for segment in change["diff"]
        if segment["op"] != "same"
    ]
    lines += [
        f"{each['key']}: {each['before']!r} became {each['after']!r}"
        for change in edit["changes"]
        for each in change.get("look", ())
    ]
    return "\n".join([f"status: {edit['status']}", *lines])[:_LONGEST_SUMMARY]
