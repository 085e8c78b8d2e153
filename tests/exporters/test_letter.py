import pytest

from tests.builders import h
from tests.exported_text import exported_text
from tests.exporters import letters
from tests.exporters.files import PRINTED, find, page_texts
from tests.exporters.letters import letter

every_format = pytest.mark.parametrize("format", PRINTED)


def words(format, *body, **fields):
    return " ".join(exported_text(format, letter(format, *body, **fields).data).split())


@pytest.mark.parametrize(
    ("lang", "place", "date", "line"),
    [
        ("fr", "Lyon", "12 mars 2026", "Lyon, le 12 mars 2026"),
        ("fr", "Lyon,", "Le 12 mars 2026", "Lyon, le 12 mars 2026"),
        ("fr", "Le Mans, le", "2026-03-01", "Le Mans, le 1er mars 2026"),
        ("fr", "", "12/03/2026", "Le 12/03/2026"),
        ("fr", "Lyon", "mars 2026", "Lyon, mars 2026"),
        ("fr", "Lyon", "", "Lyon"),
        ("en-GB", "Leeds", "2026-03-12", "Leeds, 12 March 2026"),
        ("en-US", "", "2026-03-12", "March 12, 2026"),
        ("en", "", "2026-13-45", "2026-13-45"),
    ],
)
def test_place_and_date_are_written_as_the_language_does(lang, place, date, line):
    data = letter("odt", "Body", lang=lang, place=place, date=date).data
    assert find(data, "content.xml", "//*[@text:style-name='Date']/text()") == [line]


@every_format
def test_the_subject_prints_once_with_its_label(format):
    assert "Objet : A grant Body" in words(format, h(1, "A grant"), "Body", lang="fr")
    titled = words(format, h(2, "The roof"), "Body", subject="", title="The roof")
    assert ("Subject: The roof Body" in titled, titled.count("roof")) == (True, 1)
    assert words(format, "Body", subject="Subject: typed").count("Subject") == 1


@every_format
def test_a_letter_with_no_field_is_only_its_body(format):
    assert words(format, "Body", **dict.fromkeys(letters.FIELDS, "")) == "Body"


@pytest.mark.parametrize("window", letters.WINDOWS)
@pytest.mark.parametrize("index", range(len(letters.CROWDED)))
def test_the_recipient_shows_through_the_envelope(window, index):
    pdf = letters.crowded_letter("pdf", window, index)
    letters.assert_only_the_recipient_is_in_the_window(pdf, window)


def test_an_address_too_long_for_the_window_is_whole_and_reported():
    assert letter("pdf", "Body", recipient="Line\n" * 7).notices == []
    data, notices = letter("pdf", "Body", recipient="Line\n" * 8)
    assert [each.code for each in notices] == ["long_address"]
    assert page_texts(data)[0].count("Line") == 8


@pytest.mark.parametrize("ending", letters.ENDINGS)
def test_the_signature_never_stands_alone(ending):
    for lines in range(1, 36, 3) if "long" in ending else range(7, 19, 2):
        letters.assert_the_signature_has_company(
            letters.letter_that_ends_a_page("pdf", ending, lines)
        )


def test_pages_are_numbered_from_the_second():
    overrides = {"footer.center": "{subject} · {page_of_pages}"}
    first, second = page_texts(letter("pdf", *["Body"] * 40, overrides=overrides).data)
    assert first.endswith("\nA grant")
    assert second.endswith("A grant · Page 2 of 2")
