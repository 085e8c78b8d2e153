"""Whether the differences of a look tell all that a change did to the front matter."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from coscribe_document.front_matter import read_fields
from coscribe_document.tree import Node
from coscribe_exporters.applied_template import KEY, StatedTemplate, applied_template
from coscribe_exporters.template_changes import LONGEST_PARAMETER_SHOWN, Difference

_WORD = re.compile(r"\w+")


class _Side:
    """The front matter of a tree, before or after the change."""

    def __init__(self, tree: Node) -> None:
        self.front = read_fields(tree.content)
        self.own = StatedTemplate.read(self.front)
        self.definition = self.own.definition or {}
        self.parameters = applied_template(tree, None, {}).template.values()
        source = "".join(each.plain_text() for each in tree.content if each.type == "frontMatter")
        self.remarks = Counter(_WORD.findall(source)) - Counter(_words(self.front))
        """The words that are in no key and no value, such as those of comments."""


def tells_all(look: Sequence[Difference], old: Node, new: Node) -> bool:
    """Tells whether someone who reads `look` has no need of the YAML.

    Raises if either template cannot be read.
    """
    was = _Side(old)
    now = _Side(new)
    return (
        was.remarks == now.remarks
        and _changed(was.front, now.front) <= {KEY, "title"}
        and _tells_parameters(look, was, now)
        and _tells_fields(look, was, now)
    )


def _tells_parameters(look: Sequence[Difference], was: _Side, now: _Side) -> bool:
    defined = _changed(was.definition, now.definition)
    if any(defined & side.definition.keys() & side.own.overrides.keys() for side in (was, now)):
        return False  # An override hides a value of the definition.
    told_whole = {
        each["key"]
        for each in look
        if each["kind"] == "parameter"
        and max(len(each["before"]), len(each["after"])) < LONGEST_PARAMETER_SHOWN
    }
    stated = defined | _changed(was.own.overrides, now.own.overrides)
    return stated & _changed(was.parameters, now.parameters) <= told_whole


def _tells_fields(look: Sequence[Difference], was: _Side, now: _Side) -> bool:
    told = {each["key"] for each in look if each["kind"] == "field"}

    def is_told(key: str, *sides: Mapping[str, Any]) -> bool:
        return key in told and all(isinstance(side.get(key, ""), str) for side in sides)

    for name in {*was.own.fields, *now.own.fields}:
        before, after = (side.own.fields.get(name, {}) for side in (was, now))
        is_in_use = name == now.parameters["name"]
        if not all(is_in_use and is_told(key, before, after) for key in _changed(before, after)):
            return False
    if was.front.get("title") == now.front.get("title"):
        return True
    is_hidden = any("title" in fields for side in (was, now) for fields in side.own.fields.values())
    return not is_hidden and is_told("title", was.front, now.front)


def _changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> set[str]:
    return {key for key in {*before, *after} if before.get(key) != after.get(key)}


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from _WORD.findall(value)
        return
    for part in value.items() if isinstance(value, dict) else value:
        yield from _words(part)
