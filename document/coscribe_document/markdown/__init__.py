"""Markdown, in and out. `docs/markdown.md` says what is read and how it is written."""

from coscribe_document.markdown.definitions import definitions_in
from coscribe_document.markdown.reader import Reading, read_markdown
from coscribe_document.markdown.view import MarkdownView, write_markdown

__all__ = [
    "MarkdownView",
    "Reading",
    "definitions_in",
    "read_markdown",
    "write_markdown",
]
