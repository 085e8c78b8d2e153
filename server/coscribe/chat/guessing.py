"""For a model too weak to choose a target: code finds the likely passage."""

import re
from collections.abc import Iterator

from coscribe.chat import intents, relevance
from coscribe_document.editing.page import AmbiguousTarget, MissingTarget, Page, Span

_LINE_BY_LINE = ("bulletList", "orderedList", "taskList", "table")
_ROW_OR_ITEM = re.compile(
    r"^(?:\|(?![ |:-]*\r?$)|[ \t]*(?:[-*+]|\d+[.)]) |\w.*\|)[^\r\n]*", re.MULTILINE
)
_HEADING_WEIGHT = 0.6


def likely_passage(page: Page, message: str) -> Span | None:
    """A block, an item, a row or a section. None if the message speaks of nothing there."""
    removal = intents.REMOVING.match(intents.bare(message))
    if removal and removal["section"]:
        return _likely_section(page, intents.bare(message)[removal.end() :])
    candidates = list(_candidates(page, whole_blocks=bool(intents.ADDING.search(message))))
    if intents.OPENING.search(message):
        kinds = ((span, page.tree.content[page.block_at(span.start)].type) for span in candidates)
        return next((span for span, kind in kinds if kind == "paragraph"), None)
    texts = [page.text[start:stop] for start, stop in candidates]
    headings = [" ".join(page.path_at(span.start)[-2:]) for span in candidates]
    own, around = relevance.scores(message, texts), relevance.scores(message, headings)
    scores = [each + _HEADING_WEIGHT * other for each, other in zip(own, around, strict=True)]
    return candidates[scores.index(max(scores))] if max(scores, default=0) else None


def _candidates(page: Page, whole_blocks: bool) -> Iterator[Span]:
    for block, start, stop in zip(page.tree.content, page.starts, page.starts[1:], strict=False):
        if block.type == "frontMatter" or (whole_blocks and block.type == "heading"):
            continue
        if block.type in _LINE_BY_LINE and not whole_blocks:
            lines = [Span(*each.span()) for each in _ROW_OR_ITEM.finditer(page.text, start, stop)]
            # A message names a table's columns to speak of one of its rows.
            yield from lines[1:] if block.type == "table" else lines
        elif text := page.text[start:stop].rstrip():
            yield Span(start, start + len(text))


def _likely_section(page: Page, described: str) -> Span:
    wanted = relevance.stems(described)
    named = [each for each in page.headings if set() < relevance.stems(each.path[-1]) <= wanted]
    if not named:
        raise MissingTarget("No heading of the document matches, so nothing was changed.")
    scores = relevance.scores(described, [" ".join(each.path) for each in named])
    best = [each for each, score in zip(named, scores, strict=True) if score == max(scores)]
    if len(best) > 1:
        places = " or ".join(f'"{" > ".join(each.path[-2:])}"' for each in best[:5])
        raise AmbiguousTarget(f"That could be {places}. Say which.")
    return page.section(" > ".join(best[0].path))
