"""Unique words, and a record of what people did to each, from which follows where it must be."""

import re
import string
from collections import Counter, defaultdict

MARKER = re.compile("Q[a-z]+Z")
FILLERS = ["", "", " the", " and the", " budget", " of Monday", " é😀"]


def markers_in(text):
    return Counter(MARKER.findall(text))


def changed_by(edit, statuses=("applied", "proposed")):
    """How many of each marker an edit adds, or removes if the number is negative."""
    sums = Counter()
    for change in edit["changes"]:
        for part in change["diff"] if change["status"] in statuses else ():
            if part["op"] == "added":
                sums.update(markers_in(part["text"]))
            elif part["op"] == "removed":
                sums.subtract(markers_in(part["text"]))
    return [(marker, count) for marker, count in sums.items() if count]


class Ledger:
    def __init__(self, rng):
        self._rng = rng
        self.authors = {}
        self.most = Counter()
        """How many times each may be there: once, and once more for each copy that was made."""
        self.deleted = set()
        self.ever_deleted = set()
        """Those too that were pasted back."""
        self._added_by = defaultdict(set)
        self.faults = []

    def invent(self):
        return f"Q{''.join(self._rng.choices(string.ascii_lowercase, k=5))}Z"

    def words(self, author=None):
        """A new marker, perhaps with some common words after it."""
        marker = self.invent()
        self.enter(marker, author)
        return marker + self._rng.choice(FILLERS)

    def enter(self, marker, author):
        self.authors[marker] = author
        self.most[marker] = 1
        self._added_by[author].add(marker)

    def may_undo(self, person, markers):
        self._added_by[person].update(markers)

    def record(self, person, kind, changes):
        """`kind` is "keep", "delete", "duplicate", "paste", "replace" or "undo".

        Pasted cells take the place of those under them, so a paste may remove markers too.
        """
        for marker, count in changes:
            if count < 0:
                is_own = marker in self._added_by[person] or marker in self.ever_deleted
                if kind in ("keep", "duplicate") or (kind == "undo" and not is_own):
                    self.faults.append(f"{person}'s {kind} removed {marker}")
                self.deleted.add(marker)
                self.ever_deleted.add(marker)
            elif kind in ("duplicate", "paste", "replace") or marker in self.ever_deleted:
                self.most[marker] += count
                self._added_by[person].add(marker)
                if kind == "paste" and marker in self.deleted:
                    self.deleted.remove(marker)
                    self.authors[marker] = person

    def check(self, in_document, suggested, recovered_by):
        """Add a fault for each marker that is lost or doubled. Return those that were recovered."""
        recovered = set()
        for marker, author in self.authors.items():
            handed_back = sum(markers[marker] for markers in recovered_by.values())
            in_place = in_document[marker] + suggested[marker]
            is_with_author = author in recovered_by and recovered_by[author][marker] > 0
            if not (in_place or is_with_author or marker in self.deleted):
                self.faults.append(f"{marker} of {author} is lost")
            if in_place + handed_back > self.most[marker]:
                self.faults.append(
                    f"{marker} is there {in_place} times, and recovered {handed_back}"
                )
            if handed_back and not in_place:
                recovered.add(marker)
        return recovered
