import pytest

from coscribe_document.readers import read_file
from coscribe_exporters.export import export
from tests.builders import doc
from tests.exporters.documents import EVERY_NODE, IMAGES, numbered
from tests.office_files import converted, pdf, shown

LONG = "the council met on a rainy evening and went through the whole of the budget line by line"


def test_paragraphs_are_joined_across_pages_without_what_each_page_repeats():
    def page(number, body):
        return shown(72, 40, f"Minutes, sheet {number}") + body + shown(290, 810, f"- {number} -")

    first = shown(72, 120, "Minutes", 20) + shown(72, 160, "Budget", 14)
    first += shown(72, 700, f"{LONG} in its delibe-") + shown(72, 712, f"ration {LONG} and")
    second = shown(72, 100, "then it rose.") + shown(72, 130, "•") + shown(90, 130, "One")
    second += shown(90, 142, "1.") + shown(108, 142, "Two")
    assert converted("a.pdf", pdf(page(1, first), page(2, second))) == (
        f"# Minutes\n\n## Budget\n\n{LONG} in its deliberation {LONG} and then it rose.\n\n"
        "- One\n  1. Two\n",
        {"left_out_headers": 2},
    )


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns_are_read_one_after_the_other(row_by_row):
    lines = [
        (x, 150 + 12 * row, f"{side} {row} of the column goes on and on for a while")
        for x, side in ((72, "left"), (310, "right"))
        for row in range(5)
    ]
    drawn = sorted(lines, key=lambda each: each[1]) if row_by_row else lines
    page = shown(200, 110, "A title over both columns", 18) + "".join(shown(*x) for x in drawn)
    text = " ".join(each[2] for each in lines)
    assert converted("a.pdf", pdf(page))[0] == f"# A title over both columns\n\n{text}\n"


def test_a_note_at_the_foot_of_one_column_leaves_the_other_alone():
    words = "the column goes on and on for quite a while"
    left, right = ("".join(shown(x, 150 + 12 * y, words) for y in range(4)) for x in (72, 310))
    page = left + shown(266, 182, "1", 6) + shown(72, 210, "1 A note.", 8)
    page += right + shown(310, 198, words) + shown(310, 210, "to its end.")
    markdown = converted("a.pdf", pdf(page))[0]
    assert markdown.endswith(f"{words} to its end.\n\n[^1]: A note.\n")
    assert f"while[^1] {words}" in markdown


@pytest.mark.parametrize("is_ruled", [False, True])
def test_a_table_and_a_footnote_are_found_by_their_look(is_ruled):
    page = shown(72, 110, "Costs") + shown(98, 106, "1", 6) + shown(72, 130, LONG)
    for row, (left, right) in enumerate([("Lot", "Sum"), ("Roof", "12"), ("Door", "3")]):
        page += shown(80, 165 + 20 * row, left) + shown(200, 165 + 20 * row, right)
        page += f"72 {672 - 20 * row} 120 20 re 192 {672 - 20 * row} 120 20 re S\n" * is_ruled
    page += shown(72, 720, "1 Before tax.", 8)
    assert converted("a.pdf", pdf(page))[0] == (
        f"Costs[^1]\n\n{LONG}\n\n| Lot  | Sum |\n| ---- | --- |\n| Roof | 12  |\n| Door | 3   |\n\n"
        "[^1]: Before tax.\n"
    )


def test_our_own_pdf_is_read_by_its_tags():
    data = export(EVERY_NODE, "pdf", images=IMAGES).data
    markdown, notices = converted("a.pdf", data)
    for part in (
        "[TOC]\n\n# Words\n\n**bold**, *italic*, ~~strike~~",
        "m<sup>2</sup>. [A link](https://example.org/a?b=1&c=2), [one to the tables](#tables)",
        "   - Nested bullet\n",
        "- [x] Done task\n",
        "def check(n):\n    return",
        '<td rowspan="2">Tall</td>',
        'alt="A gradient" width="300"',
        "###### Sixth level",
        "[^1]: The first footnote.[^2]",
    ):
        assert part in markdown
    assert "Page 1" not in markdown
    assert notices.keys() == {"left_out_headers", "plain_formulas"}
    assert len(read_file("a.pdf", data).images) == 3


def test_dots_before_a_number_are_a_table_of_contents_only_if_they_name_what_follows():
    page = shown(72, 120, "1 Costs ........ 1") + shown(72, 160, "1 Costs", 14)
    page += shown(72, 190, LONG) + shown(72, 220, "Meal ........ 12")
    page += shown(72, 232, "Room ........ 80")
    assert converted("a.pdf", pdf(page))[0] == (
        f"[TOC]\n\n# 1 Costs\n\n{LONG}\n\nMeal ........ 12\\\nRoom ........ 80\n"
    )


def test_a_label_that_no_list_can_say_is_kept_as_text():
    assert converted("a.pdf", pdf(shown(72, 120, "n° 12 of the lane")))[0] == "n° 12 of the lane\n"
    css = '@counter-style a { system: extends decimal; prefix: "Article " } ol { list-style: a }'
    tagged = export(doc(numbered("Scope", "Term")), "pdf", overrides={"stylesheet": css}).data
    assert converted("a.pdf", tagged)[0] == "Article 1. Scope\n\nArticle 2. Term\n"
