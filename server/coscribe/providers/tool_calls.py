"""A model's calls to tools, and how they are put together from a stream."""

import json
import secrets
from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class ToolCall:
    name: str = ""
    arguments: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(5)[:9])
    """Our own: some servers send none, and Mistral wants nine letters or digits."""


class StreamedCalls:
    """Servers send a call whole or in fragments, and some put every call at index 0."""

    def __init__(self) -> None:
        self.found: list[ToolCall] = []
        self._latest: dict[int, ToolCall] = {}

    def add(self, fragment: dict[str, Any]) -> ToolCall:
        """Returns the call that the fragment is part of."""
        function = fragment.get("function") or {}
        index = fragment.get("index") or 0
        arguments = function.get("arguments") or ""
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
        call = self._latest.get(index)
        if call is None or _starts_another(function.get("name"), call):
            call = self._latest[index] = ToolCall()
            self.found.append(call)
        call.name = call.name or function.get("name") or ""
        call.arguments += arguments
        return call


def _starts_another(name: str | None, call: ToolCall) -> bool:
    if not (name and call.name):
        return False
    return name != call.name or is_json_object(call.arguments)


def is_json_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False
