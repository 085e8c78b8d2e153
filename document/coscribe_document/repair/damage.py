"""Finding damage in Markdown, down to its characters, so that mending changes nothing else.

Patterns find the suspects. Each is then swapped for a marker and the text is read once: where a
marker lands tells prose from code, formulas, addresses and raw HTML.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from coscribe_document.diff import Splice, splice
from coscribe_document.markdown import definitions_in, read_markdown, write_markdown
from coscribe_document.markdown.syntax import LINE_END
from coscribe_document.repair import placeholders
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node, node

_SUSPECTS = re.compile(
    rf"(?P<placeholder>(?<!\\)\\*+\[(?P<name>{placeholders.NAME})\\*+\](?!\())"
    r"|(?P<glued>(?<=[)\]>])(?=#{1,6}[ \t]+\S))"
    r"|(?P<escape>(?<!\\)\\{2,}+(?=[-*_\[\]~`#+.>|<!$&]))"
    r"|(?P<entity>&(?:amp;){1,64}+(?=(?:lt|gt|quot|nbsp|#\d+);)|&(?:amp;){2,}+)"
)
_CONTAINER_PREFIX = re.compile(r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+")
_NEXT_LABEL = re.compile(r"\[([^\[\]]{1,999})\]")
_WINDOWS_PATH = re.compile(r"[A-Za-z]:\\|\\[A-Za-z]")
_NEEDS_NO_CONTENT = ("horizontalRule", "pageBreak", "tableOfContents")


class Damage(NamedTuple):
    code: str
    line: int
    description: str
    start: int
    stop: int
    mended: str | None
    """What belongs in place of `start:stop`; None if that is gone."""

    def __str__(self) -> str:
        return f"Line {self.line}: {self.description}"


class _Landing(NamedTuple):
    """Where a marker came out as prose."""

    alone: bool
    after_image: bool
    before_wrap: bool
    on_one_line: bool
    """In a heading or a cell."""


def find_damage(markdown: str) -> list[Damage]:
    suspects = list(_SUSPECTS.finditer(markdown))
    if any(each["name"] for each in suspects):
        suspects = list(_without_real_links(markdown, suspects))
    if not suspects:
        return []
    sign = next(sign for n in count() if (sign := f"\ue000{n}\ue001") not in markdown)
    marked = splice(
        markdown, (_marker(each, f"{sign}{i}\ue002") for i, each in enumerate(suspects))
    )
    landings = dict(_landings(read_markdown(marked).tree, re.compile(rf"{sign}(\d+)\ue002")))
    line_starts = [0, *(each.end() for each in LINE_END.finditer(markdown))]
    found = []
    for index, landing in sorted(landings.items()):
        suspect = suspects[index]
        line = bisect_right(line_starts, suspect.start())
        if verdict := _judge(suspect, landing, line_starts[line - 1]):
            code, description, mended = verdict
            found.append(Damage(code, line, description, *suspect.span(), mended))
    return found


def find_stored_damage(markdown: str, source: str | None) -> list[Damage]:
    """Only other editors double escapes: backslashes that the source lacks were typed."""
    return [
        each
        for each in find_damage(markdown)
        if each.code != "doubled_escape"
        or _word_around(markdown, each.start, each.stop) in (source or "")
    ]


def mendings(damage: Iterable[Damage]) -> list[Splice]:
    return [
        Splice(each.start, each.stop, each.mended) for each in damage if each.mended is not None
    ]


def _marker(suspect: re.Match[str], marker: str) -> Splice:
    """An escaped sign stays escaped, or the text around it would read differently."""
    return Splice(*suspect.span(), marker + "\\" * (len(suspect["escape"] or "") % 2))


def _without_real_links(markdown: str, suspects: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    defined = definitions_in(read_markdown(markdown).tree.content)
    labels = {each.attrs["label"].casefold() for each in defined if each.type == "linkDefinition"}
    for suspect in suspects:
        following = _NEXT_LABEL.match(markdown, suspect.end())
        used = {suspect["name"] or "", following[1] if following else ""}
        if not suspect["name"] or labels.isdisjoint(label.casefold() for label in used):
            yield suspect


def _landings(
    parent: Node, marker: re.Pattern[str], in_cell: bool = False
) -> Iterator[tuple[int, _Landing]]:
    if parent.type in SCHEMA.verbatim_types:
        return
    in_cell |= SCHEMA.nodes[parent.type].group == "cell"
    in_raw_code = False
    for index, child in enumerate(parent.content):
        if child.type == "htmlInline" and (
            tag := re.match(r"<(/?)(code|kbd|pre|samp)\b", child.attrs["html"], re.I)
        ):
            in_raw_code = not tag[1]
        if child.content:
            yield from _landings(child, marker, in_cell)
        elif not in_raw_code and not any(mark.type == "code" for mark in child.marks):
            for found in marker.finditer(child.text):
                whole = found[0] == child.text and len(parent.content) == 1 and not child.marks
                previous = parent.content[index - 1].type if index and not found.start() else None
                rest = (
                    parent.content[index + 1 : index + 2] if found.end() == len(child.text) else ()
                )
                wraps = any(each.type == "softBreak" for each in rest)
                is_paragraph = parent.type == "paragraph"
                landing = _Landing(
                    whole and is_paragraph, previous == "image", wraps, in_cell or not is_paragraph
                )
                yield int(found[1]), landing


def _judge(
    suspect: re.Match[str], landing: _Landing, line_start: int
) -> tuple[str, str, str | None] | None:
    """The kind of damage, its description and its mending; None for a look-alike."""
    text = suspect.string
    if name := suspect["name"]:
        edges = (
            text[suspect.start() - 1 : suspect.start()] + text[suspect.end() : suspect.end() + 1]
        )
        is_spoken_of = name == "hardBreak" and edges == "  " and not landing.on_one_line
        if is_spoken_of or (placeholders.is_ordinary_word(name) and not landing.alone):
            return None
        return "placeholder", f"[{name}] stands in place of a node.", _node_text(suspect, landing)
    if suspect["escape"]:
        if not _is_doubled(suspect):
            return None
        return "doubled_escape", "an escape was doubled by repeated saves.", "\\"
    if suspect["entity"]:
        escapes_entity = re.match(
            r"(?:lt|gt|quot|nbsp|#\d+);", text[suspect.end() : suspect.end() + 12]
        )
        return "doubled_escape", "an entity was escaped again.", "&" if escapes_entity else "&amp;"
    if not landing.after_image or landing.on_one_line:
        return None
    prefix = _CONTAINER_PREFIX.match(text, line_start)
    indent = re.sub(r"[^>\t]", " ", prefix[0]) if prefix else ""
    newline = found[0] if (found := LINE_END.search(text)) else "\n"
    return (
        "glued_heading",
        "a heading is glued to the image before it.",
        f"{newline}{indent.rstrip()}{newline}{indent}",
    )


def _node_text(suspect: re.Match[str], landing: _Landing) -> str | None:
    name = suspect["name"]
    if name == "hardBreak":
        return "\\" if landing.before_wrap else "<br>"
    if name in _NEEDS_NO_CONTENT and landing.alone and not landing.on_one_line:
        return write_markdown(node("doc", [node(name)])).strip()
    return None


def _word_around(text: str, start: int, stop: int) -> str:
    before = re.split(r"\s", text[max(start - 200, 0) : start])[-1]
    return before + text[start:stop] + re.split(r"\s", text[stop : stop + 200])[0]


def _is_doubled(suspect: re.Match[str]) -> bool:
    """Each save doubles the backslashes, and most editors then escape the sign once more."""
    text, (start, stop) = suspect.string, suspect.span()
    if _WINDOWS_PATH.search(_word_around(text, start, stop)):
        return False
    if stop - start == 2:  # An escaped backslash, unless it splits a word such as snake_case.
        return text[start - 1 : start].isalnum() and bool(
            re.match(r"_[^\W_]", text[stop : stop + 2])
        )
    return (stop - start).bit_count() == 1 or (stop - start + 1).bit_count() == 1
