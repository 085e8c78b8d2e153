"""Pictures that a web page crops by showing them through a smaller box, as Google Docs does.

A reader opens no other file. So the crop of a picture that lies beside the page travels in its
address, as a media fragment, until the caller brings the file to `with_crops_applied`.
"""

import re
from collections.abc import Mapping

from coscribe_document.importers.draft import Draft
from coscribe_document.importers.framing import Crop, Framing
from coscribe_document.importers.markup import points
from coscribe_document.readers import Imported
from coscribe_document.tree import Node

_PERCENT = r"(\d{1,3}\.\d{3})"
_FRAGMENT = re.compile(rf"#xywh=percent:{_PERCENT},{_PERCENT},{_PERCENT},{_PERCENT}$")
_SLACK = 0.5
"""In points. A box and its picture differ by that much through rounding alone."""


def crop_of(picture: Mapping[str, str], box: Mapping[str, str]) -> Crop:
    """Takes the style of an `img`, and that of the element around it."""
    width = points(picture.get("width"))
    height = points(picture.get("height"))
    if box.get("overflow") != "hidden" or min(width, height) <= 0:
        return Crop()
    left = -points(picture.get("margin-left"))
    top = -points(picture.get("margin-top"))
    right = width - left - (points(box.get("width")) or width)
    bottom = height - top - (points(box.get("height")) or height)
    cuts = ((left, width), (top, height), (right, width), (bottom, height))
    return Crop(*(min(cut / whole, 1) if cut > _SLACK else 0 for cut, whole in cuts))


def address_with(src: str, crop: Crop) -> str:
    """Returns the address of that part of the picture."""
    if crop == Crop():
        return src
    part = (crop.left, crop.top, 1 - crop.left - crop.right, 1 - crop.top - crop.bottom)
    return f"{src}#xywh=percent:" + ",".join(f"{100 * max(each, 0):.3f}" for each in part)


def awaiting_crop(file: Imported) -> list[str]:
    """Lists the `src` of each picture that must be cropped before it is shown."""
    if file.source is not None:  # In Markdown, an address stays as its author wrote it.
        return []
    images = (each for each in file.tree.walk() if each.type == "image")
    return [each.attrs["src"] for each in images if _FRAGMENT.search(each.attrs["src"])]


def with_crops_applied(file: Imported, found: Mapping[str, bytes]) -> Imported:
    """Takes the files of `awaiting_crop` by `src`. The document then holds their parts itself."""
    if not found:
        return file
    draft = Draft("The page")

    def replaced(node: Node) -> list[Node]:
        src = node.attrs.get("src", "")
        if src not in found:
            inside = [each for child in node.content for each in replaced(child)]
            return [node.with_content(inside) if node.content else node]
        parts = draft.image(found[src], "", 0, Framing(_crop_in(src)))
        return [node.with_attrs(src=part.attrs["src"]) for part in parts]

    (tree,) = replaced(file.tree)
    cropped = draft.pictures_of(tree)
    return file._replace(
        tree=tree, notices=file.notices + draft.notices(), images={**file.images, **cropped}
    )


def _crop_in(src: str) -> Crop:
    found = _FRAGMENT.search(src)
    assert found
    left, top, width, height = (float(each) / 100 for each in found.groups())
    return Crop(left, top, 1 - left - width, 1 - top - height)
