import gzip

import pytest

from coscribe_document.errors import TooLarge, Unreadable
from coscribe_document.limits import MAX_FILE_BYTES
from coscribe_document.markdown import write_markdown
from coscribe_document.readers import SUFFIXES, read_file
from tests.builders import doc, h

FRENCH = "# Été\n\nL’œuvre coûte 3 € à Noël.\n"
TREE = doc(h(1, "Été"), "L’œuvre coûte 3 € à Noël.")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
        ("", "cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(bom, encoding, line_end):
    saved = bom + FRENCH.replace("\n", line_end)
    imported = read_file("notes.md", saved.encode(encoding))
    assert imported.tree == TREE
    assert write_markdown(imported.tree, imported.source) == saved


@pytest.mark.parametrize("content", ["", "3 °C", "±", "€"])
def test_valid_utf8_is_never_taken_for_another_encoding(content):
    assert read_file("a.md", content.encode()).source == content


@pytest.mark.parametrize("suffix", [".md", ".markdown", ".txt"])
def test_a_suffix_is_known_in_any_letter_case(suffix):
    assert suffix in SUFFIXES
    assert read_file(f"NOTES{suffix.upper()}", FRENCH.encode()).tree == TREE


def test_what_the_reader_leaves_out_reaches_the_caller():
    assert [n.code for n in read_file("a.md", b"a|\n-|\n1|2").notices] == ["extra_cells"]


def test_an_unknown_kind_of_file_is_refused_with_the_kinds_that_are_known():
    with pytest.raises(Unreadable, match=r"photo\.png .*\.md"):
        read_file("photo.png", b"text")


def test_a_binary_file_is_refused():
    with pytest.raises(Unreadable, match=r"a\.md is not text"):
        read_file("a.md", gzip.compress(FRENCH.encode()))


def test_a_nul_is_named_with_its_line():
    with pytest.raises(Unreadable, match="line 2 holds a NUL"):
        read_file("a.md", b"One\nTw\0o\n")


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(TooLarge, match="50 MB"):
        read_file("a.md", bytes(MAX_FILE_BYTES + 1))
