"""Having the embedded model read the start of its prompts while a person thinks of a message."""

from dataclasses import dataclass

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.assistant.steps.chat_model import ChatModel
from coscribe.documents.edits import Edits
from coscribe.providers.embedded import Embedded
from coscribe_prompts import assembler

_SHARE_OF_BUDGET = 0.8
"""A longer document is shown to the model by parts, which depend on the message."""


@dataclass(frozen=True, slots=True)
class ReadingAhead:
    model: ChatModel
    permissions: Permissions
    edits: Edits

    async def start(self, actor: Actor, document_id: str) -> None:
        """Returns at once. It does nothing for a provider's model, which would charge for it."""
        await self.permissions.require(actor, document_id, Role.VIEWER)
        calls = await self.model.calls_for(actor.id)
        model = calls.provider.model
        if not isinstance(model, Embedded) or model.status().state != "ready":
            return
        if (await self.model.capability.of(calls.provider)).has_tools:
            model.read_ahead([assembler.rewrite("", "").request()])
            return
        page = await self.edits.page(actor, document_id)
        about_it = assembler.conversation({"brief"}, [], {"document": page.text}, (), {}, "")
        prompts = [
            assembler.small_task("sort", {}, ""),
            *[about_it] * (about_it.tokens() <= _SHARE_OF_BUDGET * calls.budget),
            assembler.rewrite("", ""),
            *(assembler.small_task(task, {}, "") for task in ("choose", "add")),
        ]
        model.read_ahead([prompt.request() for prompt in prompts])
