"""The fields that a template prints, and what each is called."""

import re
from typing import Literal, NamedTuple

from coscribe_exporters.template import Template

Place = Literal["title", "cover", "sheet", "letter", "signature", "margin"]

IN_BRACES = re.compile(r"\{([\w-]+)\}")
PAGE_FIELDS = ("page", "pages", "page_of_pages")
WITH_LINES = ("sender", "recipient", "signature")
_LANGUAGES = ("en", "fr")
_LABELS = {
    "title": ("Title", "Titre"),
    "subtitle": ("Subtitle", "Sous-titre"),
    "author": ("Author", "Auteur"),
    "organisation": ("Organisation", "Organisme"),
    "date": ("Date", "Date"),
    "time": ("Time", "Heure"),
    "place": ("Place", "Lieu"),
    "present": ("Present", "Présents"),
    "absent": ("Absent", "Absents"),
    "excused": ("Apologies", "Excusés"),
    "chair": ("Chair", "Présidence"),
    "secretary": ("Secretary", "Secrétaire"),
    "reference": ("Reference", "Référence"),
    "version": ("Version", "Version"),
    "status": ("Status", "Statut"),
    "sender": ("Sender", "Expéditeur"),
    "recipient": ("Recipient", "Destinataire"),
    "subject": ("Subject", "Objet"),
    "signature": ("Signature", "Signature"),
}


class Field(NamedTuple):
    key: str
    label: str
    place: Place
    lines: bool
    """It keeps its line breaks, as an address does."""


def fields_of(template: Template, language: str) -> list[Field]:
    """In reading order, each once. A letter has no title, cover or header sheet."""
    places: dict[Place, tuple[str, ...]]
    if template.form == "letter":
        places = {
            "letter": ("sender", "recipient", "place", "date", "subject"),
            "signature": ("signature",),
        }
    else:
        keys = ("title", "subtitle", "organisation", "author", "date")
        on_sheet = tuple(key for key in template.sheet.fields if key != "title")
        opening = tuple(key for key in keys if key not in on_sheet)
        places = {"cover" if template.cover.show else "title": opening, "sheet": on_sheet}
    running = (text for line in (template.header, template.footer) for _, text in line)
    named = (key for text in running for key in IN_BRACES.findall(text))
    places["margin"] = tuple(key for key in named if key not in PAGE_FIELDS)
    found: dict[str, Field] = {}
    for place, keys_there in places.items():
        for key in keys_there:
            found.setdefault(key, Field(key, label_of(key, language), place, key in WITH_LINES))
    return list(found.values())


def label_of(key: str, language: str) -> str:
    """A field of the person's own is labelled by its name."""
    if key in _LABELS:
        return _LABELS[key][_LANGUAGES.index(language) if language in _LANGUAGES else 0]
    return key[:1].upper() + key[1:].replace("_", " ")
