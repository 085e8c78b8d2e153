"""Markdown: the tree itself, which needs no layout and keeps its front matter as it is."""

import re
from collections.abc import Mapping
from dataclasses import replace

from coscribe_document.markdown import write_markdown
from coscribe_document.tree import EMPTY_DOCUMENT, Node
from coscribe_exporters.applied_template import applied_template
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.notices import Notices
from coscribe_exporters.template import Template

_NOT_UTF8 = re.compile("[\ud800-\udfff]")


def write_source(
    tree: Node,
    template: Template | None,
    overrides: Mapping[str, str],
    source: str | None,
    notices: Notices,
) -> bytes:
    try:
        applied = applied_template(tree, template, overrides)
    except BadTemplate as error:
        # Markdown is how people get their text out, so the document's own template cannot block it.
        applied = replace(
            applied_template(EMPTY_DOCUMENT, template, overrides), fault=error.explanation
        )
        notices.add_explained(error.code, error.explanation)
    style = applied.template.markdown.style
    if style == "finished" and not applied.fault:
        from coscribe_exporters.markdown_finished import finished

        tree = finished(tree, applied, notices)
    markdown = write_markdown(tree, source=source if style == "source" else None)
    return notices.printable(markdown, _NOT_UTF8).encode()
