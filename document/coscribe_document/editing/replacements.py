"""Find-and-replace on a document's Markdown, giving the tree that results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from coscribe_document.diff import Splice, splice, words
from coscribe_document.editing.merge import merge
from coscribe_document.editing.page import Page
from coscribe_document.editing.text_changes import TextChange, splices_for
from coscribe_document.errors import DocumentError
from coscribe_document.markdown import Reading, definitions_in, read_markdown
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import EMPTY_DOCUMENT, Node

_SENTINEL = "\n\n# end\n"
_SENTINEL_BLOCK = read_markdown(_SENTINEL).tree.content[0]


class UnsafeChange(DocumentError):
    code = "unsafe_change"


@dataclass(slots=True)
class _Run:
    """The top-level blocks `first` to `last`, both included, and what changes in them."""

    first: int
    last: int
    splices: list[Splice]


def replace_text(page: Page, changes: Sequence[TextChange]) -> Node:
    return splice_text(page, splices_for(page, changes))


def splice_text(page: Page, splices: list[Splice]) -> Node:
    """The tree after splices, which are in order. Only the blocks that they touch are read."""
    tree = page.tree
    if any(one.stop > other.start for one, other in pairwise(splices)):
        raise UnsafeChange("changes_overlap", "Two changes overlap. Make them one change.")
    if not tree.content or tree == EMPTY_DOCUMENT:
        written = read_closed("".join(each.text for each in splices).lstrip("\n"), [], False)
        return written.tree if written.tree.content else tree
    blocks = list(tree.content)
    for run in reversed(_runs(page, splices)):
        old = tree.content[run.first : run.last + 1]
        new = _reread(page, run, old, page.definitions)
        if _targets(old) != _targets(new):
            # Any block may refer to a definition, so all are read again.
            blocks[:] = _reread(page, _Run(0, len(tree.content) - 1, splices), tree.content, [])
            break
        blocks[run.first : run.last + 1] = new
    return tree.with_content(blocks or EMPTY_DOCUMENT.content)


def read_closed(markdown: str, defined: Iterable[Node], fragment: bool) -> Reading:
    """Read blocks that others will follow. Raise UnsafeChange if they would swallow those."""
    reading = read_markdown(markdown + _SENTINEL, definitions=defined, fragment=fragment)
    *blocks, last = reading.tree.content
    if last != _SENTINEL_BLOCK:
        raise UnsafeChange(
            "change_leaves_fence_open",
            "The change leaves a fence or a tag open, which would swallow the rest.",
        )
    return Reading(reading.tree.with_content(blocks), reading.notices)


def _targets(blocks: Iterable[Node]) -> set[Node]:
    """What references can point to."""
    return {each.with_content(()) for each in definitions_in(blocks)}


def _runs(page: Page, splices: list[Splice]) -> list[_Run]:
    runs: list[_Run] = []
    for each in splices:
        # A change that eats the blank line after its block reaches the next one.
        eats_gap = page.text[each.start : each.stop].endswith("\n")
        first, last = page.block_at(each.start), page.block_at(each.stop + 2 * eats_gap)
        if runs and runs[-1].last >= first:
            runs[-1].last = max(last, runs[-1].last)
            runs[-1].splices.append(each)
        else:
            runs.append(_Run(first, last, [each]))
    return runs


def _reread(page: Page, run: _Run, blocks: Sequence[Node], defined: list[Node]) -> tuple[Node, ...]:
    start, stop = page.starts[run.first], page.starts[run.last + 1]
    old_text, new_text = page.text[start:stop], splice(page.text, run.splices, start, stop)
    fragment = run.first > 0
    try:
        old = read_closed(old_text, defined, fragment)
    except UnsafeChange:  # The document itself ends in an open fence.
        old = read_markdown(old_text, definitions=defined, fragment=fragment)
        new = read_markdown(new_text, definitions=defined, fragment=fragment)
    else:
        new = read_closed(new_text, defined, fragment)
    base, ours = old.tree.content, new.tree.content
    if len(new.notices) > len(old.notices):
        raise UnsafeChange(
            "change_loses_text",
            "The change would lose text. {reason}",
            reason=new.notices[-1].explanation,
        )
    _guard_surroundings(base, ours, [page.text[each.start : each.stop] for each in run.splices])
    # What Markdown cannot tell apart, such as an emptied list, stays as it is in the tree.
    return merge(base, ours, tuple(blocks))


def _guard_surroundings(old: Sequence[Node], new: Sequence[Node], replaced: list[str]) -> None:
    """Refuse if more words vanish, turn into code or leave a table than the changes replace."""
    lost = Counter(_visible_words(old)) - Counter(_visible_words(new))
    # A change may start and end inside a word.
    allowed = sum(sum(map(str.isalnum, words(each))) + 1 for each in replaced)
    if lost.total() > allowed:
        raise UnsafeChange(
            "change_spills_over", "The change would alter text outside it. Quote the whole passage."
        )


def _visible_words(nodes: Sequence[Node], setting: str = "prose") -> Iterator[tuple[str, str]]:
    for each in nodes:
        own = "code" if any(mark.type == "code" for mark in each.marks) else setting
        yield from ((word, own) for word in words(each.text) if word.isalnum())
        sets = each.type in SCHEMA.verbatim_types or each.type == "table"
        yield from _visible_words(each.content, each.type if sets else setting)
