"""Citations: the numbers by which a model names passages, and the links that they become."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from coscribe.assistant.context.shelves import Excerpt
from coscribe.features.search.places import quote_of_line
from coscribe.tools import relevance
from coscribe_document.digest import Piece, digest
from coscribe_document.markdown import read_markdown
from coscribe_document.schema import SCHEMA
from coscribe_document.slugs import slug_of
from coscribe_document.tree import Node, join_text, mark, text

_NUMBER_OR_RANGE = re.compile(r"(\d{1,4})(?: ?[-‑–—] ?(\d{1,4}))?")
_NUMBERS = rf"{_NUMBER_OR_RANGE.pattern}(?: ?[,;] ?{_NUMBER_OR_RANGE.pattern})*"
CITED = re.compile(rf"\[({_NUMBERS})\](?!\()")
_SEVERAL_CITED = re.compile(rf"\[{_NUMBERS}\](?: ?\[{_NUMBERS}\])*")
_CODE_OR_CITED = re.compile(rf"(?P<fence>`+|~{{3,}}).*?(?P=fence)|{CITED.pattern}", re.DOTALL)
_QUOTING_ADDRESS = re.compile(r"(/d/\w+)\?at=[^\s)>]*")
_CLAIM = 300
"""How many characters before a citation are taken for what it supports."""


class Cited(NamedTuple):
    number: int
    excerpt: Excerpt
    heading: str
    quote: str
    """It finds the line that the answer seems to rest on."""


class Marker(NamedTuple):
    """What some numbers in brackets, such as "[2, 5-7]", turn out to be."""

    numbers: list[int]
    """Those of passages."""
    others: list[str]
    """Each number or range that is not, in brackets of its own. It may be a year, so it stays."""


def read_marker(written: str, known: Container[int]) -> Marker:
    """Sorts out a marker's numbers. A range is a citation only if all that it covers is known."""
    marker = Marker([], [])
    for found in _NUMBER_OR_RANGE.finditer(written):
        numbers = range(int(found[1]), int(found[2] or found[1]) + 1)
        if numbers and all(number in known for number in numbers):
            marker.numbers.extend(numbers)
        else:
            marker.others.append(f"[{found[0]}]")
    return marker


class Citations:
    """The passages that a run has shown its model, by their numbers."""

    def __init__(self, shown: Mapping[int, Excerpt]) -> None:
        self.dead: list[str] = []
        """The numbers in brackets that `linked` and `spelt_out` have found no passage for."""
        self._shown = shown
        self._lines: dict[int, list[Piece]] = {}

    def in_answer(self, answer: str) -> list[Cited]:
        """Lists those that the answer cites. A number that was never shown is no citation."""
        claims: dict[int, str] = {}
        for found in CITED.finditer(answer):
            for number in read_marker(found[0], self._shown).numbers:
                claims.setdefault(number, answer[: found.start()][-_CLAIM:])
        return [self._cited(n, claims[n]) for n in sorted(claims)]

    def linked(self, block: Node, own_text: str) -> Node:
        """Returns the block with each citation turned into its source's title, as a link.

        A number in brackets that `own_text` has is the document's or the person's, and stays.
        """
        if block.type in SCHEMA.verbatim_types:
            return block
        if block.type not in SCHEMA.textblock_types:
            return block.with_content(self.linked(child, own_text) for child in block.content)
        inlines: list[Node] = []
        for inline in block.content:
            is_prose = inline.text and not any(m.type in ("code", "link") for m in inline.marks)
            said = "".join(earlier.text for earlier in inlines)
            inlines += self._split(inline, said, own_text) if is_prose else [inline]
        return block.with_content(join_text(inlines))

    def spelt_out(self, plain: str, own_text: str) -> str:
        """Returns a plain text with the titles of the sources in place of their numbers."""

        def titles(found: re.Match[str]) -> str:
            numbers, others = self._read(found[0], own_text)
            names = ", ".join(dict.fromkeys(self._shown[number].title for number in numbers))
            return " ".join([f"({names})", *others]) if numbers else found[0]

        return _SEVERAL_CITED.sub(titles, plain)

    def _read(self, written: str, own_text: str) -> Marker:
        if written in own_text:
            return Marker([], [])
        marker = read_marker(written, self._shown)
        self.dead += [other for other in marker.others if other not in own_text]
        return marker

    def _split(self, inline: Node, said: str, own_text: str) -> Iterator[Node]:
        done = 0
        for found in _SEVERAL_CITED.finditer(inline.text):
            claim = (said + inline.text[: found.start()])[-_CLAIM:]
            numbers, others = self._read(found[0], own_text)
            cited = [self._cited(number, claim) for number in numbers]
            if not cited:
                continue
            gap = " " if claim and not claim[-1].isspace() else ""
            opening = f"{inline.text[done : found.start()]}{gap}("
            for title, address in dict.fromkeys(map(_link, cited)):
                link = [mark("link", href=address)] if address else []
                yield text(opening, inline.marks)
                yield text(title, [*inline.marks, *link])
                opening = ", "
            yield text(" ".join([")", *others]), inline.marks)
            done = found.end()
        if inline.text[done:]:
            yield text(inline.text[done:], inline.marks)

    def _cited(self, number: int, claim: str) -> Cited:
        excerpt = self._shown[number]
        if number not in self._lines:
            self._lines[number] = _lines_of(excerpt)
        lines = self._lines[number]
        # The sentence nearest to the number counts twice, since others may cite other passages.
        texts = [line.text for line in lines]
        near = relevance.scores(re.split(r"[\n\]]|[.!?] ", claim.rstrip())[-1], texts)
        scores = [2 * a + b for a, b in zip(near, relevance.scores(claim, texts), strict=True)]
        heading, line = lines[scores.index(max(scores))]
        return Cited(number, excerpt, heading, quote_of_line(line))


def _lines_of(excerpt: Excerpt) -> list[Piece]:
    pieces = [Piece(excerpt.heading, excerpt.text)]
    if excerpt.is_markdown:
        pieces = digest(read_markdown(excerpt.text, fragment=True).tree).pieces
    lines = [
        Piece(piece.heading or excerpt.heading, line)
        for piece in pieces
        for line in piece.text.splitlines()
    ]
    return lines or [Piece(excerpt.heading, "")]


def _link(cited: Cited) -> tuple[str, str | None]:
    """Returns a title and an address, which leads to a heading. An attachment has none."""
    excerpt = cited.excerpt
    title = excerpt.title or str(cited.number)
    if excerpt.is_attached:
        return title, None
    heading = cited.heading.rpartition(" > ")[2]
    fragment = f"#{slug_of(heading)}" if heading and heading != excerpt.title else ""
    return title, f"/d/{excerpt.id}{fragment}"


def with_sources_linked(answer: str, documents: Mapping[int, str | None]) -> str:
    """Turns each cited number outside code into a link, given the ids of documents by number.

    The links name a document, and never quote it. An attachment has no id, and gets no link.
    """

    def link(number: int) -> str:
        label = f"\\[{number}\\]"
        return f"[{label}](/d/{documents[number]})" if documents[number] else label

    def links(found: re.Match[str]) -> str:
        numbers, others = read_marker(found[0], documents)
        if found["fence"] or not any(documents[number] for number in numbers):
            return found[0]
        return "".join([*map(link, numbers), *(f"\\{other[:-1]}\\]" for other in others)])

    return _CODE_OR_CITED.sub(links, _QUOTING_ADDRESS.sub(r"\1", answer))
