"""What a change did, word by word, for a person to read."""

from typing import Literal, TypedDict

from coscribe_document.diff import Hunk, hunks, words
from coscribe_document.editing.changes import Change
from coscribe_document.editing.excerpts import write_excerpt

_CONTEXT_TOKENS = 12


class Segment(TypedDict):
    op: Literal["same", "removed", "added"]
    text: str


def word_diff(change: Change) -> list[Segment]:
    """Long stretches that did not change are cut down to their ends."""
    old, new = words(write_excerpt(change.before)), words(write_excerpt(change.after))
    segments: list[Segment] = []
    done = 0
    for hunk in joined_phrases(old, hunks(old, new)):
        segments += [
            Segment(op="same", text=_shorten(old[done : hunk.start], head=bool(segments))),
            Segment(op="removed", text="".join(old[hunk.start : hunk.stop])),
            Segment(op="added", text="".join(new[hunk.new_start : hunk.new_stop])),
        ]
        done = hunk.stop
    segments.append(Segment(op="same", text=_shorten(old[done:], tail=False)))
    return [segment for segment in segments if segment["text"]]


def joined_phrases(old: list[str], found: list[Hunk]) -> list[Hunk]:
    """Words that changed one after the other read better as one, as does "16:40"."""
    phrases: list[Hunk] = []
    for hunk in found:
        between = "".join(old[phrases[-1].stop : hunk.start]) if phrases else ""
        if between.isspace() or between in set(":.,/-'’"):
            hunk = phrases.pop()._replace(stop=hunk.stop, new_stop=hunk.new_stop)
        phrases.append(hunk)
    return phrases


def _shorten(same: list[str], head: bool = True, tail: bool = True) -> str:
    if len(same) <= (head + tail + 0.5) * _CONTEXT_TOKENS:
        return "".join(same)
    return "".join([*same[:_CONTEXT_TOKENS] * head, "…", *same[-_CONTEXT_TOKENS:] * tail])
