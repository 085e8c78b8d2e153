"""How much a text says, measured so that texts in different scripts can be compared."""

import re
import unicodedata
from collections import Counter

_IDEOGRAPHS = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_SYLLABLES = re.compile("[\u1200-\u139f\u13a0-\u167f\u3040-\u30ff\ua000-\ua48f\uac00-\ud7af]")
"""Ethiopic, Cherokee, Canadian syllabics, kana, Yi and Hangul."""
_WRITTEN_WITH_IDEOGRAPHS = {"HIRAGANA": "CJK", "KATAKANA": "CJK"}
_SHORTEST_TRANSLATION = 0.4
"""The share of its original's length. It leaves room for scripts that write no vowels."""


def weighted_length(text: str) -> int:
    """Counts characters, with a syllable's sign as two and an ideograph as three."""
    return len(text) + len(_SYLLABLES.findall(text)) + 2 * len(_IDEOGRAPHS.findall(text))


def could_translate(original: str, text: str) -> bool:
    """Tells whether a text is long enough to say all that the original says."""
    return weighted_length(text) >= _SHORTEST_TRANSLATION * weighted_length(original)


def main_script(text: str) -> str | None:
    """Names the script of most of the text, such as "LATIN". None if it has no letter."""
    scripts: Counter[str] = Counter()
    for character, count in Counter(text).items():
        if character.isalpha():
            script = unicodedata.name(character, "").partition(" ")[0]
            script = _WRITTEN_WITH_IDEOGRAPHS.get(script, script)
            scripts[script] += count * weighted_length(character)
    return max(scripts, key=scripts.__getitem__, default=None)
