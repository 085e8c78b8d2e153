"""Find-and-replace on a document's Markdown, giving the tree that results."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from coscribe_document.diff import Splice, splice, words
from coscribe_document.editing.merge import merge
from coscribe_document.editing.targets import MissingTarget, SearchableText, keep_spelling
from coscribe_document.errors import DocumentError
from coscribe_document.markdown import Reading, definitions_in, read_markdown
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import EMPTY_DOCUMENT, Node

_LINE_END = re.compile(r"[ \t]*\r?\n")
_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) ")
_ROW = re.compile(r"\|(?!.*\n[ |:]*-[-|: ]*$)", re.MULTILINE)
"""A row, unless a rule follows it and makes it the header of another table."""
_SENTINEL = "\n\n# end\n"
_SENTINEL_BLOCK = read_markdown(_SENTINEL).tree.content[0]


class UnsafeChange(DocumentError):
    code = "unsafe_change"


@dataclass(frozen=True, slots=True)
class Replace:
    find: str
    replace: str


@dataclass(frozen=True, slots=True)
class Append:
    append: str


TextChange = Replace | Append


@dataclass(slots=True)
class _Run:
    """The top-level blocks `first` to `last`, both included, and what changes in them."""

    first: int
    last: int
    splices: list[Splice]


def replace_text(tree: Node, pieces: Sequence[str], changes: Sequence[TextChange]) -> Node:
    """The tree after all the changes, each aimed at the Markdown `pieces` as they are now.

    Only the blocks that a change touches are read again.
    """
    page = SearchableText(tree.content, pieces)
    splices = [_replacement(page, each) for each in changes if isinstance(each, Replace)]
    splices += _addition(page.text, [each.append for each in changes if isinstance(each, Append)])
    return splice_text(tree, page, sorted(splices, key=lambda each: each[:2]))


def splice_text(tree: Node, page: SearchableText, splices: list[Splice]) -> Node:
    """The same, for changes whose places are known, in order."""
    if any(one.stop > other.start for one, other in pairwise(splices)):
        raise UnsafeChange("Two changes overlap. Make them one change.")
    if not tree.content or tree == EMPTY_DOCUMENT:
        written = read_closed("".join(each.text for each in splices).lstrip("\n"), [], False)
        return written.tree if written.tree.content else tree
    defined = list(definitions_in(tree.content))
    blocks = list(tree.content)
    for run in reversed(_runs(page, splices)):
        old = tree.content[run.first : run.last + 1]
        new = _reread(page, run, old, defined)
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
        raise UnsafeChange("The change leaves a fence or a tag open, which would swallow the rest.")
    return Reading(reading.tree.with_content(blocks), reading.notices)


def _targets(blocks: Iterable[Node]) -> set[Node]:
    """What references can point to."""
    return {each.with_content(()) for each in definitions_in(blocks)}


def _replacement(page: SearchableText, change: Replace) -> Splice:
    if not change.find.strip():
        if page.text.strip():
            raise MissingTarget('"find" is empty. Quote the passage, or use "append".')
        return Splice(len(page.text), len(page.text), change.replace)
    match = page.find(change.find)
    line_start = page.text.rfind("\n", 0, match.start()) + 1
    line_end = _LINE_END.match(page.text, match.end())
    opens_line = not page.text[line_start : match.start()].strip(" \t>")
    if not change.replace and line_end and opens_line and not match[0].endswith("\n"):
        # The line goes too: a blank one would end its table, or split its list or paragraph.
        return Splice(line_start, line_end.end(), "")
    return Splice(*match.span(), keep_spelling(change.find, change.replace, match[0]))


def _addition(markdown: str, appended: list[str]) -> list[Splice]:
    """A row carries on a table, and an item a list. Anything else is a new block."""
    added, last_line = "", markdown.rstrip().rpartition("\n")[2]
    for text in (each.strip("\r\n") for each in appended):
        carries_on = any(kind.match(last_line) and kind.match(text) for kind in (_ITEM, _ROW))
        added += ("\n" if carries_on else "\n\n") + text
        last_line = text.rpartition("\n")[2]
    if not added:
        return []
    # It goes after the last line end, since another change may remove that line.
    end = len(markdown.rstrip("\r\n"))
    if ended := _LINE_END.match(markdown, end):
        end, added = ended.end(), added[1:]
    return [Splice(end, end, f"{added}\n")]


def _runs(page: SearchableText, splices: list[Splice]) -> list[_Run]:
    runs: list[_Run] = []
    for each in splices:
        # A change that eats the blank line after its block reaches the next one.
        eats_gap = page.text[each.start : each.stop].endswith("\n")
        first, last = page.block_at(each.start), page.block_at(each.stop + 2 * eats_gap)
        if runs and runs[-1].last >= first:
            runs[-1].last = last
            runs[-1].splices.append(each)
        else:
            runs.append(_Run(first, last, [each]))
    return runs


def _reread(
    page: SearchableText, run: _Run, blocks: Sequence[Node], defined: list[Node]
) -> tuple[Node, ...]:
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
        raise UnsafeChange(f"The change would lose text. {new.notices[-1].message}")
    _guard_surroundings(base, ours, [page.text[each.start : each.stop] for each in run.splices])
    # What Markdown cannot tell apart, such as an emptied list, stays as it is in the tree.
    return merge(base, ours, tuple(blocks))


def _guard_surroundings(old: Sequence[Node], new: Sequence[Node], replaced: list[str]) -> None:
    """Refuse if more words vanish, turn into code or leave a table than the changes replace."""
    lost = Counter(_visible_words(old)) - Counter(_visible_words(new))
    # A change may start and end inside a word.
    allowed = sum(sum(map(str.isalnum, words(each))) + 1 for each in replaced)
    if lost.total() > allowed:
        raise UnsafeChange("The change would alter text outside it. Quote the whole passage.")


def _visible_words(nodes: Sequence[Node], setting: str = "prose") -> Iterator[tuple[str, str]]:
    for each in nodes:
        own = "code" if any(mark.type == "code" for mark in each.marks) else setting
        yield from ((word, own) for word in words(each.text) if word.isalnum())
        sets = each.type in SCHEMA.verbatim_types or each.type == "table"
        yield from _visible_words(each.content, each.type if sets else setting)
