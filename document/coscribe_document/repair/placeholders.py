"""The names that editors write in brackets in place of a node that they cannot write."""

import re

from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node

_FROM_OTHER_EDITORS = (
    "details",
    "detailsContent",
    "detailsSummary",
    "iframe",
    "mention",
    "video",
    "youtube",
)
NAMES = (SCHEMA.node_types - {"doc", "text"}) | set(_FROM_OTHER_EDITORS)
NAME = "|".join(sorted(NAMES))
IN_TEXT = re.compile(rf"\[({NAME})\]")


def is_ordinary_word(name: str) -> bool:
    """People write "[table]" in a sentence. Such a name counts only alone in its paragraph."""
    return name.islower()


def block_placeholder(block: Node) -> str | None:
    """The name of the node that this paragraph stands for."""
    if block.type != "paragraph" or len(block.content) != 1 or block.content[0].marks:
        return None
    found = IN_TEXT.fullmatch(block.content[0].text)
    return found[1] if found else None
