"""Every word that a text holds, seen or unseen, for telling whether a write brings new ones."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from coscribe_document.schema import SCHEMA, Spec
from coscribe_document.tree import Node
from coscribe_exporters.applied_template import KEY
from coscribe_exporters.fields import fields_of
from coscribe_exporters.template import load_template, parameter_names, template_names

_NUMBER = re.compile(r"\d+(?:[.,:'’/-]\d+| \d{3}\b)*")
_FRONT_MATTER_KEYS = f"{KEY} template definition overrides fields title true false"
_SMALL_CHOICE = 10
"""An integer that stays under this, as a heading's level does, is structure and not text."""


def words_of_text(text: str) -> set[str]:
    """Returns its words and signs, without case or punctuation. "91 000" is one word."""
    text = unicodedata.normalize("NFKC", text).casefold()
    gaps = {ord(character): " " for character in set(text) if _is_punctuation(character)}
    return {*_NUMBER.findall(text), *_NUMBER.sub(" ", text).translate(gaps).split()}


def words_of_blocks(blocks: Iterable[Node]) -> set[str]:
    """Returns their words, with those of addresses, captions, formulas and other attributes.

    The names that the front matter gives to templates, settings and fields are left out.
    """
    found: set[str] = set()
    for block in blocks:
        words = words_of_text("\n".join(_texts(block)))
        found |= words - _names_of_the_look() if block.type == "frontMatter" else words
    return found


def _texts(block: Node) -> Iterator[str]:
    for part in block.walk():
        if part.type in SCHEMA.textblock_types:
            yield part.plain_text()
        yield from _free_values(SCHEMA.nodes[part.type], part.attrs)
        for mark in part.marks:
            yield from _free_values(SCHEMA.marks[mark.type], mark.attrs)


def _free_values(spec: Spec, attrs: Mapping[str, Any]) -> Iterator[str]:
    """Yields the attributes that were set, and that are no choice among a few values."""
    for name, value in attrs.items():
        attribute = spec.attrs[name]
        is_choice = attribute.type == "boolean" or attribute.values or attribute.max < _SMALL_CHOICE
        if value != attribute.default and not is_choice:
            yield str(value)


def _is_punctuation(character: str) -> bool:
    if character.isascii():
        return not character.isalnum()
    return unicodedata.category(character).startswith("P")


@cache
def _names_of_the_look() -> set[str]:
    templates = template_names()
    fields = [field.key for name in templates for field in fields_of(load_template(name), "en")]
    return words_of_text(" ".join([_FRONT_MATTER_KEYS, *templates, *parameter_names(), *fields]))
