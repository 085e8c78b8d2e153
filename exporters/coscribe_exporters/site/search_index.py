"""The words of a whole site, for the search that runs in the visitor's browser."""

import json
from collections.abc import Mapping, Sequence

from coscribe_exporters.site.body import Section
from coscribe_exporters.site.plan import Plan

MOST_CHARACTERS = 5_000_000


def search_index(plan: Plan, sections: Mapping[str, Sequence[Section]]) -> str:
    """Returns the index as a script, since a page that is opened as a file can fetch no JSON.

    `sections` is by document id. Past the limit, the longest pages are searched only in part.
    """
    longest = _fair_share([sum(map(_length, of_page)) for of_page in sections.values()])
    pages = [
        {
            "href": plan.href(page),
            "title": page.title,
            "sections": _cut(sections.get(page.document_id, ()), longest),
        }
        for page in plan.pages
    ]
    return f"self.searchIndex={json.dumps(pages, ensure_ascii=False, separators=(',', ':'))}\n"


def _length(section: Section) -> int:
    return sum(map(len, section))


def _fair_share(lengths: list[int]) -> int:
    """Returns the most that each page may give, so that all of them keep to the limit."""
    left = MOST_CHARACTERS
    for done, length in enumerate(sorted(lengths)):
        share = left // (len(lengths) - done)
        if length > share:
            return share
        left -= length
    return MOST_CHARACTERS


def _cut(sections: Sequence[Section], room: int) -> list[Section]:
    kept = []
    for section in sections:
        for_text = room - len(section.anchor) - len(section.heading)
        if for_text < 0:
            break
        kept.append(section._replace(text=section.text[:for_text]))
        room -= _length(section)
    return kept
