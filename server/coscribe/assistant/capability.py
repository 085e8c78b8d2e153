"""Whether a model can choose a target: the setting says, or a real test does, once."""

import asyncio
import json

from coscribe.assistant.calls import Calls, EmptyReply
from coscribe.assistant.context import Question
from coscribe.assistant.file_host import FileHost
from coscribe.assistant.tool_loop import WORTH_A_RETRY, converse
from coscribe.documents.files import write_atomically
from coscribe.providers.choice import Provider
from coscribe.providers.embedded import Embedded
from coscribe.providers.model import ModelCut, ModelRefused
from coscribe.services import DataFolder
from coscribe_document.readers import read_file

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

    async def __call__(self, provider: Provider) -> bool:
        """A server named in the environment is taken at its word."""
        model = provider.model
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
            host = FileHost(read_file("trial.md", _DOCUMENT.encode()))
            try:
                await converse(Calls(provider), host, Question(message), tools=True)
            except (*WORTH_A_RETRY, ModelCut, ModelRefused, EmptyReply):
                return False
            if host.notices or host.current.text != expected:
                return False
        return True
