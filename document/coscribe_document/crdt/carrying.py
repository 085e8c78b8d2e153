"""Keeping comments on their words while a patch rebuilds, moves or rewords their blocks."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from coscribe_document.crdt.anchors import Piece, characters, tie, untie
from coscribe_document.diff import hunks
from coscribe_document.editing.quotations import CONTEXT, Quotation


class Rewrite:
    """The words of some blocks before a patch, and those of the blocks that it put there."""

    def __init__(self, old: list[Piece], new: list[Piece]) -> None:
        self.old = old
        self.new = new

    @cached_property
    def successors(self) -> tuple[dict[int, int], dict[int, range]]:
        """For each old word, the index of the same word, or else those of what replaced it."""
        twins: dict[int, int] = {}
        replaced: dict[int, range] = {}
        done = new_done = 0
        found = hunks([word.text for word in self.old], [word.text for word in self.new])
        for start, stop, new_start, new_stop in [*found, (len(self.old), 0, 0, 0)]:
            twins |= {done + offset: new_done + offset for offset in range(start - done)}
            replaced |= dict.fromkeys(range(start, stop), range(new_start, new_stop))
            done = stop
            new_done = new_stop
        return twins, replaced

    def words_with(self, anchor: str) -> list[int]:
        return [at for at, word in enumerate(self.old) if anchor in word.anchors]

    def share_kept(self, indexes: Iterable[int]) -> float:
        twins, _ = self.successors
        words = [at for at in indexes if not self.old[at].text.isspace()]
        return sum(at in twins for at in words) / len(words) if words else 1

    def is_recognisable(self, passage: list[int]) -> bool:
        """Whether most of the passage is still there, or some of it and most of its text."""
        texts = {id(self.old[at].xml) for at in passage}
        around = (at for at, word in enumerate(self.old) if id(word.xml) in texts)
        kept = self.share_kept(passage)
        return kept > 0.5 or (kept > 0 and self.share_kept(around) > 0.5)

    def follow(self, anchor: str, passage: list[int]) -> bool:
        """Tie the anchor to what stands in the passage's place. False if nothing does."""
        twins, replaced = self.successors
        places = [twins[at] for at in passage if at in twins and not self.old[at].text.isspace()]
        held = {at for at, word in enumerate(self.new) if anchor in word.anchors}
        if not held:
            places += [place for at in passage for place in replaced.get(at, ())]
        if not held.issuperset(places):
            tie(anchor, self.new[min(places) : max(places) + 1])
        return bool(places or held)

    def quotation(self, passage: list[int]) -> Quotation:
        start = passage[0]
        stop = passage[-1] + 1
        before = _text(self.old[max(start - CONTEXT, 0) : start])[-CONTEXT:]
        after = _text(self.old[stop : stop + CONTEXT])[:CONTEXT]
        return Quotation(before, _text(self.old[start:stop]), after)


def carry_over(rewrites: Sequence[Rewrite], is_rewording: bool) -> dict[str, Quotation]:
    """Put each anchor on its words again, and return the passages of those that have none left.

    A rewording, such as a translation, takes a comment along even if it keeps none of its words.
    """
    detached: dict[str, Quotation] = {}
    attached: set[str] = set()
    for rewrite in rewrites:
        for anchor in sorted({name for word in rewrite.old for name in word.anchors}):
            passage = rewrite.words_with(anchor)
            quotation = rewrite.quotation(passage)
            moved = None if rewrite.share_kept(passage) == 1 else _moved(quotation, rewrites)
            stays = not moved and (is_rewording or rewrite.is_recognisable(passage))
            if not stays:
                untie(anchor, rewrite.new)
            if moved:
                tie(anchor, moved)
            if moved or (stays and rewrite.follow(anchor, passage)):
                attached.add(anchor)
            else:
                detached.setdefault(anchor, quotation)
    return {anchor: passage for anchor, passage in detached.items() if anchor not in attached}


def _moved(quotation: Quotation, rewrites: Sequence[Rewrite]) -> list[Piece] | None:
    """The characters of the passage, if the patch has written it again somewhere."""
    words = [word for rewrite in rewrites for word in rewrite.new]
    whole = _text(words)
    if quotation.text not in whole:
        return None
    is_old = [
        at in kept
        for rewrite in rewrites
        for kept in [set(rewrite.successors[0].values())]
        for at, word in enumerate(rewrite.new)
        for _ in word.text
    ]
    length = len(quotation.text)
    were_there = (at for at in quotation.starts(whole) if all(is_old[at : at + length]))
    start = quotation.find(whole, were_there)
    return None if start is None else characters(words)[start : start + length]


def _text(words: Iterable[Piece]) -> str:
    return "".join(word.text for word in words)
