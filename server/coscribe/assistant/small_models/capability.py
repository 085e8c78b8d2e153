"""How far a model is relied on, from the settings and from the result of its last check."""

from dataclasses import dataclass

from coscribe.assistant.checking import results
from coscribe.assistant.checking.results import ChatPath
from coscribe.providers.choice import Provider
from coscribe.providers.embedded import Embedded
from coscribe.storage.store import Store


@dataclass(frozen=True, slots=True)
class Standing:
    has_tools: bool
    """Its messages take the path with tools, and not the guided one."""
    has_passed: bool
    """It has passed a check on the path that it takes."""
    is_trusted: bool
    """Its edits may be applied unreviewed. Only an embedded model must pass to be trusted."""


class Capability:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._without_tools: Provider | None = None

    def note_lack_of_tools(self, provider: Provider) -> None:
        """Remembers that its server has refused tools, until another model is chosen."""
        self._without_tools = provider

    async def of(self, provider: Provider) -> Standing:
        """Reads the stored result, and calls no model. Raises ModelAbsent if there is none yet."""
        result = await self._store.read(results.get, provider.fingerprint())
        is_embedded = isinstance(provider.model, Embedded)
        path: ChatPath
        if provider is self._without_tools:
            path = "guided"
        elif provider.tools is not None:
            path = "tools" if provider.tools else "guided"
        else:
            checked = result.better_path() if result else None
            path = checked or ("guided" if is_embedded else "tools")
        has_passed = result is not None and result.has_passed_on(path)
        return Standing(path == "tools", has_passed, is_trusted=has_passed or not is_embedded)
