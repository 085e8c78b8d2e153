"""Makes each service once, and gives it the services that its constructor asks for."""

from pathlib import Path
from typing import Any, NewType, TypeVar, get_type_hints

Service = TypeVar("Service")

DataFolder = NewType("DataFolder", Path)
"""A constructor asks for the folder of `--data` under this type."""


class Services:
    """Only the wiring holds this. A service names the few others that it uses, by their types."""

    def __init__(self) -> None:
        self._made: dict[object, Any] = {}

    def add(self, kind: object, service: object) -> None:
        """Supplies what cannot be made from other services alone."""
        self._made[kind] = service

    def __getitem__(self, kind: type[Service]) -> Service:
        """Returns the one service of that type, which is made at the first call."""
        if kind not in self._made:
            self._made[kind] = self._make(kind)
        service: Service = self._made[kind]
        return service

    def _make(self, kind: type[Service]) -> Service:
        if not (isinstance(kind, type) and kind.__module__.startswith("coscribe.")):
            raise TypeError(f"{kind} is not a service: the wiring must add it.")
        needs = get_type_hints(kind.__init__)
        needs.pop("return", None)
        return kind(**{name: self[need] for name, need in needs.items()})
