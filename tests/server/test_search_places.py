"""Tasks in search, and the quotes by which a document opens at a line."""

import pytest

from coscribe.features.search.places import quote_of_line
from tests.stores import query


def test_a_box_is_stored_but_is_neither_searched_nor_shown_nor_quoted(server):
    seeker = server.person("Seeker")
    document = seeker.create("- [x] Call the roofer\n  - [x] before winter\n- [ ] Pay him\n")
    assert seeker.search("x") == []
    (result,) = seeker.search('"roofer before winter"')
    assert result["snippet"] == "Call the roofer before winter Pay him"
    assert (result["quote"], result["highlights"]) == ("roofer before winter", [[9, 29]])
    sql = "SELECT text FROM passage WHERE document_id = :id AND NOT whole"
    ((text,),) = query(server.data, sql, id=document)
    assert text == "[x] Call the roofer\n[x] before winter\n[ ] Pay him"


@pytest.mark.parametrize(
    ("line", "quote"),
    [
        ("[x] Call the roofer", "Call the roofer"),
        ("[ ] Pay", "Pay"),
        ("[x]\u00a0Typed", "[x] Typed"),
        ("word " * 50, " ".join(["word"] * 24)),
        ("Hall |  | 12 €", "Hall | | 12 €"),
        (f"{'a' * 300}z | 12", f"{'a' * 50}…{'a' * 49}z | 12"),
    ],
    ids=lambda value: value[:12],
)
def test_a_quote_is_short_and_has_every_cell_but_no_box(line, quote):
    assert quote_of_line(line) == quote


def test_the_quote_of_a_very_wide_row_stays_short():
    assert len(quote_of_line(" | ".join(["some words"] * 500))) < 500
