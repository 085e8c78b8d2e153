"""Which way a paragraph reads."""

import re
from collections.abc import Iterable

from coscribe_exporters.layout.elements import Inline, Text

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
"""Hebrew, Arabic and their neighbours."""
_LETTER = re.compile(r"[^\W\d_]")


def reads_right_to_left(inlines: Iterable[Inline]) -> bool:
    """Its first letter decides, as in a browser."""
    for each in inlines:
        if isinstance(each, Text) and (letter := _LETTER.search(each.text)):
            return letter[0] > "\u058f" and bool(RIGHT_TO_LEFT.match(letter[0]))
    return False
