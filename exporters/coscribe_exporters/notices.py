"""What an export could not show as it was."""

import re

from coscribe_document.errors import Notice

UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""What XML cannot hold, and the control characters that no font draws."""


class Notices:
    """Each notice once, in the order met."""

    def __init__(self) -> None:
        self._seen: dict[Notice, None] = {}

    def add(self, code: str, message: str) -> None:
        self._seen[Notice(code, message)] = None

    def all(self) -> list[Notice]:
        return list(self._seen)

    def printable(self, text: str, refused: re.Pattern[str] = UNPRINTABLE) -> str:
        """`text`, with the replacement character for each one that a file cannot hold."""
        return refused.sub(self._replace, text)

    def _replace(self, found: re.Match[str]) -> str:
        point = f"U+{ord(found[0]):04X}"
        self.add("bad_character", f"The character {point} cannot be printed and shows as \ufffd.")
        return "\ufffd"


def quoted(text: str) -> str:
    """The start of a user's text, on one line, for a message."""
    line = UNPRINTABLE.sub("\ufffd", " ".join(text[:200].split()))
    return f'"{line[:79]}…"' if len(line) > 80 else f'"{line}"'
