"""For a model too weak to choose a target: code finds the likely passage."""

from collections.abc import Iterator

from coscribe.assistant.small_models import intents
from coscribe.tools import relevance
from coscribe_document.causes import explain, quotation
from coscribe_document.editing.insertions import ITEM
from coscribe_document.editing.page import AmbiguousTarget, MissingTarget, Page, Span
from coscribe_document.markdown.shapes import LISTS
from coscribe_document.tree import Node

_SETTING_WEIGHT = 0.6
"""For the words of a passage's headings and columns."""


def likely_passage(page: Page, message: str) -> Span | None:
    """A block, an item, a row or a section. None if the message speaks of nothing there."""
    removal = intents.REMOVING.match(intents.bare(message))
    if removal and removal["section"]:
        return _likely_section(page, intents.bare(message)[removal.end() :])
    adding = bool(intents.ADDING.search(message))
    candidates = list(_candidates(page, whole_blocks=adding))
    blocks = [page.tree.content[page.block_at(span.start)] for span in candidates]
    if intents.OPENING.search(message):
        return next(
            (s for s, b in zip(candidates, blocks, strict=True) if b.type == "paragraph"), None
        )
    settings = [
        " ".join([*page.path_at(span.start)[-2:], _columns(block)])
        for span, block in zip(candidates, blocks, strict=True)
    ]
    own = relevance.scores(message, [page.at(span) for span in candidates])
    scores = [
        # What is added most often goes in a list or a table.
        (each + _SETTING_WEIGHT * around) * (1 + (adding and block.type in (*LISTS, "table")))
        for each, around, block in zip(
            own, relevance.scores(message, settings), blocks, strict=True
        )
    ]
    return candidates[scores.index(max(scores))] if max(scores, default=0) else None


def _columns(block: Node) -> str:
    return block.content[0].plain_text() if block.type == "table" and block.content else ""


def _candidates(page: Page, whole_blocks: bool) -> Iterator[Span]:
    for index, block in enumerate(page.tree.content):
        lines = page.lines(index)
        if block.type == "frontMatter" or (whole_blocks and block.type == "heading"):
            continue
        if block.type == "table" and not whole_blocks:
            yield from lines[2:]  # A message names the columns to speak of one of the rows.
        elif block.type in LISTS and not whole_blocks:
            yield from (line for line in lines if ITEM.match(page.at(line)))
        elif block.type == "heading":
            yield lines[0]  # Not its underline.
        else:
            yield Span(lines[0].start, lines[-1].stop)


def _likely_section(page: Page, described: str) -> Span:
    wanted = relevance.stems(described)
    named = [each for each in page.headings if set() < relevance.stems(each.path[-1]) <= wanted]
    if not named:
        raise MissingTarget(
            "no_heading_matches", "No heading of the document matches, so nothing was changed."
        )
    scores = relevance.scores(described, [" ".join(each.path) for each in named])
    best = [each for each, score in zip(named, scores, strict=True) if score == max(scores)]
    if len(best) > 1:
        places, *others = [quotation(" > ".join(each.path[-2:])) for each in best[:5]]
        for other in others:
            places = explain("either", "{first} or {second}", first=places, second=other)
        raise AmbiguousTarget(
            "several_likely_headings", "That could be {places}. Say which.", places=places
        )
    return page.section(" > ".join(best[0].path))
