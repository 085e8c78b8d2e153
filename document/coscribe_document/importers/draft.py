"""What a reader gathers beside the blocks: images, notes, link targets and omissions."""

import hashlib
import re
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple
from urllib.parse import unquote

from coscribe_document.errors import Notice, TooLarge
from coscribe_document.importers.framing import WHOLE, Framing, framed, opened
from coscribe_document.importers.inlines import CODE, is_all, printable, tidy, without
from coscribe_document.importers.omissions import notices_for
from coscribe_document.limits import MAX_TABLE_CELLS, MAX_TEXT_CHARACTERS, MAX_UNPACKED_BYTES
from coscribe_document.markdown.shapes import EMPTY_PARAGRAPH
from coscribe_document.slugs import slugs
from coscribe_document.tree import NO_ATTRS, Mark, Node, check, mark, node

_METAFILE = re.compile(rb"\xd7\xcd\xc6\x9a|[\x01\x02]\0\x09\0|\x01\0\0\0.{36} EMF|VCLMTF", re.S)
_SCRIPTED = re.compile(r"(javascript|vbscript|data):", re.IGNORECASE)
_FULL_WIDTH = 550
"""In pixels: about a page between its margins, to which any wider image shrinks anyway."""
_TOP = re.compile(r"#(_?top)?", re.IGNORECASE)


class Read(NamedTuple):
    tree: Node
    notices: list[Notice]
    images: dict[str, bytes]


