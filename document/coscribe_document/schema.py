"""The one schema, loaded from `schema.json`, which the editor is also built from."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, NoReturn

from coscribe_document.errors import InvalidTree


class Attrs(dict[str, Any]):
    """The attributes of a node or mark: a dictionary that is hashable and never changes."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type["Attrs"], tuple[dict[str, Any]]]:
        return Attrs, (dict(self),)

    def __setitem__(self, key: str, value: Any) -> NoReturn:
        raise TypeError("Attributes never change: build a new node.")


@dataclass(frozen=True, slots=True)
class AttributeSpec:
    type: str
    default: Any
    min: int = 0
    max: int = 2**31
    values: list[str] | None = None

    def clean(self, value: Any) -> Any:
        """Return `value` as the tree holds it, or raise ValueError."""
        if value is None:
            return self.default
        if self.type == "integer":
            return self._integer(value)
        if self.type == "integers" and isinstance(value, list | tuple):
            return tuple(self._integer(item) for item in value)
        if self.type == "boolean" and isinstance(value, bool):
            return value
        if self.type == "string" and isinstance(value, str) and value in (self.values or [value]):
            return value
        raise ValueError(value)

    def _integer(self, value: Any) -> int:
        # JavaScript and the CRDT know only floats.
        if isinstance(value, int | float) and self.min <= value <= self.max:
            return round(value)
        raise ValueError(value)


@dataclass(frozen=True, slots=True)
class Spec:
    """A node type or a mark type."""

    name: str
    attrs: Mapping[str, AttributeSpec]
    defaults: Attrs
    group: str | None
    holds: str | None
    """The group or type of the children; None for a leaf or a mark."""

    def complete(self, given: Mapping[str, Any]) -> Attrs:
        """Check the attributes given, and fill in the others."""
        if not given:
            return self.defaults
        attrs = dict(self.defaults)
        for key, value in given.items():
            try:
                attrs[key] = self.attrs[key].clean(value)
            except (KeyError, ValueError):
                raise InvalidTree.untranslated(
                    f"A {self.name} cannot have {key}={value!r:.40}."
                ) from None
        return Attrs(attrs)


class Schema:
    def __init__(self, declaration: Mapping[str, Any]) -> None:
        self.version: int = declaration["version"]
        self.nodes = {name: _spec(name, each) for name, each in declaration["nodes"].items()}
        self.marks = {name: _spec(name, each) for name, each in declaration["marks"].items()}
        self.node_types = frozenset(self.nodes)
        self.inline_types = self._where(group="inline")
        self.block_types = self._where(group="block")
        self.verbatim_types = self._where(holds="text")
        """Blocks that hold plain text with no marks."""
        self.textblock_types = self._where(holds="inline") | self.verbatim_types
        self.mark_types = frozenset(self.marks) - {ANCHOR}
        """The marks that a tree can hold."""
        self.mark_order = {name: rank for rank, name in enumerate(self.marks)}

    def _where(self, **wanted: str) -> frozenset[str]:
        ((field, value),) = wanted.items()
        return frozenset(name for name, spec in self.nodes.items() if getattr(spec, field) == value)


def _spec(name: str, declared: Mapping[str, Any]) -> Spec:
    attrs = {key: AttributeSpec(**each) for key, each in declared.get("attrs", {}).items()}
    defaults = Attrs({key: each.default for key, each in attrs.items()})
    holds = declared.get("content", "").rstrip("*+") or None
    return Spec(name, attrs, defaults, declared.get("group"), holds)


ANCHOR = "anchor"
"""The mark that comments hold on to. It lives in the CRDT only: trees never have it."""

SCHEMA = Schema(json.loads(files(__package__).joinpath("schema.json").read_bytes()))
