"""The HTML tag of each node and mark: one table for both directions."""

import re
from html import escape, unescape
from typing import Any, NamedTuple

from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Mark, Node, mark, node


class Tag(NamedTuple):
    """A closing tag's name starts with a slash."""

    name: str
    attributes: dict[str, str]

    def __str__(self) -> str:
        pairs = "".join(f' {key}="{_quote(value)}"' for key, value in self.attributes.items())
        return f"<{self.name}{pairs}>"


class Form(NamedTuple):
    tag: str
    typed: bool = False
    """The tag alone would mean another node, so `data-type` names this one."""
    shown: str | None = None
    """The attribute that is written as the element's text."""


FORMS = {
    "paragraph": Form("p"),
    "heading": Form("h"),
    "blockquote": Form("blockquote"),
    "callout": Form("blockquote", typed=True),
    "bulletList": Form("ul"),
    "orderedList": Form("ol"),
    "taskList": Form("ul", typed=True),
    "listItem": Form("li"),
    "taskItem": Form("li", typed=True),
    "codeBlock": Form("pre"),
    "htmlBlock": Form("pre", typed=True),
    "frontMatter": Form("pre", typed=True),
    "blockMath": Form("pre", typed=True, shown="latex"),
    "horizontalRule": Form("hr"),
    "pageBreak": Form("div"),
    "tableOfContents": Form("div", typed=True),
    "table": Form("table"),
    "tableRow": Form("tr"),
    "tableCell": Form("td"),
    "tableHeader": Form("th"),
    "footnoteDefinition": Form("div", typed=True),
    "linkDefinition": Form("div", typed=True),
    "hardBreak": Form("br"),
    "image": Form("img"),
    "inlineMath": Form("span", typed=True, shown="latex"),
    "footnoteReference": Form("sup", typed=True, shown="label"),
    "htmlInline": Form("span", typed=True, shown="html"),
    "emptyLink": Form("a", typed=True),
}
MARK_TAGS = {
    "link": "a",
    "bold": "strong",
    "italic": "em",
    "strike": "del",
    "underline": "u",
    "highlight": "mark",
    "subscript": "sub",
    "superscript": "sup",
    "code": "code",
}
VOID = frozenset({"br", "hr", "img"})
TAG = re.compile(
    r"""<(/?[a-z][a-z0-9]*)((?:[ \t\n]+[a-z-]+=(?:"[^"<]*"|'[^'<]*'|\w+))*+)[ \t\n]*/?>""",
    re.I | re.A,
)

_ATTRIBUTE = re.compile(r"""([a-z-]+)=(?:"([^"]*)"|'([^']*)'|(\w+))""", re.I | re.A)
_NATIVE = frozenset(
    {"start", "colspan", "rowspan", "align", "src", "alt", "title", "width", "href"}
)
_NODES = {form.tag: kind for kind, form in FORMS.items() if not form.typed}
_MARKS = {tag: kind for kind, tag in MARK_TAGS.items()}
_PAGE_BREAK = "page-break-after: always;"


def parse_tag(match: re.Match[str]) -> Tag:
    pairs = _ATTRIBUTE.findall(match[2])
    return Tag(match[1].lower(), {key.lower(): unescape("".join(rest)) for key, *rest in pairs})


def node_tag(element: Node, typed: bool = False) -> Tag:
    form = FORMS[element.type]
    attributes = {"data-type": element.type} if typed or form.typed else {}
    if element.type == "heading":
        return Tag(f"h{element.attrs['level']}", attributes)
    if element.type == "pageBreak":
        attributes["style"] = _PAGE_BREAK
    defaults = SCHEMA.nodes[element.type].defaults
    for key, value in element.attrs.items():
        if value != defaults[key] and key != form.shown:
            attributes[_html_name(key)] = _spell(value)
    return Tag(form.tag, attributes)


def tag_node(tag: Tag) -> Node | None:
    """The empty node that a tag opens. A bad value raises ValueError or InvalidTree."""
    if re.fullmatch("h[1-6]", tag.name):
        return node("heading", level=int(tag.name[1]))
    kind = tag.attributes.get("data-type") or _NODES.get(tag.name, "")
    if kind not in FORMS:
        return None
    attrs = {
        key: _value(tag.attributes[_html_name(key)], spec.type)
        for key, spec in SCHEMA.nodes[kind].attrs.items()
        if _html_name(key) in tag.attributes
    }
    return node(kind, **attrs)


def mark_tag(span: Mark, opens: bool) -> Tag:
    if not opens:
        return Tag("/" + MARK_TAGS[span.type], {})
    return Tag(MARK_TAGS[span.type], {k: v for k, v in span.attrs.items() if v is not None})


def tag_mark(tag: Tag) -> Mark | None:
    if tag.name not in _MARKS or "data-type" in tag.attributes:
        return None
    if tag.name == "a":
        return mark("link", href=tag.attributes.get("href"), title=tag.attributes.get("title"))
    return mark(_MARKS[tag.name])


def entities(text: str) -> str:
    return "".join("&nbsp;" if each == "\xa0" else f"&#{ord(each)};" for each in text)


def _html_name(key: str) -> str:
    return key if key in _NATIVE else f"data-{key}"


def _spell(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _value(spelled: str, kind: str) -> Any:
    if kind == "integers":
        return [int(each) for each in spelled.split(",") if each]
    if kind == "integer":
        return int(spelled)
    return spelled == "true" if kind == "boolean" else spelled


def _quote(value: str) -> str:
    quoted = escape(value, quote=False).replace('"', "&quot;")
    return re.sub("[\n\r]", lambda match: entities(match[0]), quoted)
