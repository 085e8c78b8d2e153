"""The inline nodes of a paragraph, as elements."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node, mark, text
from coscribe_exporters.handlers import handler_table
from coscribe_exporters.layout.elements import Anchor, Formula, Inline, LineBreak, NoteCall, Text
from coscribe_exporters.layout.footnotes import Footnotes
from coscribe_exporters.layout.links import link_target
from coscribe_exporters.layout.outline import Outline
from coscribe_exporters.layout.pictures import Pictures
from coscribe_exporters.layout.raw_html import HtmlReader
from coscribe_exporters.notices import Notices, excerpt

_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029]")


@dataclass(slots=True)
class InlineLayout:
    outline: Outline
    footnotes: Footnotes
    pictures: Pictures
    labels: Mapping[str, str]
    notices: Notices
    anchors: list[Anchor] = field(default_factory=list)
    """Met in raw HTML, and waiting for a paragraph or a heading that prints."""

    def lay_out(self, nodes: Iterable[Node], width: float) -> list[Inline]:
        inlines: list[Inline] = []
        html: HtmlReader | None = None
        for node in nodes:
            if html is None and node.type == "text":
                inlines.append(self._run(node.text or " ", node))
                continue
            shown = [html.marked(node) if html else node]
            if node.type == "htmlInline":
                html = html or HtmlReader()
                shown = [each for line in self.read_html(html, node.attrs["html"]) for each in line]
            for inline in (each for one in shown for each in _HANDLERS[one.type](self, one, width)):
                if isinstance(inline, NoteCall) and inlines and isinstance(inlines[-1], NoteCall):
                    inlines.append(Text(",", frozenset({"superscript"})))
                inlines.append(inline)
        if html and inlines and isinstance(inlines[0], Text):
            inlines[0].text = inlines[0].text.lstrip(" ")  # It followed a tag that prints nothing.
        return inlines

    def anchored(self, inlines: list[Inline]) -> list[Inline]:
        waiting, self.anchors = self.anchors, []
        return [*waiting, *inlines] if waiting else inlines

    def read_html(self, reader: HtmlReader, html: str) -> list[list[Node]]:
        lines = reader.read(html)
        self.anchors += self.outline.anchors_named(reader.anchor_names)
        reader.anchor_names.clear()
        if reader.had_tags:
            self.notices.add("raw_html", "Raw HTML is printed as its text, without its layout.")
        return lines

    def formula(self, latex: str, display: bool) -> Formula | None:
        from coscribe_exporters.layout.formulas import BadFormula, read_formula

        latex = self.notices.printable(latex)
        try:
            return Formula(read_formula(latex, display), latex, display)
        except BadFormula as error:
            self.notices.add(
                "bad_formula",
                'The formula "{latex}" {reason}, so its source is printed.',
                latex=excerpt(latex),
                reason=error.explanation,
            )
            return None

    def _run(self, words: str, node: Node, *added: str) -> Text:
        if not words.isprintable():
            words = _LINE_END.sub(" ", self.notices.printable(words))
        if not node.marks and not added:
            return Text(words)
        marks = {each.type for each in node.marks}.union(added) - {"link"}
        if "superscript" in marks:
            marks.discard("subscript")
        return Text(words, frozenset(marks), self._link(node))

    def _link(self, node: Node) -> str | None:
        for each in node.marks:
            if each.type == "link":
                return link_target(each.attrs["href"], self.outline, self.notices)
        return None

    def _text(self, node: Node, width: float) -> list[Inline]:
        return [self._run(node.text or " ", node)]

    def _hard_break(self, node: Node, width: float) -> list[Inline]:
        return [LineBreak()]

    def _image(self, node: Node, width: float) -> list[Inline]:
        src, alt, pixels = node.attrs["src"], node.attrs["alt"], node.attrs["width"]
        bitmap = self.pictures.image(src)
        if bitmap is None:
            label = self.labels["image"].format(alt or excerpt(src))
            return [self._run(label, node, "placeholder")]
        wanted = pixels * 0.75 if pixels else bitmap.width
        picture = self.pictures.fit(bitmap, wanted, width, alt or node.attrs["title"] or "")
        picture.link = self._link(node)
        return [picture]

    def _math(self, node: Node, width: float) -> list[Inline]:
        latex = node.attrs["latex"]
        if not latex.strip():
            return []
        return [self.formula(latex, display=False) or self._run(latex, node, "code")]

    def _footnote_reference(self, node: Node, width: float) -> list[Inline]:
        label = node.attrs["label"]
        if calls := self.footnotes.call(label):
            return list(calls)
        self.notices.add(
            "missing_footnote", 'The footnote "{label}" is never defined.', label=excerpt(label)
        )
        return [self._run(f"[^{label}]", node)]

    def _empty_link(self, node: Node, width: float) -> list[Inline]:
        href = node.attrs["href"]
        return [self._run(href, text(href, [mark("link", href=href)]))] if href else []


_HANDLERS = handler_table(
    SCHEMA.inline_types - {"htmlInline"},  # It is read into the others first.
    {
        "text": InlineLayout._text,
        "softBreak": InlineLayout._text,
        "hardBreak": InlineLayout._hard_break,
        "image": InlineLayout._image,
        "inlineMath": InlineLayout._math,
        "footnoteReference": InlineLayout._footnote_reference,
        "emptyLink": InlineLayout._empty_link,
    },
)
