"""Which template and which field values apply to a document."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from coscribe_document.front_matter import BadFrontMatter, read_fields
from coscribe_document.tree import Node
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.template import Template, build_template, dotted, load_template

KEY = "coscribe"
_PARTS = ("template", "overrides", "fields")


@dataclass(frozen=True, slots=True)
class Look:
    template: Template
    fields: Mapping[str, str]
    """The values for this template, over the plain keys of the front matter."""
    fault: str = ""
    """Why the front matter could not be read, if so."""


def look_of(tree: Node, template: Template | None, overrides: Mapping[str, str]) -> Look:
    """Overrides outrank the template given, which outranks the document's front matter."""
    given = template.stated if template else {}
    try:
        front = read_fields(tree.content)
    except BadFrontMatter as error:
        return Look(build_template(given, overrides), {}, str(error))
    own = _mapping(front.get(KEY), KEY)
    for key in own:
        if key not in _PARTS:
            raise BadTemplate(
                f"The front matter has {key!r:.60} under {KEY}, which takes {', '.join(_PARTS)}."
            )
    named = load_template(own["template"]).stated if own.get("template") and not template else {}
    changes = dotted(_mapping(own.get("overrides"), f"{KEY}.overrides"))
    chosen = build_template(named, changes, given, overrides)
    per_template = _mapping(own.get("fields"), f"{KEY}.fields")
    values = front | _mapping(per_template.get(chosen.name), f"{KEY}.fields.{chosen.name}")
    return Look(chosen, {key: _as_text(value) for key, value in values.items()})


def _mapping(value: Any, key: str) -> dict[str, Any]:
    if value and not isinstance(value, dict):
        raise BadTemplate(f"In the front matter, {key} should hold `key: value` lines.")
    return value or {}


def _as_text(value: Any) -> str:
    """A list reads as "a, b", and a person written as keys reads as their name."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(_as_text, value)))
    if isinstance(value, dict):
        return _as_text(value.get("name", ""))
    return " ".join(value.split())
