"""The names that people give to documents, projects, folders and templates."""

import re
from unicodedata import category, normalize

from coscribe.errors import WrongCall
from coscribe_document.front_matter import MAX_TITLE_CHARACTERS

_LONGEST = 100
_NOTION_ID = re.compile(r" [0-9a-f]{32}$")


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= _LONGEST or any(map(_is_control, name)):
        raise WrongCall("bad_name", "A name has 1 to 100 characters, and no control character.")
    return name


def tidy_name(name: str) -> str:
    """Makes a valid name from one that nobody typed, such as a file's."""
    shown = "".join(" " if _is_control(character) else character for character in name)
    return " ".join(shown.split())[:_LONGEST].strip() or "_"


def checked_title(title: str) -> str:
    title = " ".join(normalize("NFC", title).split())
    if not 0 < len(title) <= MAX_TITLE_CHARACTERS or any(map(_is_control, title)):
        raise WrongCall(
            "bad_title",
            "A title has 1 to {most} characters, and no control character.",
            most=MAX_TITLE_CHARACTERS,
        )
    return title


def title_of_file(stem: str) -> str | None:
    """Makes a title from a file's name without its suffix, or returns None if nothing is left.

    The id that Notion adds to the name of each page that it exports is left out.
    """
    shown = "".join(" " if _is_control(character) else character for character in stem)
    return " ".join(normalize("NFC", _NOTION_ID.sub("", shown)).split()) or None


def _is_control(character: str) -> bool:
    return category(character) in ("Cc", "Cs")
