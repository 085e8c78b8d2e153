"""Short ways to write trees in tests. A string stands for text, or for a paragraph of it."""

from coscribe_document.schema import SCHEMA
from coscribe_document.tree import mark, node, text


def n(kind, /, *children, **attrs):
    wrap = text if kind in SCHEMA.textblock_types else p
    return node(kind, [wrap(c) if isinstance(c, str) else c for c in children], **attrs)


def doc(*blocks):
    return n("doc", *blocks)


def p(*inlines):
    return n("paragraph", *inlines)


def h(level, *inlines):
    return n("heading", *inlines, level=level)


def marked(inline, *kinds, **attrs):
    inline = text(inline) if isinstance(inline, str) else inline
    return inline.with_marks([*inline.marks, *(mark(kind, **attrs) for kind in kinds)])


def bullets(*items):
    return n("bulletList", *(n("listItem", item) for item in items))