class Draft:
    def __init__(self, name: str) -> None:
        self.name = name
        self.omitted = Counter[str]()
        """By the codes of `omissions.SENTENCES`."""
        self._images: dict[str, bytes] = {}
        self._known: dict[tuple[bytes, Framing], tuple[str, int]] = {}
        self._redrawn_bytes = 0
        self._characters = self._cells = 0
        self._labels: dict[Hashable, str] = {}
        self._unread: deque[tuple[str, Callable[[], list[Node]]]] = deque()
        self._headings: list[str] = []
        self._sections: dict[str, int] = {}
        self._unplaced: list[str] = []

    def spend(self, characters: int = 0, cells: int = 0) -> None:
        """Call it before making what a small file can ask for many times over."""
        self._characters += characters
        self._cells += cells
        if self._characters > MAX_TEXT_CHARACTERS:
            raise TooLarge(
                "file_text_too_long",
                "The text of {name} is over {most:,} characters.",
                name=self.name,
                most=MAX_TEXT_CHARACTERS,
            )
        if self._cells > MAX_TABLE_CELLS:
            raise TooLarge(
                "file_too_many_cells",
                "The tables of {name} have over {most:,} cells.",
                name=self.name,
                most=MAX_TABLE_CELLS,
            )

    def text(self, value: str, marks: tuple[Mark, ...] = ()) -> Node:
        """`marks` are in the schema's order, so a link comes first."""
        self.spend(len(value) + len(marks[0].attrs.get("href", "") if marks else ""))
        return Node("text", NO_ATTRS, (), printable(value), marks)

    def label(self, label: str, inlines: list[Node]) -> Node:
        """The number of a heading, to go before its text, and as bold as that."""
        return self.text(f"{label} ", (mark("bold"),) * is_all("bold", inlines))

    def formula(self, latex: str, display: bool) -> list[Node]:
        self.spend(len(latex))
        latex = " ".join(printable(latex).split())
        return [node("inlineMath", latex=latex, display=display)] if latex else []

    def link(self, href: str) -> Mark | None:
        """After a `#` comes the name of a bookmark."""
        self.spend(len(href))
        href = re.sub(r"[\t\n]", "", printable(href)).strip()
        if _SCRIPTED.match(href):
            self.omitted["left_out_links"] += 1
            return None
        return mark("link", href=href) if href else None

    def image(self, data: bytes, alt: str, points: float, framing: Framing = WHOLE) -> list[Node]:
        """None or one. Its width is stated only where it would otherwise show at another."""
        if (data, framing) not in self._known:
            self._known[data, framing] = self._keep_picture(data, framing)
        src, own = self._known[data, framing]
        if not src:
            self.omitted["left_out_metafiles" if _METAFILE.match(data) else "left_out_images"] += 1
            return []
        self.omitted["left_out_cropped"] += framing.hides
        wanted = points / 0.75
        is_natural = abs(wanted - own) <= own * 0.03 or own > wanted >= _FULL_WIDTH
        return [self.image_at(src, alt, 0 if is_natural else points)]

    def image_at(self, src: str, alt: str, points: float) -> Node:
        self.spend(len(src) + len(alt))
        width = round(points / 0.75) if 1 <= points <= 10_000 else None
        return node("image", src=printable(src), alt=" ".join(printable(alt).split()), width=width)

    def note(self, key: Hashable, read: Callable[[], list[Node]]) -> Node:
        """A call to a note, which is read once, after the body."""
        if key not in self._labels:
            self._labels[key] = str(len(self._labels) + 1)
            self._unread.append((self._labels[key], read))
        return node("footnoteReference", label=self._labels[key])

    def bookmark(self, name: str) -> None:
        """A link to it will lead to the heading of the next block's section."""
        self._unplaced.append(name)

    def textblock(self, inlines: Iterable[Node], level: int = 0) -> Node:
        """A heading of this level, or else a paragraph, or a formula that stands alone."""
        content = tidy(inlines)
        if not content:
            return EMPTY_PARAGRAPH
        block = Node("paragraph", NO_ATTRS, content)
        if 1 <= level <= 6:
            flat = (Node("text", text=" ") if i.type == "hardBreak" else i for i in content)
            block = node("heading", without("bold", tidy(flat)), level=level)
            self._headings.append(" ".join(block.plain_text().split()))
        elif len(content) == 1 and content[0].attrs.get("display"):
            block = node("blockMath", latex=content[0].attrs["latex"])
        for name in self._unplaced:
            self._sections.setdefault(name, len(self._headings) - 1)
        self._unplaced.clear()
        return block

    def finish(self, blocks: list[Node]) -> Read:
        while blocks and blocks[-1].type == "pageBreak":
            blocks.pop()
        while self._unread:
            label, read = self._unread.popleft()
            blocks.append(node("footnoteDefinition", read() or [EMPTY_PARAGRAPH], label=label))
        tree = node("doc", blocks or [EMPTY_PARAGRAPH])
        check(tree)
        named = list(slugs(self._headings))
        targets = {slug: slug for slug in named}
        for words, slug in zip(self._headings, named, strict=True):
            # LibreOffice names a heading by its words, without its number.
            targets.setdefault(words, slug)
            targets.setdefault(words.partition(" ")[2], slug)
        targets |= {name: named[at] for name, at in self._sections.items() if at >= 0}
        tree = self._resolved(tree, targets, _is_typewritten(tree))
        return Read(tree, self.notices(), self.pictures_of(tree))

    def notices(self) -> list[Notice]:
        return notices_for(self.omitted)

    def pictures_of(self, tree: Node) -> dict[str, bytes]:
        """Returns the files that `image` has kept and that the tree shows, by `src`."""
        shown = {each.attrs["src"] for each in tree.walk() if each.type == "image"}
        return {src: data for src, data in self._images.items() if src in shown}

    def _keep_picture(self, data: bytes, framing: Framing) -> tuple[str, int]:
        """Returns the `src` of what is shown, empty if nothing can be, and its width in pixels."""
        shown = framed(data, framing)
        self._redrawn_bytes += 0 if shown is data else len(shown)
        if self._redrawn_bytes > MAX_UNPACKED_BYTES:
            most = MAX_UNPACKED_BYTES // 1_000_000
            raise TooLarge(
                "file_images_too_large",
                "The images of {name} unpack to over {megabytes} MB: split it.",
                name=self.name,
                megabytes=most,
            )
        suffix, width = _measured(shown)
        if not suffix:
            return "", 0
        src = f"images/{hashlib.sha256(shown).hexdigest()[:16]}.{suffix}"
        self._images[src] = shown
        return src, width

    def _resolved(self, parent: Node, targets: dict[str, str], typewritten: bool) -> Node:
        if parent.content:
            return parent.with_content(
                [self._resolved(each, targets, typewritten) for each in parent.content]
            )
        marks = tuple(m for m in parent.marks if m != CODE) if typewritten else parent.marks
        if marks and (href := marks[0].attrs.get("href", "")).startswith("#"):
            slug = targets.get(href[1:]) or targets.get(unquote(href[1:]))
            self.omitted["left_out_links"] += not (slug or _TOP.fullmatch(href))
            marks = (mark("link", href=f"#{slug}"), *marks[1:]) if slug else marks[1:]
        return parent if marks is parent.marks else parent._replace(marks=marks)


def _is_typewritten(tree: Node) -> bool:
    """A letter set in Courier from end to end is not code."""
    lengths = Counter[bool]()
    for each in tree.walk():
        lengths[CODE in each.marks] += len(each.text)
    return lengths[True] > 200 + 4 * lengths[False]


def _measured(data: bytes) -> tuple[str, int]:
    """An image's suffix and its width in pixels; no suffix if it cannot be shown."""
    if data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return "svg" * (b"<svg" in data[:5000]), 0
    image = opened(data)
    if image is None:
        return "", 0
    return str(image.format).lower().replace("mpo", "jpeg"), image.width
