"""Which template and which field values apply to a document."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from coscribe_document.causes import Explanation
from coscribe_document.front_matter import (
    MAX_TITLE_CHARACTERS,
    BadFrontMatter,
    read_fields,
    title_of,
)
from coscribe_document.tree import Node, node
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.template import Template, build_template, dotted, load_template

KEY = "coscribe"
FIELD_PREFIX = "fields."
"""An override whose key starts so fills a field."""
_PARTS = ("template", "definition", "overrides", "fields")


@dataclass(frozen=True, slots=True)
class AppliedTemplate:
    template: Template
    values: Mapping[str, Any]
    """The fields for this template, over the plain keys of the front matter."""
    fault: Explanation | None = None
    """Why the front matter could not be read, if so."""

    def text(self, key: str) -> str:
        """Returns a field's value on one line, or "" if it is empty."""
        return _as_text(self.values.get(key, ""))

    def lines(self, key: str) -> list[str]:
        """Returns the lines of a field such as an address, without the empty ones."""
        value = self.values.get(key, "")
        parts = value.splitlines() if isinstance(value, str) else value
        return list(filter(None, map(_as_text, parts if isinstance(parts, list) else [parts])))


@dataclass(frozen=True, slots=True)
class StatedTemplate:
    """What a document says under the `coscribe` key of its front matter."""

    template: str = ""
    definition: dict[str, Any] | None = None
    """The parameters of a template that is not shipped, so that the file needs no server."""
    overrides: dict[str, Any] = field(default_factory=dict)
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The fields' values, by the name of their template."""

    @classmethod
    def read(cls, front: Mapping[str, Any]) -> "StatedTemplate":
        own = _mapping(front.get(KEY), KEY)
        for key in own:
            if key not in _PARTS:
                raise BadTemplate(
                    "front_matter_unknown_key",
                    "The front matter has {name!r:.60} under {parent}, which takes {known}.",
                    name=key,
                    parent=KEY,
                    known=_PARTS,
                )
        name = own.get("template", "")
        if not isinstance(name, str):
            raise BadTemplate(
                "front_matter_template_not_name",
                "In the front matter, {parent}.template should be one name.",
                parent=KEY,
            )
        definition, overrides, fields = (
            _mapping(own.get(part), f"{KEY}.{part}") for part in _PARTS[1:]
        )
        return cls(
            name,
            dotted(definition) if "definition" in own else None,
            dotted(overrides),
            {key: _mapping(values, f"{KEY}.fields.{key}") for key, values in fields.items()},
        )

    def base(self) -> dict[str, Any]:
        """Returns the parameters that the document's template states, before its overrides."""
        if self.definition is not None:
            return self.definition | {"name": self.template or "custom"}
        return load_template(self.template).stated if self.template else {}


def applied_template(
    tree: Node, template: Template | None, overrides: Mapping[str, str]
) -> AppliedTemplate:
    """Returns the template and the field values that apply to the document.

    `overrides` outrank the `template` given, which outranks the document's front matter.
    """
    parameters, filled = split_overrides(overrides)
    try:
        front = read_fields(tree.content)
        fault = None
    except BadFrontMatter as error:
        front = {}
        fault = error.explanation
    own = StatedTemplate.read(front)
    named, given = ({}, template.stated) if template else (own.base(), {})
    chosen = build_template(named, own.overrides, given, parameters)
    plain = {key: value for key, value in front.items() if key != KEY}
    return AppliedTemplate(chosen, plain | own.fields.get(chosen.name, {}) | filled, fault)


def own_logo(tree: Node) -> str:
    """Returns the `src` of the logo that the document's own template names, or "" if there is none
    or that template cannot be read.
    """
    with suppress(BadTemplate, BadFrontMatter):
        own = StatedTemplate.read(read_fields(tree.content))
        src = ((own.definition or {}) | own.overrides).get("logo.image", "")
        return src if isinstance(src, str) else ""
    return ""


def listed_title(blocks: Iterable[Node]) -> str:
    """Returns the document's title. A letter that has none is listed under its subject."""
    rest = iter(blocks)
    first = list(islice(rest, 1))
    if title := title_of(chain(first, rest)):
        return title
    with suppress(BadTemplate):
        applied = applied_template(node("doc", first), None, {})
        if applied.template.form == "letter":
            return applied.text("subject")[:MAX_TITLE_CHARACTERS]
    return ""


def listed_template(blocks: Sequence[Node]) -> str:
    """Returns the name of the template that the document states, or "default"."""
    with suppress(BadTemplate, BadFrontMatter):
        own = StatedTemplate.read(read_fields(blocks))
        unnamed = "default" if own.definition is None else "custom"
        return own.template[:MAX_TITLE_CHARACTERS] or unnamed
    return "default"


def split_overrides(overrides: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Returns the overrides that set parameters, and those that fill fields."""
    parameters = {}
    filled = {}
    for key, value in overrides.items():
        if key.startswith(FIELD_PREFIX):
            filled[key.removeprefix(FIELD_PREFIX)] = value
        else:
            parameters[key] = value
    return parameters, filled


def _mapping(value: Any, key: str) -> dict[str, Any]:
    if value and not isinstance(value, dict):
        raise BadTemplate(
            "front_matter_key_not_lines",
            "In the front matter, {name} should hold `key: value` lines.",
            name=key,
        )
    return value or {}


def _as_text(value: Any) -> str:
    """Returns a value as one line.

    A list reads as "a, b", and a person written as keys reads as their name.
    """
    if isinstance(value, list):
        return ", ".join(filter(None, map(_as_text, value)))
    if isinstance(value, dict):
        return _as_text(value.get("name", ""))
    return " ".join(value.split())
