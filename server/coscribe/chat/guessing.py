"""For a model too weak to choose a target: code finds the likely passage."""

from collections.abc import Iterator

from coscribe.chat import intents, relevance
from coscribe_document.editing.insertions import ITEM
from coscribe_document.editing.page import AmbiguousTarget, MissingTarget, Page, Span

_LISTS = ("bulletList", "orderedList", "taskList")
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
    texts = [page.at(span) for span in candidates]
    headings = [" ".join(page.path_at(span.start)[-2:]) for span in candidates]
    own, around = relevance.scores(message, texts), relevance.scores(message, headings)
    scores = [each + _HEADING_WEIGHT * other for each, other in zip(own, around, strict=True)]
    return candidates[scores.index(max(scores))] if max(scores, default=0) else None


def _candidates(page: Page, whole_blocks: bool) -> Iterator[Span]:
    for index, block in enumerate(page.tree.content):
        lines = page.lines(index)
        if block.type == "frontMatter" or (whole_blocks and block.type == "heading"):
            continue
        if block.type == "table" and not whole_blocks:
            yield from lines[2:]  # A message names the columns to speak of one of the rows.
        elif block.type in _LISTS and not whole_blocks:
            yield from (line for line in lines if ITEM.match(page.at(line)))
        else:
            yield Span(lines[0].start, lines[-1].stop)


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
