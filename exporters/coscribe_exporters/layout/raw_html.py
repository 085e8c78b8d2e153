"""Raw HTML as tree nodes: its visible text, with the plainest formatting and its images."""

import re
from collections import Counter
from collections.abc import Iterable
from html.parser import HTMLParser

from coscribe_document.tree import Mark, Node, mark, node, text

_MARKS = {
    tag: name
    for name, tags in {
        "bold": "b strong th summary dt h1 h2 h3 h4 h5 h6",
        "italic": "i em cite var dfn",
        "strike": "s del strike",
        "underline": "u ins",
        "highlight": "mark",
        "subscript": "sub",
        "superscript": "sup",
        "code": "code kbd samp tt pre",
    }.items()
    for tag in tags.split()
}
_BLOCK = re.compile(
    "address|article|aside|blockquote|caption|center|dd|details|div|dl|dt|fieldset|figcaption"
    "|figure|footer|form|h[1-6]|header|hr|li|main|nav|ol|p|pre|section|summary|table|tr|ul"
)
_UNSEEN = ("script", "style", "template", "title")
_OTHER = re.compile(
    "a|abbr|audio|bdi|bdo|big|body|br|button|col|colgroup|embed|font|head|html|iframe|img|input"
    "|label|link|meta|noscript|object|option|picture|q|rp|rt|ruby|select|small|source|span|tbody"
    "|td|textarea|tfoot|thead|time|track|video|wbr|svg"
)


class HtmlReader(HTMLParser):
    """Reads one block, or the tags of one paragraph in turn: open tags carry over."""

    def __init__(self) -> None:
        super().__init__()
        self.had_tags = False
        self.anchor_names: list[str] = []
        """The places that its tags have named."""
        self._open = Counter[str]()
        self._href = ""
        self._lines: list[list[Node]] = []

    def read(self, html: str) -> list[list[Node]]:
        """The inline nodes of each paragraph that the fragment shows."""
        self._lines = [[]]
        # Some versions of the parser raise on a marked section; browsers take it for a comment.
        self.feed(html.replace("<![", "<! ["))
        self.close()
        self.reset()
        return [line for line in self._lines if line]

    def marked(self, inline: Node) -> Node:
        """`inline` with the marks of the tags that are open."""
        added: list[Mark] = [mark(_MARKS[tag]) for tag in +self._open if tag in _MARKS]
        if self._href:
            added.append(mark("link", href=self._href))
        by_type = {each.type: each for each in (*added, *inline.marks)}
        return inline.with_marks(by_type.values())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not _is_html(tag) and not self._open["svg"]:
            # Such as Vec<T> or <your name>: its author meant it to be read.
            self._add(text(self.get_starttag_text() or ""))
            return
        values = {key: value or "" for key, value in attrs}
        self.had_tags |= tag not in ("br", "wbr") and (tag != "a" or "href" in values)
        if not self._open["svg"]:
            named = (values.get("id"), values.get("name") if tag == "a" else "")
            self.anchor_names += filter(None, named)
        if tag in _MARKS or tag in (*_UNSEEN, "svg"):
            self._open[tag] += 1
        if _BLOCK.fullmatch(tag):
            self._lines.append([])
        if tag == "a":
            self._href = values.get("href", "")
        elif tag == "br":
            self._add(node("hardBreak"))
        elif tag == "img":
            width = re.fullmatch(r"([1-9]\d{0,4})(px)?", values.get("width", ""))
            shown = {key: values.get(key) for key in ("src", "alt")}
            self._add(node("image", width=int(width[1]) if width else None, **shown))
        elif tag == "li":
            self._add(text("• "))
        elif tag in ("td", "th") and self._lines[-1]:
            self._lines[-1].append(text(" | "))

    def handle_endtag(self, tag: str) -> None:
        if not _is_html(tag) and not self._open["svg"]:
            self._add(text(f"</{tag}>"))
        if self._open[tag]:
            self._open[tag] -= 1
        if tag == "a":
            self._href = ""
        if _BLOCK.fullmatch(tag):
            self._lines.append([])

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if _is_html(tag):
            self.handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        if any(self._open[tag] for tag in _UNSEEN):
            return
        if self._open["pre"]:
            for index, kept in enumerate(data.split("\n")):
                self._add(*[node("hardBreak")] * bool(index), text(kept))
            return
        words, line = re.sub(r"[ \t\r\n]+", " ", data), self._lines[-1]
        if not line or line[-1].type == "hardBreak" or line[-1].text.endswith(" "):
            words = words.lstrip(" ")
        if words:
            self._add(text(words))

    def _add(self, *inlines: Node) -> None:
        self._lines[-1] += map(self.marked, inlines)


def html_image_sources(html: str) -> Iterable[str]:
    lines = HtmlReader().read(html)
    return (each.attrs["src"] for line in lines for each in line if each.type == "image")


def html_anchor_names(html: str) -> list[str]:
    reader = HtmlReader()
    reader.read(html)
    return reader.anchor_names


def _is_html(tag: str) -> bool:
    return tag in _MARKS or tag in _UNSEEN or bool(_BLOCK.fullmatch(tag) or _OTHER.fullmatch(tag))
