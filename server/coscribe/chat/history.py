"""What the model is told of the earlier turns."""

from coscribe.storage import edits
from coscribe.storage.conversations import COMPLETE, Thread
from coscribe.storage.tables import Edit
from coscribe_prompts.assembler import Exchange, delimited

_LONGEST_SUMMARY = 600


def exchanges(thread: Thread) -> list[Exchange]:
    """The turns that ended or changed something, each edit told as it stands now."""
    found = []
    for (question, *_), (answer, edit, document) in zip(thread[::2], thread[1::2], strict=True):
        if answer.status == COMPLETE or edit:
            asked = question.text
            if question.quote:
                asked = f"{delimited('selection', question.quote[:_LONGEST_SUMMARY])}\n\n{asked}"
            made = f"A new document was made: {document.title or document.name}" if document else ""
            found.append(Exchange(asked, answer.text, _summary(edit) if edit else made))
    return found


def _summary(edit: Edit) -> str:
    lines = [
        f"{segment['op']}: {segment['text']}"
        for change in edit.changes
        for segment in change["diff"]
        if segment["op"] != "same"
    ]
    return "\n".join([f"status: {edits.status(edit)}", *lines])[:_LONGEST_SUMMARY]
