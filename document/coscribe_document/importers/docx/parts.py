"""A part of a DOCX file, with its tracked changes accepted, and the parts that it refers to."""

import posixpath
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from coscribe_document.importers.docx.styles import is_on
from coscribe_document.importers.markup import Package, child

_REMOVED = ("del", "moveFrom")
_TRACKED = ("ins", "del", "moveTo")


class Part:
    def __init__(self, package: Package, path: str) -> None:
        self.package, self.root = package, package.xml(path)
        self._folder, name = posixpath.split(path)
        listed = package.xml(posixpath.join(self._folder, "_rels", f"{name}.rels"))
        self._relationships = {each.get("Id", ""): each for each in listed}

    def address(self, identifier: str) -> str:
        found = self._relationships.get(identifier)
        return "" if found is None else found.get("Target", "")

    def file(self, identifier: str) -> bytes:
        return self.package.part(self._path(identifier))

    def paths(self, kind: str) -> list[str]:
        return [
            self._path(identifier)
            for identifier, each in self._relationships.items()
            if each.get("Type", "").endswith(f"/{kind}")
        ]

    def related(self, kind: str) -> "Part":
        """An empty part if there is none."""
        return Part(self.package, next(iter(self.paths(kind)), "none"))

    def _path(self, identifier: str) -> str:
        target = unquote(self.address(identifier)).replace("\\", "/")
        return posixpath.normpath(posixpath.join(self._folder, target)).lstrip("/")


def accept_changes(root: Element) -> int:
    """Return how many there were. A deleted paragraph mark stays, for the reader to join at."""
    count = sum(1 for tag in _TRACKED for each in root.iter(tag) if len(each))
    for parent in root.iter():
        if any(map(_is_removed, parent)):
            parent[:] = [each for each in parent if not _is_removed(each)]
    return count


def remove_hidden(root: Element) -> int:
    """Removes hidden rows and hidden parts of formulas, and returns how many there were."""
    count = 0
    for table in root.iter("tbl"):
        for row in table.findall("tr"):
            if is_on(child(row, "trPr", "hidden")):
                table.remove(row)
                count += 1
    for formula in root.iter("oMath"):
        hidden = [run for run in formula.iter("r") if any(map(is_on, run.findall("rPr/vanish")))]
        for run in hidden:
            run.clear()
        count += bool(hidden)
    return count


def keep_one_choice(root: Element) -> None:
    """Word writes a text box twice, the second time for its own older versions."""
    for each in root.iter("AlternateContent"):
        choice = child(each, "Choice")
        is_known = any(inner.tag in ("drawing", "t", "oMath") for inner in choice.iter())
        each[:] = list(choice if is_known else child(each, "Fallback"))


def _is_removed(element: Element) -> bool:
    if element.tag == "tr":
        return child(element, "trPr").find("del") is not None
    if element.tag == "tc":
        return child(element, "tcPr").find("cellDel") is not None
    return element.tag in _REMOVED and len(element) > 0
