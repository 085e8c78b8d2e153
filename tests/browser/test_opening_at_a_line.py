"""A citation opens its document at the very line or row."""

from urllib.parse import quote

from playwright.sync_api import expect

from coscribe.features.search.places import quote_of_line
from coscribe_document.digest import digest
from coscribe_document.markdown import read_markdown

LONG = "Repair of the roof and of its gutters. " * 6
WORKS = f"""We must call Paul today.

- [x] call Paul

| Job | May | June |
|-|-|-|
| Old door | 12 | |
| door | | 12 |
| door | **12** | |
| {LONG} | 1 | 2 |
| {LONG} | 1 | 3 |
"""


def test_each_line_of_a_passage_lights_itself_and_no_line_like_it(window_of, author):
    document = author.create(WORKS)
    window = window_of(author, document)
    lines = [
        line
        for blocks in digest(read_markdown(WORKS).tree).pieces
        for line in blocks.text.split("\n")
    ]
    places = window.text.locator(":scope > p, li, tr")
    for number in (1, 4, 5, 7):
        window.page.goto(f"/d/{document}?at={quote(quote_of_line(lines[number]), safe='')}")
        expect(places.nth(number).locator(".found").first).to_be_in_viewport()
        expect(places.filter(has=window.page.locator(".found"))).to_have_count(1)
