"""A document's language, and the words that an export adds to it."""

import re
from itertools import islice

from coscribe_document.tree import Node
from coscribe_exporters.notices import Notices, excerpt
from coscribe_exporters.parameters import LANGUAGE_TAG

_LABELS = {
    "en": {
        "note": "Note",
        "tip": "Tip",
        "important": "Important",
        "warning": "Warning",
        "caution": "Caution",
        "contents": "Contents",
        "page_of_pages": "Page {page} of {pages}",
        "image": "[Image: {}]",
        "undescribed": "Image with no description",
        "untitled": "Untitled",
    },
    "fr": {
        "note": "Remarque",
        "tip": "Conseil",
        "important": "Important",
        "warning": "Avertissement",
        "caution": "Attention",
        "contents": "Table des matières",
        "page_of_pages": "Page {page} sur {pages}",
        "image": "[Image\u00a0: {}]",
        "undescribed": "Image sans description",
        "untitled": "Sans titre",
    },
}
_FRENCH = re.compile(
    r"\b(?:le|la|les|des|du|de|un|une|et|est|sont|pour|dans|que|qui|pas|sur|avec|aux?|ce|nous|vous"
    r"|je|il|merci|bonjour)\b|\b[ldjn]['’]\w|[éèêàçùœ]\w*"
)
_ENGLISH = re.compile(
    r"\b(?:the|of|and|to|is|are|in|for|that|with|this|it|be|not|you|we|at|by|from|was|will)\b"
)
_USUAL_REGION = {"en": "US", "fr": "FR"}


def labels_for(language: str) -> dict[str, str]:
    return _LABELS.get(language, _LABELS["en"])


def language_of(tree: Node, stated: str, notices: Notices) -> tuple[str, str]:
    """Language and region: as stated, else French or English by the text's commonest words."""
    if tag := LANGUAGE_TAG.fullmatch(stated):
        language, region = tag[1].lower(), (tag[2] or "").upper()
    else:
        if stated:
            notices.add(
                "bad_language",
                'The language "{language}" is not a tag such as fr or en-GB, and is ignored.',
                language=excerpt(stated),
            )
        language, region = _guess(tree), ""
    # Spelling checkers want a region.
    return language, region or _USUAL_REGION.get(language, "")


def _guess(tree: Node) -> str:
    prose = (each for each in tree.walk() if each.type in ("paragraph", "heading"))
    sample = " ".join(each.plain_text()[:500] for each in islice(prose, 100)).lower()
    return "fr" if len(_FRENCH.findall(sample)) > len(_ENGLISH.findall(sample)) else "en"
