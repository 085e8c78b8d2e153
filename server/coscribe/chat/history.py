"""What the model is told of the earlier turns."""

from coscribe.storage.conversations import COMPLETE, Thread
from coscribe.storage.tables import Edit
from coscribe_prompts.assembler import Message, delimited

_BUDGET_CHARACTERS = 12_000
_LONGEST_SUMMARY = 600


def recent_turns(thread: Thread) -> list[Message]:
    """The latest finished turns that fit the budget, each edit told as it stands now."""
    messages: list[Message] = []
    spent = 0
    for (question, _), (answer, edit) in reversed(
        list(zip(thread[::2], thread[1::2], strict=True))
    ):
        if answer.status != COMPLETE and edit is None:
            continue
        asked = question.text
        if question.quote:
            asked = f"{delimited('selection', question.quote[:_LONGEST_SUMMARY])}\n\n{asked}"
        answered = "\n\n".join(filter(None, [answer.text, _summary(edit) if edit else ""]))
        spent += len(asked) + len(answered)
        if spent > _BUDGET_CHARACTERS:
            break
        messages[:0] = [
            {"role": "user", "content": asked},
            {"role": "assistant", "content": answered},
        ]
    return messages


def _summary(edit: Edit) -> str:
    lines = [
        f"{segment['op']}: {segment['text']}"
        for change in edit.changes
        for segment in change["diff"]
        if segment["op"] != "same"
    ]
    return delimited("edit", "\n".join([f"status: {edit.status}", *lines])[:_LONGEST_SUMMARY])
