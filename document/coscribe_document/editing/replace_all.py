"""Replacing every occurrence of some words in a tree, with their formatting kept."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from operator import is_
from typing import NamedTuple

from coscribe_document.diff import Splice, splice
from coscribe_document.editing.inline_text import InlineText
from coscribe_document.editing.occurrences import NO_TEXT, Occurrence, Substitution
from coscribe_document.editing.page import Span
from coscribe_document.editing.printed_values import rewrite_values
from coscribe_document.errors import DocumentError
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node, text

MAX_CHARACTERS = 1000
_NOT_ON_A_LINE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffc]")
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | <(script|style)\b.*?(?:</\1\s*>|\Z)
    | <[a-z/!?](?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+>?""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)


class Replaced(NamedTuple):
    tree: Node
    count: int  # type: ignore[assignment]
    """How many occurrences were changed."""


def replace_all(
    tree: Node, find: str, replacement: str, *, match_case: bool = True, whole_words: bool = True
) -> Replaced:
    """Replaces plain text wherever it is printed, but in no address, formula, tag or setting.

    An occurrence that is already inside the replacement is left. Blocks that do not change stay
    the same objects. Raises DocumentError unless both texts are one short line.
    """
    if not find:
        raise DocumentError.untranslated("The text to find is empty.")
    for name, value in (("text to find", find), ("replacement", replacement)):
        if len(value) > MAX_CHARACTERS:
            raise DocumentError.untranslated(f"The {name} is over {MAX_CHARACTERS} characters.")
        if _NOT_ON_A_LINE.search(value):
            raise DocumentError.untranslated(f"The {name} must be plain text on one line.")
    replacer = _Replacer(
        Substitution(find, replacement, match_case, whole_words),
        Substitution(escape(find, False), escape(replacement, False), match_case, whole_words),
    )
    return Replaced(replacer.in_node(tree), replacer.count)


class _Replacer:
    def __init__(self, in_text: Substitution, in_html: Substitution) -> None:
        self._in_text = in_text
        self._in_html = in_html
        self.count = 0

    def in_node(self, node: Node) -> Node:
        """Returns the very same node if nothing in it changes."""
        if node.type == "frontMatter":
            node, count = rewrite_values(node, self._rewritten)
            self.count += count
            return node
        if node.type == "image":
            return self._in_image(node)
        if node.type in SCHEMA.verbatim_types:
            return self._in_verbatim(node)
        content = [self.in_node(child) for child in node.content]
        if not all(map(is_, content, node.content)):
            node = node.with_content(content)
        return self._in_prose(node) if node.type in SCHEMA.textblock_types else node

    def _in_image(self, image: Node) -> Node:
        for key in ("alt", "title"):
            new, count = self._rewritten(image.attrs[key] or "")
            if count:
                image = image.with_attrs(**{key: new or None})
                self.count += count
        return image

    def _in_verbatim(self, block: Node) -> Node:
        if block.attrs.get("language") == "math":
            return block
        new, count = self._rewritten(block.plain_text(), is_html=block.type == "htmlBlock")
        self.count += count
        return block.with_content([text(new)]) if count else block

    def _rewritten(self, old: str, is_html: bool = False) -> tuple[str, int]:
        if is_html:
            found = self._in_html.occurrences(_MARKUP.sub(lambda tag: NO_TEXT * len(tag[0]), old))
        else:
            found = self._in_text.occurrences(old)
        splices = [Splice(*each.span, each.new_text(old)) for each in found]
        return splice(old, splices), len(splices)

    def _in_prose(self, block: Node) -> Node:
        line = InlineText(block.content)
        found = list(self._in_text.occurrences(line.text))
        if not found:
            return block
        self.count += len(found)
        return block.with_content(_replaced(line, found))


def _replaced(line: InlineText, found: list[Occurrence]) -> Iterator[Node]:
    if not found[0].parts:
        spans = with_their_spaces(line.text, (occurrence.span for occurrence in found))
        found = [Occurrence(span, []) for span in spans]
    offset = 0
    for span, parts in found:
        yield from line.between(offset, span.start)
        for part in parts:
            if isinstance(part, Span):
                yield from line.between(*part)
            else:
                yield text(part.text, line.marks_at(part.like))
        offset = span.stop
    yield from line.between(offset, len(line.text))


def with_their_spaces(line: str, deleted: Iterable[Span]) -> list[Span]:
    """What is deleted takes along a space that would be left doubled or dangling."""
    spans: list[Span] = []
    for start, stop in deleted:
        if spans and spans[-1].stop >= start:
            start = spans.pop().start
        before = line[start - 1] if start else "\n"
        after = line[stop : stop + 1] or "\n"
        if before == " " and (after.isspace() or after in ",.)"):
            start -= 1
        elif before in "\n(" and after == " ":
            stop += 1
        spans.append(Span(start, stop))
    return spans
