"""The names that people give to projects, folders and templates."""

from unicodedata import category

from coscribe.errors import WrongCall

_LONGEST = 100


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= _LONGEST or any(map(_is_control, name)):
        raise WrongCall("bad_name", "A name has 1 to 100 characters, and no control character.")
    return name


def tidy_name(name: str) -> str:
    """Makes a valid name from one that nobody typed, such as a file's."""
    shown = "".join(" " if _is_control(character) else character for character in name)
    return " ".join(shown.split())[:_LONGEST].strip() or "_"


def _is_control(character: str) -> bool:
    return category(character) in ("Cc", "Cs")
