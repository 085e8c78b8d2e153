"""How Word frames a picture, in DrawingML and in the older VML."""

import re
from xml.etree.ElementTree import Element

from coscribe_document.importers.framing import Crop, Framing
from coscribe_document.importers.markup import child, descendant, integer, points

_EMUS_PER_POINT = 12_700
_NUMBER = re.compile(r"\s*(-?\d{0,12}\.?\d{1,20})(%|fd?|)\s*")
_UNITS = {"%": 100, "f": 65_536, "fd": 65_536}
"""What each suffix divides by."""


def is_hidden(drawing: Element) -> bool:
    """Tells whether the whole drawing is marked as not shown."""
    is_marked = _is_true(descendant(drawing, "docPr").get("hidden"))
    return is_marked or _style(descendant(drawing, "shape")).get("visibility") == "hidden"


def size_of(drawing: Element) -> tuple[float, float]:
    """Returns its width and its height in points before it is turned, or 0 for what is not said."""
    extent = descendant(drawing, "extent")
    style = _style(descendant(drawing, "shape"))
    return (
        integer(extent.get("cx")) / _EMUS_PER_POINT or points(style.get("width")),
        integer(extent.get("cy")) / _EMUS_PER_POINT or points(style.get("height")),
    )


def framing_of(picture: Element, drawing: Element) -> Framing:
    """`picture` is a `pic` or an `imagedata` inside the drawing."""
    if picture.tag == "imagedata":
        return _old_framing(picture, drawing)
    kept = descendant(picture, "srcRect")
    turn = child(picture, "spPr", "xfrm")
    return Framing(
        Crop(*(_number(kept.get(side), 100_000) for side in "ltrb")),
        is_oval=child(picture, "spPr", "prstGeom").get("prst") == "ellipse",
        flips_across=_is_true(turn.get("flipH")),
        flips_down=_is_true(turn.get("flipV")),
        degrees=_number(turn.get("rot"), 60_000),
    )


def _old_framing(picture: Element, drawing: Element) -> Framing:
    shape = next(each for each in drawing.iter() if picture in each)
    style = _style(shape)
    return Framing(
        Crop(*(_number(picture.get(f"crop{side}")) for side in Crop._fields)),
        is_oval=shape.tag == "oval",
        flips_across="x" in style.get("flip", ""),
        flips_down="y" in style.get("flip", ""),
        degrees=_number(style.get("rotation")),
    )


def _style(shape: Element) -> dict[str, str]:
    declarations = (each.partition(":") for each in shape.get("style", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in declarations}


def _number(spelled: str | None, unit: int = 1) -> float:
    """A number with no suffix is divided by `unit`. What is no number counts as 0."""
    found = _NUMBER.fullmatch(spelled or "")
    return float(found[1]) / _UNITS.get(found[2], unit) if found else 0


def _is_true(spelled: str | None) -> bool:
    return spelled in ("1", "true")
