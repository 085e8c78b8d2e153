"""What a model's rewrite did to a plain text, so that each change can be kept or dropped."""

from collections.abc import Iterator
from typing import NamedTuple

from coscribe.assistant.small_models import wording
from coscribe_document.diff import Hunk, Splice, hunks
from coscribe_document.editing.occurrences import NO_TEXT


class WordChange(NamedTuple):
    splice: Splice
    old: list[str]
    new: list[str]
    """The keys of the words that go, and of those that come."""


def shown(text: str) -> str:
    """Returns the text for a model, without the signs that stand for images and notes."""
    return text.replace(NO_TEXT, "")


def word_changes(old: str, new: str, offset: int = 0, one_by_one: bool = False) -> list[WordChange]:
    """Returns the changes of words, with `offset` added to their places.

    A change of spaces or punctuation alone is left out. `one_by_one`, words that are replaced by as
    many others are each a change.
    """
    before = list(wording.words_in(old))
    after = list(wording.words_in(new))
    spelt = [
        [
            text[start:stop].replace("\u00a0", " ").replace("\u202f", " ")
            for _, (start, stop) in words
        ]
        for text, words in ((old, before), (new, after))
    ]
    changes = []
    for hunk in _single(hunks(*spelt)) if one_by_one else hunks(*spelt):
        gone = before[hunk.start : hunk.stop]
        come = after[hunk.new_start : hunk.new_stop]
        if gone and come:
            start, stop = gone[0].span.start, gone[-1].span.stop
            written = new[come[0].span.start : come[-1].span.stop]
        else:
            # Words that only go or only come take along the gap on one side of them.
            start, stop = _with_gap(before, hunk.start, hunk.stop)
            written = new[slice(*_with_gap(after, hunk.new_start, hunk.new_stop))]
        splice = Splice(start + offset, stop + offset, written)
        changes.append(WordChange(splice, [each.key for each in gone], [each.key for each in come]))
    return changes


def _single(found: list[Hunk]) -> Iterator[Hunk]:
    for hunk in found:
        if len(hunk.old) == len(hunk.new):
            pairs = zip(hunk.old, hunk.new, strict=True)
            yield from (Hunk(old, old + 1, new, new + 1) for old, new in pairs)
        else:
            yield hunk


def _with_gap(words: list[wording.Word], first: int, stop: int) -> tuple[int, int]:
    """Spans from the word before to the word after, or as far as the words go at either end."""
    if not words:
        return 0, 0
    start = words[first - 1].span.stop if first else words[0].span.start
    return start, words[stop].span.start if stop < len(words) else words[-1].span.stop
