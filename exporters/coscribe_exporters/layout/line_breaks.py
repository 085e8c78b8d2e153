"""Where a word processor ends the lines of a paragraph, taking every text font for Arial."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from coscribe_exporters import fonts
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.styles import Style

_PIECE = re.compile(r"[\u2e80-\ud7af]|[^ \-/–—\u2e80-\ud7af]*(?:[-/–—]+(?!\d)|[-/–—])? *")
_MONOSPACE_EMS = 0.602
_SCRIPT_SCALE = 0.58
_UNITS = 2048


class Line(NamedTuple):
    tallest: float
    """The height of its tallest picture."""
    notes: tuple[int, ...]
    """The footnotes that it carries."""


class _Advances(dict[str, float]):
    """In ems, for characters and for the words made of them."""

    def __init__(self, bold: bool) -> None:
        from PIL import ImageFont

        file = Path(fonts.FOLDER, "Arimo[wght].ttf")
        self._font = ImageFont.truetype(file, _UNITS, layout_engine=ImageFont.Layout.BASIC)
        self._font.set_variation_by_axes([700 if bold else 400])

    def __missing__(self, text: str) -> float:
        if len(text) != 1:
            ems = sum(map(self.__getitem__, text))
        else:
            ems = self._font.getlength(text) / _UNITS if text < "\u2e80" else 1
        if len(self) < 100_000 and len(text) < 40:
            self[text] = ems
        return ems


@cache
def _advances(bold: bool) -> _Advances:
    return _Advances(bold)


def break_lines(
    inlines: list[el.Inline], style: Style, width: float, code_scale: float = 1
) -> list[Line]:
    lines: list[Line] = []
    notes: tuple[int, ...] = ()
    # `word` is the width since the last place where the line may end.
    used = word = tallest = 0.0
    for each in inlines:
        if isinstance(each, el.LineBreak):
            lines.append(Line(tallest, notes))
            notes, used, word, tallest = (), 0, 0, 0
            continue
        for across, trailing, may_end in _pieces(each, style, code_scale):
            if used + word + across > width and used:
                lines.append(Line(tallest, notes))
                notes, used, tallest = (), 0, 0
            word += across
            while word > width + 0.01:
                lines.append(Line(tallest, notes))
                notes, word, tallest = (), word - max(width, style.size), 0
            if may_end:
                used, word = used + word + trailing, 0
        if isinstance(each, el.Picture):
            tallest = max(tallest, each.height)
        elif isinstance(each, el.NoteCall) and each.first:
            notes += (each.number,)
    return [*lines, Line(tallest, notes)]


def _pieces(inline: el.Inline, style: Style, code_scale: float) -> list[tuple[float, float, bool]]:
    """The width of each piece and of the spaces after it, and whether a line may end there."""
    size = style.size
    if isinstance(inline, el.Picture):
        return [(0, 0, True), (inline.width, 0, True)]
    if isinstance(inline, el.Formula):
        return [(min(len(inline.latex), 60) * size * 0.4, 0, True)]
    if isinstance(inline, el.NoteCall):
        return [(len(str(inline.number)) * size * _SCRIPT_SCALE * 0.556, 0, False)]
    if not isinstance(inline, el.Text):
        return []
    if "subscript" in inline.marks or "superscript" in inline.marks:
        size *= _SCRIPT_SCALE
    ems, fixed = _advances(style.bold or "bold" in inline.marks), "code" in inline.marks
    letter = round(2 * size * code_scale) / 2 * _MONOSPACE_EMS
    space = letter if fixed else ems[" "] * size
    pieces = []
    for piece in _PIECE.findall(inline.text):
        if piece:
            word = piece.rstrip(" ")
            across = len(word) * letter if fixed else ems[word] * size
            may_end = piece[-1] in " -/–—" or piece[-1] >= "\u2e80"
            pieces.append((across, (len(piece) - len(word)) * space, may_end))
    return pieces
