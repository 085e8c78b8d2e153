"""Finding the footnotes of a web page, as converters and word processors write them."""

import re
from xml.etree.ElementTree import Element

_CALL = re.compile(
    r"doc-noteref|(?<!#)footnote-ref|#(user-content-)?(fn[:-]?\d|fn[:-]|_ftn\d|_edn\d|ftnt\d"
    r"|sd(foot|end)note\d+sym|cite_note-|(foot|end)note-\d)"
)
_BACK = re.compile(
    r"doc-backlink|footnote-back|#(user-content-)?(fnref|_ftnref|_ednref|ftnt_ref"
    r"|sd(foot|end)note\d+anc|cite_ref-|(foot|end)note-ref-)"
)


def notes_by_call(root: Element) -> dict[Element, Element]:
    """The element that holds the note, for each link that calls one."""
    calls = [each for each in root.iter("a") if _CALL.search(_about(each))]
    if not calls:
        return {}
    parents = {inner: outer for outer in root.iter() for inner in outer}
    named = {f"#{each.get(key)}": each for each in root.iter() for key in ("id", "name")}
    found = {}
    for call in calls:
        note = named.get(call.get("href", ""))
        while note is not None and note.tag not in ("li", "p", "div", "aside"):
            note = parents.get(note)
        if note is not None:
            outer = parents[note]
            is_wrapped = re.match("ftn|edn|sd(foot|end)", outer.get("id", ""))
            # Google Docs gives each note a bare `div`.
            is_first = outer.tag == "div" and outer[0] is note
            is_alone = is_first and call.get("href", "").startswith("#ftnt")
            found[call] = outer if is_wrapped or is_alone else note
    # A note that holds its own call would never be reached.
    return {call: note for call, note in found.items() if not _holds(note, call, parents)}


def leads_back(link: Element) -> bool:
    return bool(_BACK.search(_about(link)))


def _about(link: Element) -> str:
    return " ".join(link.get(key, "") for key in ("role", "class", "href"))


def _holds(outer: Element, inner: Element, parents: dict[Element, Element]) -> bool:
    while inner is not outer and inner in parents:
        inner = parents[inner]
    return inner is outer
