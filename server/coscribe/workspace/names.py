"""The names that people give to projects and templates."""

from unicodedata import category

from coscribe.errors import WrongCall


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= 100 or any(category(each) in ("Cc", "Cs") for each in name):
        raise WrongCall("A name has 1 to 100 characters, and no control character.")
    return name
