"""A turn: one message in; an answer, an edit or both out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from pydantic import ValidationError

from coscribe.providers.model import Json, Model, ModelCut, ModelFailed, Reply, complete
from coscribe.workspace.change_list import ChangeList, first_fault
from coscribe_document.editing.passages import Passage
from coscribe_document.editing.replacements import TextChange, UnsafeChange
from coscribe_document.editing.targets import AmbiguousTarget, MissingTarget
from coscribe_prompts import assembler
from coscribe_prompts.library import TOOLS


class BadCall(ModelFailed):
    """The model called a tool that does not exist, or gave it the wrong arguments."""


_WORTH_A_RETRY = (MissingTarget, AmbiguousTarget, UnsafeChange, BadCall)


class OpenDocument(Protocol):
    """All that a turn knows of a document."""

    editable: bool

    async def markdown(self) -> str: ...

    async def replace(self, changes: Sequence[TextChange]) -> None: ...

    async def rewrite(self, passage: Passage, markdown: str) -> None: ...


@dataclass(frozen=True, slots=True)
class Turn:
    model: Model
    document: OpenDocument
    message: str
    passage: Passage | None = None
    history: Sequence[assembler.Message] = ()
    say: Callable[[str], None] = lambda _: None

    async def run(self) -> None:
        passage = self.passage
        # "What does this mean?" must not put its answer in place of the passage.
        is_question = self.message.rstrip().endswith(("?", "？"))
        if passage and passage.rewritable and self.document.editable and not is_question:
            await self._rewrite(passage)
        else:
            await self._converse()

    async def _rewrite(self, passage: Passage) -> None:
        shown = passage.markdown()
        reply = await complete(self.model, assembler.rewrite(shown, self.message))
        text = assembler.rewritten_text(shown, reply.text)
        if not text:
            raise ModelFailed("The model sent no text, so nothing was changed.")
        await self.document.rewrite(passage, text)

    async def _converse(self) -> None:
        """One call. A refused edit gets a second one, with the reason and the current text."""
        reply = await self._ask([])
        try:
            await self._execute(reply)
        except _WORTH_A_RETRY as refusal:
            if reply.text:
                self.say("\n\n")
            second = await self._ask(_refused(reply, str(refusal)))
            if not second.calls:
                raise  # Whatever the model says now, the thread shows that nothing was changed.
            await self._execute(second)

    async def _ask(self, following: list[Json]) -> Reply:
        tools = self.model.has_tools and self.document.editable
        quote = self.passage.quote if self.passage else None
        messages = assembler.conversation(
            self.history, await self.document.markdown(), quote, self.message, tools
        )
        reply = await complete(
            self.model, [*messages, *following], TOOLS if tools else (), self.say
        )
        if not reply.text.strip() and not reply.calls:
            raise ModelFailed("The model sent an empty answer. Try again.")
        return reply

    async def _execute(self, reply: Reply) -> None:
        """However many calls the reply holds, they make one edit."""
        changes: list[TextChange] = []
        for call in reply.calls:
            if call.name != "edit_document":
                raise BadCall(f"The model called {call.name!r:.60}, which is not a tool.")
            try:
                changes += ChangeList.model_validate_json(call.arguments).text_changes()
            except ValidationError as error:
                if error.errors()[0]["type"] == "json_invalid":
                    raise ModelCut("The model's edit was garbled, so it was not made.") from None
                raise BadCall(f"The model's edit was malformed: {first_fault(error)}") from None
        if changes:
            await self.document.replace(changes)


def _refused(reply: Reply, reason: str) -> list[Json]:
    calls = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
        for c in reply.calls
    ]
    result = f"Nothing was changed. {reason}"
    return [
        {"role": "assistant", "content": reply.text, "tool_calls": calls},
        *({"role": "tool", "tool_call_id": call.id, "content": result} for call in reply.calls),
    ]
