"""What a style's name says of its paragraphs or its text, in Word, LibreOffice and pandoc."""

import re

_HEADING = re.compile(
    r"(?:heading|titre|überschrift|título|titulo|titolo|kop|encabezado|nagłówek|rubrik|заголовок)"
    r" ?(\d\d?)"
)
_ROLES = {
    "title": "title|titre|titel|titre principal|cover title",
    "quote": "quote|intense quote|block text|quotations?|block ?quote|citation( intense)?|zitat",
    "code": "source code|preformatted text|html preformatted|code( block)?|texte préformaté"
    "|préformaté html|macro",
    "caption": "caption|légende",
    "figure": "figure",
    "cell": "table contents",
    "header_cell": "table heading",
    "rule": "horizontal line",
    "contents_title": "toc heading|contents heading|en-tête de table des matières",
    "address": "envelope return|sender",
    "subtitle": "subtitle|sous-titre|cover subtitle|image caption|table caption",
}
_CODE_SPAN = re.compile(
    "verbatim char|source text|html (code|typewriter|keyboard)|(inline )?code|teletype|\\w+tok"
)
_OWN_BOOKMARK = re.compile(r"_Heading\d+")
STYLED = frozenset({"title", "quote", "code", "caption", "header_cell", "subtitle", "callout"})
"""The roles whose style's bold and italics are a look, and no emphasis."""


def role_of(style: str) -> str:
    """A callout's role is `callout KIND`, and a heading's is `heading LEVEL`."""
    style = style.lower().strip()
    if found := _HEADING.fullmatch(style):
        return f"heading {found[1]}"
    if re.fullmatch("callout (note|tip|important|warning|caution)", style):
        return style
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, style)), "")


def level_of(role: str) -> int:
    """0 for what is no heading."""
    return int(role[8:]) if role.startswith("heading ") else int(role == "title")


def has_own_look(role: str) -> bool:
    return role.partition(" ")[0] in STYLED or 1 <= level_of(role) <= 6


def is_code_span(style: str) -> bool:
    return bool(_CODE_SPAN.fullmatch(style.lower()))


def is_numbered_by_template(bookmark: str) -> bool:
    """Our own exports mark headings so. Their numbers were never part of the text."""
    return bool(_OWN_BOOKMARK.fullmatch(bookmark))


def only_hidden(switches: dict[str, bool]) -> dict[str, bool]:
    """Returns what is kept of a style whose marks the template replaces: whether it hides."""
    return {name: is_on for name, is_on in switches.items() if name == "hidden"}
