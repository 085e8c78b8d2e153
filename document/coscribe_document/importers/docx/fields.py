"""Word's fields, which may nest and run over many paragraphs."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from xml.etree.ElementTree import Element

from coscribe_document.tree import Mark

_ARGUMENT = re.compile(r'"([^"]*)"|(\S+)')


@dataclass
class Field:
    """What holds inside it, whether that comes from it or from a field around it."""

    is_silent: bool = False
    """Its result is not to be read, as something else stands for it."""
    link: Mark | None = None
    code: list[str] = field(default_factory=list)
    in_code: bool = False


def paired(root: Element) -> set[Element]:
    """The marks of the fields that end. One that does not would swallow the document."""
    found: set[Element] = set()
    opened: list[list[Element]] = []
    for each in root.iter("fldChar"):
        kind = each.get("fldCharType")
        if kind == "begin":
            opened.append([])
        if opened:
            opened[-1].append(each)
            if kind == "end":
                found.update(opened.pop())
    return found


def arguments(code: str) -> list[str]:
    """The field's name, in capitals, and at least one more."""
    name, *rest = [quoted or bare for quoted, bare in _ARGUMENT.findall(code)] or [""]
    return [name.upper(), *(rest or [""])]


def address(words: list[str]) -> str:
    """Where a field leads, if anywhere."""
    name, first, *_ = words
    if name == "REF" and "\\h" in words:
        return f"#{first}"
    if name != "HYPERLINK":
        return ""
    pairs = list(pairwise(words))
    url = next((b for a, b in pairs if b[:1] != "\\" and a not in ("\\l", "\\o", "\\t")), "")
    return url + next((f"#{b}" for a, b in pairs if a == "\\l"), "")
