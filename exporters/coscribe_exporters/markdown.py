"""Markdown: the tree itself, which needs no layout and keeps its front matter as it is."""

import re
from collections.abc import Mapping

from coscribe_document.markdown import write_markdown
from coscribe_document.tree import Node
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.look import look_of
from coscribe_exporters.notices import Notices
from coscribe_exporters.template import Template, build_template

_NOT_UTF8 = re.compile("[\ud800-\udfff]")


def write_source(
    tree: Node,
    template: Template | None,
    overrides: Mapping[str, str],
    source: str | None,
    notices: Notices,
) -> bytes:
    try:
        chosen = look_of(tree, template, overrides).template
    except BadTemplate as error:
        # Markdown is how people get their text out, so the document's own look cannot block it.
        chosen = build_template(template.stated if template else {}, overrides)
        notices.add(error.code, str(error))
    markdown = write_markdown(tree, source=source if chosen.markdown.style == "source" else None)
    return notices.printable(markdown, _NOT_UTF8).encode()
