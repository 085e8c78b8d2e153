"""What we read beyond CommonMark. The reader matches these, and the writer steers clear of them."""

import re

BOM = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")

FRONT_MATTER = re.compile(
    r"---[ \t]*\n"
    # Without a `key:` line this is a rule, then perhaps a heading.
    r"(?=(?:#.*\n|[ \t]*\n)*+[\w\"'].*:)"
    r"(?P<yaml>(?s:.*?))\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)"
)
TASK = re.compile(r"\[([ xX])\](?:[ \t]+|(?=\n)|\Z)")
CALLOUT = re.compile(r"\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\][ \t]*(?=\n|\Z)", re.I | re.A)
TABLE_OF_CONTENTS = "[TOC]"
FOOTNOTE_REFERENCE = re.compile(r"\[\^([^\s\[\]]+)\]")
CELL_BORDER = re.compile(r"(?<!\\)\|")
LIST_MARKER = re.compile(r"(?P<indent> *)(?P<number>\d{1,9}(?=[.)]))?(?P<sign>[-+*.)])(?=\s|\Z)")

_LATEX = r"(?:[^\\$`]|\\(?s:.))++"
MATH = re.compile(
    rf"\$\$(?P<display>{_LATEX})\$\$"
    # Prices and shell variables are not math: `$2 to $3`, `2$, 3$`, `$HOME/$USER`.
    rf"|(?<!\d)\$(?!\s)(?P<inline>{_LATEX})"
    r"(?:(?<=[\w})\]])\$(?!\d)|(?<!\s)\$(?![A-Za-z0-9{]))"
)

URL_TAIL = re.compile(r"(?<=[a-z])://(?:[^\s<>\\`*\[\]&]|&(?!#?\w+;))*(?<![?!.,:;_~)'\"$])")
"""A bare address from its `://` on. As on GitHub, its underscores and tildes are not marks."""


def without_nul(text: str) -> str:
    """CommonMark replaces NUL, however it is written."""
    return text.replace("\0", "\ufffd")
