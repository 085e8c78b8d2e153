"""How texts are spelled in the search index, and what to ask of it to find them.

The index knows only which rows have a term, and not where. So a row lists its terms in order, then
a short hash of each pair of neighbours. The pairs of a phrase lead to the few rows that may have
it, and the order tells which do.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from coscribe_document.clitics import stems
from coscribe_document.terms import terms

VERSION = 2
"""A document that was indexed under an earlier one is indexed again. Comments need a migration."""
LONGEST_PHRASE = 64
"""In terms."""

IN_TITLE = "§"
PROMINENT = "†"
"""These stand before a term, in the row of a whole document."""
_PAIR = "¶"
_WHOLE_TITLE = "≡"
_BREAK = "¦"
"""No phrase runs over it."""
_TITLES_END = "‖"
_OFTEN = 3
_MOST_BYTES = 400_000
"""A `tsvector` holds a megabyte. Terms past this are still found in their own passage."""


class Pattern(NamedTuple):
    """What a row must have."""

    terms: Sequence[str]
    prefix: str = ""
    """The start of one more term, unless it is empty."""
    stretches: Sequence[str] = ()
    """Parts of the row, once it has a space at each end."""


def of_text(blocks: Sequence[Sequence[str]], around: Iterable[str] = ()) -> str:
    """Returns the row of a passage or a comment, from the terms of each of its blocks.

    A phrase stays within one block. The terms `around` them are part of no phrase.
    """
    ordered = [term for block in blocks if block for term in (*block, _BREAK)]
    own = set(ordered)
    pairs = dict.fromkeys(pair for block in blocks for pair in _pairs(block))
    others = [term for term in _with_stems([*ordered, *around]) if term not in own]
    return " ".join([*ordered, *pairs, *others])


def of_document(ordered: Sequence[str], in_headings: Iterable[str]) -> str:
    """Returns the row of a whole document, which has each term once, and no phrase.

    A term is prominent if it is in a heading, or comes often.
    """
    counts = Counter(ordered)
    prominent = [*in_headings, *(term for term, count in counts.items() if count >= _OFTEN)]
    row = " ".join([*_with_stems(counts), *(PROMINENT + term for term in _with_stems(prominent))])
    return row.encode()[:_MOST_BYTES].decode(errors="ignore").strip()


def with_titles(row: str, titles: Iterable[str]) -> str:
    """Returns the row of a whole document with these titles, in place of any that it had."""
    parts = []
    for title in dict.fromkeys(titles):
        ordered = terms(title)
        marked = [IN_TITLE + term for term in ordered]
        parts += [*marked, _BREAK, *_pairs(marked), _whole_title(ordered)]
        for term in _with_stems(ordered):
            parts += [term, IN_TITLE + term, PROMINENT + term]
    return " ".join([*parts, _TITLES_END]) + f" {row.rpartition(_TITLES_END)[2].strip()}".rstrip()


def title_pattern(ordered: Sequence[str]) -> Pattern:
    """Returns the pattern of the documents whose title is these terms and no more."""
    return Pattern([_whole_title(ordered)])


def phrase_pattern(ordered: Sequence[str], is_begun: bool = False, marker: str = "") -> Pattern:
    """Returns the pattern of these terms side by side. If `is_begun`, the last may go on."""
    if len(ordered) == 1:
        return words_pattern(ordered, (), is_begun, marker)
    marked = [marker + term for term in ordered]
    stretch = " " + " ".join(marked)
    if is_begun:
        return Pattern(_pairs(marked[:-1]) or marked[:1], marked[-1], [stretch])
    return Pattern(_pairs(marked), "", [stretch + " "])


def words_pattern(
    words: Sequence[str],
    phrases: Collection[Sequence[str]] = (),
    is_begun: bool = False,
    marker: str = "",
) -> Pattern:
    """Returns the pattern of these words and phrases, in any order.

    If `is_begun`, the last word may go on.
    """
    marked = [marker + term for term in words]
    prefix = marked.pop() if is_begun else ""
    inner = [phrase_pattern(phrase, marker=marker) for phrase in phrases]
    pairs = [pair for pattern in inner for pair in pattern.terms]
    stretches = [stretch for pattern in inner for stretch in pattern.stretches]
    return Pattern(list(dict.fromkeys([*pairs, *marked])), prefix, stretches)


def _with_stems(own: Iterable[str]) -> list[str]:
    distinct = dict.fromkeys(own)
    guessed = [stem for term in distinct if not term.isascii() for stem in stems(term)]
    return list(distinct | dict.fromkeys(guessed))


def _pairs(ordered: Sequence[str]) -> list[str]:
    """Two pairs may share a hash, which costs only a look at one more row."""
    hashes = (crc32(f"{first} {second}".encode()) >> 12 for first, second in pairwise(ordered))
    return [f"{_PAIR}{number:x}" for number in dict.fromkeys(hashes)]


def _whole_title(ordered: Sequence[str]) -> str:
    return _WHOLE_TITLE + blake2b(" ".join(ordered).encode(), digest_size=8).hexdigest()
