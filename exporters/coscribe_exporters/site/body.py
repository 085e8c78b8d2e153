"""A page's text as HTML. It is the HTML export's, with what a website needs besides.

Images are files, headings have the anchors that links use, and the words are gathered for search.
A link into Coscribe is left as a hole, since only the site knows whether its target is published.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from coscribe_exporters.html.blocks import Blocks
from coscribe_exporters.html.inlines import Inlines
from coscribe_exporters.layout import elements as el
from coscribe_exporters.markup import attribute
from coscribe_exporters.site.links import leaves_coscribe, without_addresses

IMAGE_FOLDER = "\0images\0"
"""Stands for the folder of the page's images. No text can hold its first character."""
_HOLE = re.compile(r"\x00(\d+)\x00")


class Link(NamedTuple):
    """A link into Coscribe."""

    href: str
    html: str | None
    """What it shows. It is None if that was its own address, which must not be shown."""


class Section(NamedTuple):
    """The words from one heading to the next, as search reads them."""

    anchor: str
    heading: str
    text: str


def fill_holes(html: str, fill: Callable[[int], str]) -> str:
    """Returns the HTML with what `fill` gives for the number of each link."""
    return _HOLE.sub(lambda hole: fill(int(hole[1])), html)


class PageInlines(Inlines):
    def __init__(
        self,
        anchors: Mapping[str, str],
        words: Mapping[str, str],
        addressed_images: Collection[str],
        undescribed: str,
    ) -> None:
        """`addressed_images` are the texts that would stand for a missing image by its address.

        `undescribed` is shown in their place.
        """
        self.links: list[Link] = []
        self.images: dict[str, bytes] = {}
        self.written: list[str] = []
        self._anchors = anchors
        self._words = words
        self._addressed_images = addressed_images
        self._undescribed = undescribed

    def write(self, inlines: list[el.Inline]) -> str:
        html = "".join(self._linked(href, [*group]) for href, group in groupby(inlines, _href))
        self.written.append(" ")
        return html

    def call(self, call: el.NoteCall) -> str:
        name = f' id="call.{call.number}"' if call.first else ""
        link = f'<a{name} href="#note.{call.number}" role="doc-noteref">{call.number}</a>'
        return f"<sup>{link}</sup>"

    def task(self, done: bool) -> str:
        label = self._words["done" if done else "to_do"]
        return f'<input type="checkbox" disabled{" checked" * done} aria-label="{label}">'

    def _linked(self, href: str | None, inlines: list[el.Inline]) -> str:
        """Writes what shares one link, or has none."""
        if href is None:
            return "".join(map(self._inline, inlines))
        is_own = not href.startswith("#") and not leaves_coscribe(href)
        shown = "".join(each.text for each in inlines if isinstance(each, el.Text))
        if is_own and without_addresses(shown) != shown:
            return self._hole(Link(href, None))
        html = "".join(map(self._inline, inlines))
        if is_own:
            return self._hole(Link(href, html))
        if href.startswith("#"):
            href = f"#{self._anchors.get(href[1:], href[1:])}"
        return f'<a href="{attribute(href)}">{html}</a>'

    def _inline(self, inline: el.Inline) -> str:
        if isinstance(inline, el.Text):
            return self._run(inline)
        if isinstance(inline, el.Picture):
            return self._image(inline)
        self.written.append(" ")
        return super().write([inline])

    def _run(self, run: el.Text) -> str:
        if "placeholder" not in run.marks:
            self.written.append(run.text)
        elif run.text in self._addressed_images:
            run = replace(run, text=f"[{self._undescribed}]")
        return super().write([replace(run, link=None)])

    def _image(self, picture: el.Picture) -> str:
        bitmap = picture.bitmap
        name = f"{sha256(bitmap.data).hexdigest()[:20]}.{bitmap.kind}"
        self.images[name] = bitmap.data
        alt = picture.alt or (self._undescribed if picture.link else "")
        size = f"width:{picture.width}pt;aspect-ratio:{picture.width}/{picture.height}"
        return (
            f'<img src="{IMAGE_FOLDER}{name}" alt="{attribute(without_addresses(alt))}" '
            f'style="{size}">'
        )

    def _hole(self, link: Link) -> str:
        self.links.append(link)
        return f"\0{len(self.links) - 1}\0"


def _href(inline: el.Inline) -> str | None:
    return inline.link if isinstance(inline, el.Text | el.Picture) else None


class PageBlocks(Blocks):
    def __init__(self, layout: el.Layout, inlines: PageInlines, anchors: Mapping[str, str]) -> None:
        """`anchors` gives the site's anchor for each of the layout's own."""
        super().__init__(layout, inlines)
        self._written = inlines.written
        self._anchors = anchors
        self._sections = [Section("", "", "")]

    def write(self, blocks: list[el.Block]) -> str:
        return "".join(map(self._block, blocks))

    def start_section(self, anchor: str, heading: str) -> None:
        self._end_section()
        self._sections.append(Section(anchor, heading, ""))

    def sections(self) -> list[Section]:
        """Returns the words of all that has been written."""
        self._end_section()
        return [section for section in self._sections if section.heading or section.text]

    def renamed(self, entry: el.Entry) -> el.Entry:
        return replace(entry, anchor=self._anchors[entry.anchor])

    def _block(self, block: el.Block) -> str:
        match block:
            case el.Heading():
                entry = self.renamed(block.entry)
                self.start_section(entry.anchor, entry.text)
                html = super().write([replace(block, entry=entry)])
                self._written.clear()
                return html
            case el.Paragraph(role="title"):
                anchor = self._anchors.get(block.anchor or "", "")
                self.start_section(anchor, self._layout.title)
                html = super().write([replace(block, anchor=anchor)])
                self._written.clear()
                return html
            case el.Contents():
                block = replace(block, entries=list(map(self.renamed, block.entries)))
            case el.Code():
                self._written.append(f"{block.text} ")
            case el.Figure():
                self._written.append(f"{block.caption} ")
            case el.Table() | el.Equation():
                return f'<div class="wide" tabindex="0">{super().write([block])}</div>\n'
        return super().write([block])

    def _end_section(self) -> None:
        last = self._sections[-1]
        text = " ".join("".join([last.text, " ", *self._written]).split())
        self._sections[-1] = last._replace(text=text)
        self._written.clear()
