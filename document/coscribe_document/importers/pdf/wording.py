"""Lines of words as running text: spaces, hyphens, marks and links."""

import re
from collections.abc import Sequence

from coscribe_document.importers.draft import Draft
from coscribe_document.importers.inlines import BREAK, marks_named
from coscribe_document.importers.pdf.content import Line, Word
from coscribe_document.tree import Mark, Node, node, text

_LAST, _FIRST = re.compile(r"([^\W\d]{1,40})[-‐]$"), re.compile(r"[^\W\d]+")
_KEEPS_HYPHEN = re.compile(
    r"(peut|rendez|porte|ci|celui|celle|ceux|vis|arrière|demi|après|procès|vice|self|well|week"
    r"|dix|vingt|quatre|sous|grand|chef|c’est|est)-.*"
    r"|.*-(même|mêmes|là|vous|nous|il|ils|elle|elles|dessus|dessous|delà|based)"
)


class Wording:
    def __init__(self, draft: Draft, lines: list[Line]) -> None:
        self._draft = draft
        self._known: set[str] = set()
        is_broken = False
        for line in lines:
            words = re.findall(r"\w+(?:-\w+)*", line.text.lower())[is_broken:]
            is_broken = line.text.endswith(("-", "‐", "\xad"))
            self._known.update(words[:-1] if is_broken else words)
        broken = sum(bool(_LAST.search(line.text[-41:])) for line in lines)
        self._hyphenates = len(lines) < 40 or broken > len(lines) / 50

    def inlines(self, lines: Sequence[Line], breaks: Sequence[bool] = ()) -> list[Node]:
        """`breaks` says of each line whether its author started it."""
        found: list[Node] = []
        for at, line in enumerate(lines):
            is_spaced = False
            if at and at < len(breaks) and breaks[at]:
                found.append(BREAK)
            elif at:
                is_spaced = self._join(found, lines[at - 1].words[-1], line.words[0])
            for word in line.words:
                marks = self._marks(word, line)
                if is_spaced if word is line.words[0] else word.spaced:
                    found.append(self._draft.text(" ", marks))
                found.append(word.stands_for or self._draft.text(word.text, marks))
        return found

    def code(self, lines: Sequence[Line]) -> Node:
        """Spaces and blank lines are worked out from positions."""
        margin, rows = min(each.left for each in lines), list[str]()
        widest = max((w for line in lines for w in line.words), key=lambda each: len(each.text))
        pitch = max((widest.right - widest.left) / max(len(widest.text), 1), 1)
        for before, line in zip([None, *lines], lines, strict=False):
            row = ""
            for word in line.words:
                column = min(round((word.left - margin) / pitch), 300)
                row += " " * max(column - len(row), word.spaced and bool(row)) + word.text
            if before and before.page == line.page:
                rows += [""] * min(int((line.y - before.y) / (1.3 * line.size) - 0.6), 2)
            rows.append(row)
        return node("codeBlock", [text(self._draft.text("\n".join(rows)).text)])

    def _join(self, found: list[Node], last: Word, first: Word) -> bool:
        """Mend a word that the end of a line broke. Return whether a space goes there."""
        head, tail = _LAST.search(last.text[-41:]), _FIRST.match(first.text)
        if last.text in ("-", "‐") and not last.spaced and len(found) > 1:
            head = _LAST.search(found[-2].text[-40:] + "-")
        if last.text.endswith("\xad"):
            return False
        if last.href and last.href == first.href and last.text + first.text in last.href:
            return False
        if head and tail and tail[0].islower() and not self._is_compound(head[1].lower(), tail[0]):
            found[-1] = found[-1]._replace(text=found[-1].text[:-1])
        return not (head or (len(last.text) > 1 and last.text.endswith(("-", "/"))))

    def _is_compound(self, head: str, tail: str) -> bool:
        if f"{head}-{tail}" in self._known:
            return True
        if head + tail in self._known:
            return False
        are_words = len(tail) > 3 and head in self._known and tail in self._known
        return are_words or not self._hyphenates or bool(_KEEPS_HYPHEN.fullmatch(f"{head}-{tail}"))

    def _marks(self, word: Word, line: Line) -> tuple[Mark, ...]:
        font = word.font
        on = {
            "bold": font.bold,
            "italic": font.italic,
            "code": font.monospaced,
            "superscript": is_raised(word, line),
            "subscript": word.size < 0.9 * line.size and word.y - line.y > 0.07 * line.size,
        }
        names = frozenset([*word.marks, *(name for name in on if on[name])])
        return marks_named(names, self._draft.link(word.href) if word.href else None)


def is_raised(word: Word, line: Line) -> bool:
    """A font's own superscript digits stand on the baseline, but as a call they are a link."""
    is_linked_number = word.href.startswith("#") and word.text.isdecimal()
    if is_linked_number and not word.spaced and word.href != line.words[0].href:
        return True
    return word.size < 0.9 * line.size and line.y - word.y > 0.15 * line.size
