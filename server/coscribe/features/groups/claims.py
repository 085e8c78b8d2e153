"""Reading a person's groups from what an OpenID provider says of them."""

import logging
from collections.abc import Mapping
from unicodedata import normalize

from coscribe_document.tree import whole_characters

LONGEST = 500

logger = logging.getLogger(__name__)


def find(claims: Mapping[str, object], name: str) -> object:
    """Returns the claim's value, or None.

    A dot leads into an object, as in `realm_access.roles`, unless it is part of a name, as in
    `https://example.org/groups`.
    """
    if name in claims:
        return claims[name]
    for key, inner in claims.items():
        if name.startswith(f"{key}.") and isinstance(inner, Mapping):
            return find(inner, name.removeprefix(f"{key}."))
    return None


def names_in(value: object) -> set[str]:
    """Lists the groups that a claim names: the items of a list, the keys of an object, or one text.

    A text is never split, since a name may hold a comma, a space or a slash.
    """
    if value is None:
        return set()
    items = value if isinstance(value, list | Mapping) else [value]
    names = [tidy(str(item)) for item in items if type(item) in (str, int)]
    usable = [name for name in names if len(name) <= LONGEST]
    if len(usable) < len(items):
        logger.warning("The claim of groups holds items that are no names. They are ignored.")
    return set(usable) - {""}


def tidy(name: str) -> str:
    """Spells a provider's name for a group as it is stored and compared."""
    return normalize("NFC", whole_characters(name).replace("\0", "\ufffd")).strip()
