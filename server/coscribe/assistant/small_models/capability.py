"""Whether a model can choose a target: the setting says, or a real test does, once."""

import asyncio
import json

from pydantic import ValidationError

from coscribe.assistant.steps import offers
from coscribe.assistant.steps.calls import Calls
from coscribe.documents.change_list import ChangeList
from coscribe.documents.files import write_atomically
from coscribe.providers.choice import Provider
from coscribe.providers.embedded import Embedded
from coscribe.providers.model import ModelCut, ModelRefused
from coscribe.providers.usage import Budget
from coscribe.services import DataFolder
from coscribe.tools.editing import edit_document
from coscribe_document.editing.page import Page
from coscribe_document.editing.replacements import replace_text
from coscribe_document.errors import DocumentError
from coscribe_document.markdown import MarkdownView, read_markdown
from coscribe_document.tree import Node
from coscribe_prompts import assembler

_DOCUMENT = "# Pool\n\nIt opens at 9:00.\n\n# Library\n\nIt opens at 9:00.\n\nLoans last 14 days.\n"
_TRIALS = {
    "Loans now last 21 days.": _DOCUMENT.replace("14", "21"),
    "The library now opens at 10:00.": _DOCUMENT.replace("9:00.\n\nLoans", "10:00.\n\nLoans"),
    "When does the pool open?": _DOCUMENT,
}


class Capability:
    def __init__(self, data_folder: DataFolder) -> None:
        self._results = data_folder / "models" / "tool-test.json"
        self._testing = asyncio.Lock()
        self._without_tools: Provider | None = None

    def note_lack_of_tools(self, provider: Provider) -> None:
        """Remembers that its server has refused tools, until another model is chosen."""
        self._without_tools = provider

    async def has_tools(self, provider: Provider) -> bool:
        """A server named in the environment is taken at its word."""
        model = provider.model
        if provider is self._without_tools:
            return False
        if provider.tools is not None or not isinstance(model, Embedded):
            return provider.tools is not False
        async with self._testing:
            known: dict[str, bool] = await asyncio.to_thread(self._known)
            if (file := model.fingerprint()) not in known:
                known[file] = await self._passes(provider)
                await asyncio.to_thread(write_atomically, self._results, json.dumps(known).encode())
            return known[file]

    def _known(self) -> dict[str, bool]:
        return json.loads(self._results.read_bytes()) if self._results.exists() else {}

    async def _passes(self, provider: Provider) -> bool:
        for message, expected in _TRIALS.items():
            try:
                if await _outcome(provider, message) != read_markdown(expected).tree:
                    return False
            except (DocumentError, ValidationError, ModelCut, ModelRefused):
                return False
        return True


async def _outcome(provider: Provider, message: str) -> Node | None:
    """Returns the document after the model's first reply, or None if that is of no use."""
    page = Page(read_markdown(_DOCUMENT).tree, MarkdownView(_DOCUMENT))
    tools = [offers.declaration(edit_document)]
    conditions = {"conversation", "tools", "sees data"}
    prompt = assembler.conversation(conditions, tools, {"document": _DOCUMENT}, (), {}, message)
    reply = await Calls(provider, None, Budget()).ask(prompt)
    if not reply.calls:
        return page.tree if reply.text.strip() else None
    if {call.name for call in reply.calls} != {edit_document.name}:
        return None
    lists = [ChangeList.model_validate_json(call.arguments) for call in reply.calls]
    tree = replace_text(page, [change for listed in lists for change in listed.text_changes()])
    return None if tree == page.tree else tree
