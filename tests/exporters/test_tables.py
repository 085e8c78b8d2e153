from io import BytesIO

import docx
import pytest

from coscribe_exporters.export import export
from tests.builders import doc, h, marked, n, p
from tests.exporters.documents import cell, header, note, row
from tests.exporters.files import PRINTED, find, page_texts, printed

TEXT_WIDTH = 9071
CENTIMETRE = 567


def column_widths(*rows):
    word = export(doc(n("table", *rows)), "docx").data
    return [int(each) for each in find(word, "word/document.xml", "//w:gridCol/@w:w")]


def test_the_header_repeats_on_every_page_even_with_a_footnote():
    heading = row(n("tableHeader", p("Amount", note("1"))))
    table = n("table", heading, *(row(f"line {each}") for each in range(90)))
    tree = doc(table, p(note("1")), n("footnoteDefinition", "In euros"))
    pdf, word, odt = (export(tree, each).data for each in PRINTED)
    assert [text.count("Amount") for text in page_texts(pdf)] == [1, 1, 1]
    assert find(word, "word/document.xml", "string(//w:tr[.//w:tblHeader])") == "Amount"
    assert len(find(odt, "content.xml", "//table:table-header-rows/table:table-row")) == 1


def test_a_heading_in_a_header_can_still_be_linked_to():
    table = n("table", row(n("tableHeader", h(2, "Costs"))), *[row("line")] * 90)
    assert "See" in printed(doc(table, p(marked("See", "link", href="#costs"))), "pdf")[0]


def test_merged_cells_cover_their_places_and_short_rows_are_filled():
    tree = doc(
        n("table", row(cell("tall", rowspan=2), "b", "c"), row(cell("wide", colspan=2)), row("d"))
    )
    (table,) = docx.Document(BytesIO(export(tree, "docx").data)).tables
    assert [[each.text for each in line.cells] for line in table.rows] == [
        ["tall", "b", "c"],
        ["tall", "wide", "wide"],
        ["d", "", ""],
    ]
    odt = export(tree, "odt").data
    assert [len(line) for line in find(odt, "content.xml", "//table:table-row")] == [3, 3, 3]
    assert len(find(odt, "content.xml", "//table:covered-table-cell")) == 2
    assert find(odt, "content.xml", "string(//*[@table:number-rows-spanned=2])") == "tall"


def test_spans_stop_at_the_edge_of_the_table():
    assert len(column_widths(row(cell("a", colspan=1000, rowspan=60000), "b"), row("c"))) == 2


def test_columns_share_the_width_by_their_content():
    widths = column_widths(header("#", "Description", "Cost"), row("1", "a long text " * 30, "900"))
    assert min(widths) >= CENTIMETRE
    assert widths[1] > 0.7 * TEXT_WIDTH
    assert TEXT_WIDTH - 10 <= sum(widths) <= TEXT_WIDTH


def test_one_endless_word_leaves_room_for_the_text_beside_it():
    assert column_widths(row("x" * 90, "some words " * 20))[1] >= TEXT_WIDTH // 4 - 1


def test_widths_set_in_the_editor_are_kept():
    assert column_widths(row(cell("a", colwidth=[100]), "b"))[0] == 100 * 15


@pytest.mark.parametrize("format", PRINTED)
def test_a_table_with_too_many_columns_keeps_its_text(format):
    text, codes = printed(doc(n("table", row(*(f"c{each}" for each in range(80))))), format)
    assert " | ".join(f"c{each}" for each in range(80)) in text
    assert codes == ["table_as_text"]


def test_word_gets_a_paragraph_between_tables_and_at_the_end_of_a_cell():
    inner = n("table", row("inner"))
    word = export(doc(inner, n("table", row(cell(inner), cell()))), "docx").data
    assert find(word, "word/document.xml", "//w:tbl[not(following-sibling::*[1][self::w:p])]") == []
    assert find(word, "word/document.xml", "//w:tc[not(w:p)]") == []
