"""What a change did inside one paragraph, as its formatted words, removed and added."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from coscribe_document.diff import Hunk, hunks, words
from coscribe_document.editing.word_diff import joined_phrases
from coscribe_document.tree import Node, join_text, text

Op = Literal["same", "removed", "added"]
Tokens = tuple[Node, ...]
"""Words, spaces and signs with their marks, and inline nodes that are not text."""

_CONTEXT_TOKENS = 16
_SENTENCE_ENDS = frozenset(".!?…")
_LEAST_KEPT = 0.6
"""A sentence that keeps a smaller share of its words has been rewritten."""


class Stretch(NamedTuple):
    op: Op
    inlines: Tokens


def marked_line(old: Node, new: Node) -> list[Stretch]:
    """Compares two blocks of text. Long stretches that did not change are cut down to their ends.

    A rewritten sentence is removed and added whole, and so are words whose marks alone differ.
    """
    was = _tokens(old)
    now = _tokens(new)
    stretches: list[Stretch] = []
    done = 0
    for hunk in _differences(was, now):
        stretches += [
            Stretch("same", _shortened(was[done : hunk.start], head=bool(stretches))),
            Stretch("removed", was[hunk.start : hunk.stop]),
            Stretch("added", now[hunk.new_start : hunk.new_stop]),
        ]
        done = hunk.stop
    stretches.append(Stretch("same", _shortened(was[done:], tail=False)))
    return [Stretch(op, join_text(tokens)) for op, tokens in stretches if tokens]


def _tokens(block: Node) -> Tokens:
    tokens: list[Node] = []
    for inline in block.content:
        if inline.type == "softBreak":
            tokens.append(text(" ", inline.marks))
        elif inline.type == "text":
            tokens += [inline._replace(text=word) for word in words(inline.text)]
        else:
            tokens.append(inline)
    return tuple(tokens)


def _differences(was: Tokens, now: Tokens) -> Iterator[Hunk]:
    """Yields the tokens that differ, in order, looking at one sentence at a time."""
    old_starts = _sentence_starts(was)
    new_starts = _sentence_starts(now)
    for group in hunks(_cut(was, old_starts), _cut(now, new_starts)):
        pairs = [group]
        if len(group.old) == len(group.new):
            pairs = [Hunk(i, i + 1, j, j + 1) for i, j in zip(group.old, group.new, strict=True)]
        for pair in pairs:
            start = old_starts[pair.start]
            new_start = new_starts[pair.new_start]
            old = was[start : old_starts[pair.stop]]
            new = now[new_start : new_starts[pair.new_stop]]
            yield from (hunk.shifted(start, new_start) for hunk in _in_sentence(old, new))


def _sentence_starts(tokens: Tokens) -> list[int]:
    """A sentence starts with the space before it. The list ends with the number of tokens."""
    starts = [0]
    for at in range(1, len(tokens)):
        token = tokens[at]
        follows_end = token.text.isspace() and tokens[at - 1].text in _SENTENCE_ENDS
        if follows_end or "\n" in token.plain_text():
            starts.append(at)
    return [*starts, len(tokens)]


def _cut(tokens: Tokens, starts: list[int]) -> list[Tokens]:
    return [tokens[starts[at] : starts[at + 1]] for at in range(len(starts) - 1)]


def _in_sentence(old: Tokens, new: Tokens) -> list[Hunk]:
    phrases = joined_phrases([token.text or "\ufffc" for token in old], hunks(old, new))
    removed = sum(_word_count(old[phrase.start : phrase.stop]) for phrase in phrases)
    kept = _word_count(old) - removed
    if len(phrases) < 2 or kept >= _LEAST_KEPT * min(_word_count(old), _word_count(new)):
        return phrases
    start = int(old[0] == new[0] and old[0].text.isspace())
    return [Hunk(start, len(old), start, len(new))]


def _word_count(tokens: Sequence[Node]) -> int:
    return sum(token.text[:1].isalnum() for token in tokens)


def _shortened(same: Tokens, head: bool = True, tail: bool = True) -> Tokens:
    if len(same) <= (head + tail + 0.5) * _CONTEXT_TOKENS:
        return same
    return (*same[:_CONTEXT_TOKENS] * head, text("…"), *same[-_CONTEXT_TOKENS:] * tail)
