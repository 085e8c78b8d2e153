import pytest

from coscribe_document.errors import TooLarge
from tests.office_files import converted, odt


def read(*parts):
    return converted("a.odt", odt(*parts))


def table(cell="", row="", content="<text:p>x</text:p>"):
    return (
        f"<table:table><table:table-row {row}><table:table-cell {cell}>{content}</table:table-cell>"
        "<table:table-cell/></table:table-row></table:table>"
    )


def test_lists_continue_and_numbered_headings_keep_their_number():
    def listed(words, more=""):
        item = f"<text:list-item><text:p>{words}</text:p></text:list-item>"
        return f'<text:list text:style-name="L" {more}>{item}</text:list>'

    level = 'text:level="1" style:num-suffix="." style:num-format'
    first = f'<text:list-level-style-number {level}="1"/>'
    lists = f'<text:list-style style:name="L">{first}</text:list-style>'
    outline = f'<text:outline-style><text:outline-level-style {level}="I"/></text:outline-style>'
    link = '<text:p><text:a xlink:href="#1.Aims|outline">Up</text:a></text:p>'
    body = listed("a", 'xml:id="one"') + "<text:h>Budget</text:h>" + listed("b")
    body += "<text:h>Aims</text:h>" + listed("c", 'text:continue-list="one"') + link
    assert read(body, lists, outline) == (
        "1. a\n\n# I. Budget\n\n1. b\n\n# II. Aims\n\n2. c\n\n[Up](#ii-aims)\n",
        {},
    )


def test_comments_and_deletions_left_in_place_stay_out_of_the_text():
    body = (
        '<text:tracked-changes><text:changed-region text:id="c"><text:deletion/>'
        "</text:changed-region></text:tracked-changes>"
        '<text:p>Kept <text:change-start text:change-id="c"/>'
        'gone <text:change-end text:change-id="c"/><office:annotation><text:p>Why?</text:p>'
        '</office:annotation>words<text:s text:c="999999999"/>.</text:p>'
    )
    assert read(body) == ("Kept words .\n", {"accepted_changes": 1, "left_out_comments": 1})


def test_repeats_and_spans_cannot_blow_up():
    plain = "| x   |     |\n| --- | --- |\n"
    assert read(table('table:number-rows-spanned="999999999"'))[0] == plain
    assert read(table('table:number-columns-spanned="999999999"'))[0] == plain
    assert read(table(row='table:number-rows-repeated="2"'))[0] == plain + "| x   |     |\n"
    assert len(read(table(row='table:number-rows-repeated="1000000"', content=""))[0]) < 50
    with pytest.raises(TooLarge):
        read(table('table:number-columns-repeated="9999"', 'table:number-rows-repeated="9999"'))


@pytest.mark.parametrize("word", ["Article ", "Art. ", "Lot "])
def test_a_label_with_a_word_is_kept_as_text(word):
    level = f'text:level="1" style:num-prefix="{word}" style:num-format="1"'
    lists = (
        f'<text:list-style style:name="L"><text:list-level-style-number {level}/></text:list-style>'
    )
    item = "<text:list-item><text:p>Scope</text:p></text:list-item>"
    assert (
        read(f'<text:list text:style-name="L">{item}</text:list>', lists)[0] == f"{word}1 Scope\n"
    )


def test_a_heading_whose_number_was_turned_off_is_not_counted():
    level = '<text:outline-level-style text:level="1" style:num-format="1"/>'
    off = (
        '<style:style style:family="paragraph" style:name="Bare" style:list-style-name="" '
        'style:default-outline-level="1"/>'
    )
    body = '<text:h text:style-name="Bare">Foreword</text:h><text:h>Aims</text:h>'
    named = f"{off}<text:outline-style>{level}</text:outline-style>"
    assert read(body, "", named)[0] == "# Foreword\n\n# 1 Aims\n"


def test_a_table_in_a_shape_is_kept_and_a_form_field_is_counted():
    body = f"<text:p><draw:custom-shape>{table()}</draw:custom-shape><text:fieldmark/></text:p>"
    assert read(body) == ("| x   |     |\n| --- | --- |\n", {"left_out_forms": 1})
