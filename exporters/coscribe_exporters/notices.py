"""What an export could not show as it was."""

import re

from coscribe_document.causes import Explanation
from coscribe_document.errors import Notice, notice

UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""What XML cannot hold, and the control characters that no font draws."""


class Notices:
    """Each notice once, in the order met."""

    def __init__(self) -> None:
        self._seen: dict[Notice, None] = {}

    def add(self, code: str, template: str, /, **values: object) -> None:
        """Takes the arguments of `notice`."""
        self._seen[notice(code, template, **values)] = None

    def add_explained(self, code: str, explanation: Explanation) -> None:
        """Adds a notice whose code has several causes."""
        self._seen[Notice.of(code, explanation)] = None

    def all(self) -> list[Notice]:
        return list(self._seen)

    def printable(self, text: str, refused: re.Pattern[str] = UNPRINTABLE) -> str:
        """`text`, with the replacement character for each one that a file cannot hold."""
        return refused.sub(self._replace, text)

    def _replace(self, found: re.Match[str]) -> str:
        point = f"U+{ord(found[0]):04X}"
        self.add(
            "bad_character",
            "The character {point} cannot be printed and shows as \ufffd.",
            point=point,
        )
        return "\ufffd"


def excerpt(text: str) -> str:
    """The start of a user's text, on one line, for a message."""
    line = UNPRINTABLE.sub("\ufffd", " ".join(text[:200].split()))
    return f"{line[:79]}…" if len(line) > 80 else line
