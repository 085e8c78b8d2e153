"""Changing a document's template, settings and fields, and saying what a change did to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

from coscribe_document.front_matter import read_fields, with_fields
from coscribe_document.tree import Node, whole_characters
from coscribe_exporters.applied_template import (
    KEY,
    AppliedTemplate,
    StatedTemplate,
    applied_template,
)
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.fields import fields_of, label_of
from coscribe_exporters.template import (
    Template,
    build_template,
    parameter_names,
    template_names,
)

MAX_FIELD_CHARACTERS = 5000
LONGEST_PARAMETER_SHOWN = 200


@dataclass(frozen=True, slots=True)
class TemplateChange:
    template: Template | None = None
    reset: bool = False
    """Drop the document's overrides, before any new ones are set."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """None gives a parameter back to the template."""
    fields: Mapping[str, str] = field(default_factory=dict)
    letterhead: Mapping[str, str] = field(default_factory=dict)
    """What fills the empty fields of a document that becomes a letter."""

    def apply(self, tree: Node) -> Node:
        """Returns the tree with its front matter changed, and nothing else.

        Raises BadTemplate unless the result can be printed.
        """
        front = read_fields(tree.content)
        own = StatedTemplate.read(front)
        name = own.template
        definition = own.definition
        if self.template:
            name = "" if self.template.name == "default" else self.template.name
            is_shipped = self.template.name in template_names()
            definition = None if is_shipped else self.template.departures()
        base = StatedTemplate(name, definition).base()
        overrides = self._overrides(base, {} if self.reset else own.overrides)
        chosen = build_template(base, overrides)
        filled = self._filled(chosen, own.fields.get(chosen.name, {}), front)
        title = {"title": filled.pop("title")} if "title" in self.fields else {}
        fields = {
            key: value for key, value in (own.fields | {chosen.name: filled}).items() if value
        }
        parts = {"template": name, "definition": definition, "overrides": overrides}
        kept = {key: value for key, value in (parts | {"fields": fields}).items() if value}
        if definition == {}:
            kept["definition"] = {}
        return with_fields(tree, title | {KEY: kept})

    def _overrides(self, base: Mapping[str, Any], present: Mapping[str, Any]) -> dict[str, Any]:
        if "name" in self.parameters:
            raise BadTemplate(
                "template_renamed", "A document cannot rename its template: choose another one."
            )
        for key, value in self.parameters.items():
            if value is None and key not in present and key not in parameter_names():
                build_template({key: ""})  # Names the nearest key.
        merged = {**present, **self.parameters}
        wanted = {key: value for key, value in merged.items() if value is not None}
        values = build_template(base, wanted).values()
        usual = build_template(base).values()
        return {
            key: _plain(value)
            for key, value in wanted.items()
            if key not in self.parameters or values[key] != usual[key]
        }

    def _filled(
        self, template: Template, present: Mapping[str, Any], front: Mapping[str, Any]
    ) -> dict[str, Any]:
        known = {known_field.key: known_field.lines for known_field in fields_of(template, "en")}
        filled = dict(present)
        if template.form == "letter" and (self.template or "form" in self.parameters):
            unset = (key for key in self.letterhead if key not in {**front, **present})
            filled |= {key: self.letterhead[key] for key in unset if self.letterhead[key]}
        for key, value in self.fields.items():
            if key not in known and key != "title":
                raise BadTemplate(
                    "no_field_called",
                    "The template {template} has no field {name!r:.60}: it has {known}.",
                    template=template.name,
                    name=key,
                    known=known,
                )
            if len(value) > MAX_FIELD_CHARACTERS:
                raise BadTemplate(
                    "field_too_long",
                    "The field {name} is over {most:,} characters.",
                    name=key,
                    most=MAX_FIELD_CHARACTERS,
                )
            lines = (" ".join(line.split()) for line in whole_characters(value).splitlines())
            filled[key] = ("\n" if known.get(key) else " ").join(filter(None, lines))
            # An empty field stays only to hide the plain key of the same name.
            if not filled[key] and not front.get(key) and key != "title":
                del filled[key]
        return filled


def _plain(value: Any) -> Any:
    """Returns a value as a person would type it in YAML."""
    if value in ("true", "false"):
        return value == "true"
    if isinstance(value, str) and value.isascii() and value.isdigit() and value[0] != "0":
        return int(value) if len(value) < 10 else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Difference(TypedDict):
    kind: Literal["template", "parameter", "field"]
    key: str
    label: str | None
    before: str
    after: str


def differences(old: Node, new: Node, language: str) -> list[Difference]:
    """Lists the template, parameters and fields that were set between two trees, and not all that
    follows from them. Raises if either template cannot be read.
    """
    sides = [applied_template(tree, None, {}) for tree in (old, new)]
    owns = [StatedTemplate.read(read_fields(tree.content)) for tree in (old, new)]
    before, after = (side.template.values() for side in sides)
    old_stated, new_stated = ((own.definition or {}) | own.overrides for own in owns)
    switched = before["name"] != after["name"]
    listed = [
        Difference(
            kind="template" if key == "name" else "parameter",
            key="template" if key == "name" else key,
            label=None,
            before=_shown(before[key]),
            after=_shown(after[key]),
        )
        for key in before
        if before[key] != after[key]
        and (key == "name" or not switched or old_stated.get(key) != new_stated.get(key))
    ]
    # Both sides are read as the new template sees them.
    name = sides[1].template.name
    old_values, new_values = (
        AppliedTemplate(
            applied.template, {"title": applied.values.get("title", ""), **own.fields.get(name, {})}
        )
        for applied, own in zip(sides, owns, strict=True)
    )
    for key in {**old_values.values, **new_values.values}:
        was, now = (", ".join(side.lines(key)) for side in (old_values, new_values))
        if was != now:
            label = label_of(key, language)
            listed.append(Difference(kind="field", key=key, label=label, before=was, after=now))
    return listed


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text if len(text) <= LONGEST_PARAMETER_SHOWN else f"{text[:LONGEST_PARAMETER_SHOWN]}…"
