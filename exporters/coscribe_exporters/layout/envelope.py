"""Where the addresses of a letter stand, so that the recipient shows through a DL envelope."""

from typing import NamedTuple

from coscribe_exporters.parameters import POINTS_PER_MM
from coscribe_exporters.template import Template


class Area(NamedTuple):
    """In points, from the top left corner of the paper."""

    left: float
    top: float
    width: float
    height: float


_WINDOWS = {"right": (110, 49, 80, 30), "left": (25, 53, 75, 30)}
"""In millimetres: what stays in sight wherever the folded sheet slides in the envelope."""
_FOLDABLE_MM = (205, 220)


def window_of(template: Template) -> Area:
    """Paper that does not fold into a DL envelope has the recipient on half of its width."""
    left, top, width, height = (each * POINTS_PER_MM for each in _WINDOWS[template.letter.window])
    paper, margins = template.page.size[0], template.margins
    if not _FOLDABLE_MM[0] < paper / POINTS_PER_MM < _FOLDABLE_MM[1]:
        width = (paper - (margins.left + margins.right) * POINTS_PER_MM) / 2
        left = margins.left * POINTS_PER_MM + width * (template.letter.window == "right")
    return Area(*(round(each, 1) for each in (left, top, width, height)))


def closing_indent(template: Template) -> float:
    """The date and the signature line up with the recipient, as far as the margins allow."""
    if template.letter.window == "left":
        return 0
    start, end = (each * POINTS_PER_MM for each in (template.margins.left, template.margins.right))
    text_width = template.page.size[0] - start - end
    return round(min(max(0, window_of(template).left - start), text_width * 0.6), 1)
