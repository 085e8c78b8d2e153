"""How OpenDocument frames a picture."""

import math
import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from coscribe_document.importers.framing import Crop, Framing, natural_size
from coscribe_document.importers.markup import points

_CLIP = re.compile(r"\s*rect\((.*)\)\s*")
_ROTATION = re.compile(r"rotate\s*\(\s*(-?\d{0,9}\.?\d{1,30})\s*\)")
"""In radians, counterclockwise."""


def framing_of(frame: Element, properties: Mapping[str, str], file: bytes) -> Framing:
    """`properties` are the graphic properties of the frame's style, and `file` is its picture."""
    mirror = properties.get("mirror", "").split()
    rotation = _ROTATION.search(frame.get("transform", ""))
    return Framing(
        _crop(properties.get("clip", ""), file),
        flips_across="horizontal" in mirror,
        flips_down="vertical" in mirror,
        degrees=-round(math.degrees(float(rotation[1])), 2) if rotation else 0,
    )


def _crop(clip: str, file: bytes) -> Crop:
    """A clip gives lengths of the picture at its natural size, clockwise from the top."""
    found = _CLIP.fullmatch(clip)
    lengths = [points(each) for each in found[1].replace(",", " ").split()] if found else []
    if len(lengths) != 4 or max(lengths) <= 0:
        return Crop()
    top, right, bottom, left = lengths
    # One of unknown size is no bitmap, and any crop leaves it out.
    width, height = natural_size(file) or (1, 1)
    return Crop(left / width, top / height, right / width, bottom / height)
