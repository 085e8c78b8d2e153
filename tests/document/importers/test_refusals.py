import json
import subprocess
import sys
import unicodedata
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_BZIP2

import pytest
from PIL import Image

from coscribe_document.archive import unpack
from coscribe_document.errors import DocumentError
from coscribe_document.importers.omissions import SENTENCES
from coscribe_document.limits import MAX_ARCHIVE_ENTRIES
from coscribe_document.readers import read_file
from tests.office_files import docx, odt, pdf, shown, zipped

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
TEXT = shown(72, 100, "Words")
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -1/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
ENTITY = '<!DOCTYPE d [<!ENTITY e "x">]><d><body><p><r><t>&e;</t></r></p></body></d>'
SHEET = {"[Content_Types].xml": "<a/>", "xl/workbook.xml": "<a/>"}


def scan():
    Image.new("L", (60, 80), 200).save(file := BytesIO(), "PDF")
    return file.getvalue()


def listed_with(data, offset, value):
    """A zip whose directory says something else of its first entry."""
    at = data.index(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


def refusal(read, name, data):
    with pytest.raises(DocumentError) as raised:
        read(name, data)
    return f"{raised.value.code}: {raised.value}"


REFUSED = [
    ("a.pdf", scan(), "scanned_file", "OCR"),
    ("a.pdf", pdf(TEXT, trailer=LOCK), "encrypted_file", "password"),
    ("a.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted_file", "password"),
    ("a.odt", odt("", files={"META-INF/manifest.xml": "<encryption-data/>"}), "encrypted_file", ""),
    ("a.docx", b"", "damaged_file", "is empty"),
    ("a.html", b"\n", "damaged_file", "is empty"),
    ("a.pdf", pdf(""), "damaged_file", "pages are empty"),
    ("a.pdf", pdf(TEXT)[:60], "damaged_file", "cut short"),
    ("a.docx", docx("")[:-30], "damaged_file", "cut short"),
    ("a.odt", odt("<text:p>"), "damaged_file", "content.xml"),
    ("a.docx", zipped({"word/document.xml": ENTITY}), "damaged_file", "entity"),
    ("a.docx", OLE, "mislabelled_file", "(.doc)"),
    ("a.docx", b"{\\rtf1 a}", "mislabelled_file", "RTF"),
    ("a.docx", pdf(TEXT), "mislabelled_file", "end in .pdf"),
    ("a.docx", zipped(SHEET), "mislabelled_file", "spreadsheet"),
    ("a.docx", odt(""), "mislabelled_file", "end in .odt"),
    ("a.odt", docx(""), "mislabelled_file", "end in .docx"),
    ("a.txt", docx(""), "mislabelled_file", "end in .docx"),
    ("a.pdf", b"<!DOCTYPE html>Not found", "mislabelled_file", "web page"),
    ("a.doc", OLE, "unreadable_file", "save it as DOCX"),
    ("a.html", b"<blockquote>" * 150 + b"a", "too_large", "nested"),
    ("a.html", b"<div>" * 5000, "too_large", "nested"),
    ("a.html", b"<b>" * 4_000_001, "too_large", "tags"),
    ("a.html", b"<table>" + b"<tr><td colspan=1000 rowspan=0>" * 600, "too_large", "cells"),
    ("a.docx", docx(f"<w:p><w:r><w:t>{'a' * 20_000_001}</w:t></w:r></w:p>"), "too_large", "text"),
]


@pytest.mark.parametrize(("name", "data", "code", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_a_refusal_names_its_cause(name, data, code, cause):
    said = refusal(read_file, name, data)
    assert said.startswith(code)
    assert cause in said


def test_a_zip_gives_a_persons_files_under_safe_paths():
    names = ["../up.md", "/up.md", "C:\\in\\a.md", unicodedata.normalize("NFD", "in/été.md")]
    litter = ["__MACOSX/a.md", "in/.DS_Store", ".git/a.md", "in/~$a.docx", "Thumbs.db", "folder/"]
    files = unpack("a.zip", zipped({name: name for name in names + litter}))
    assert list(files) == ["up.md", "up (2).md", "in/a.md", "in/été.md"]
    assert files["up (2).md"] == b"/up.md"


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "cp1252"])
@pytest.mark.parametrize("wanted", ["Procès à côté.md", "PV n°3.md", "École.md"])
def test_names_in_a_zip_are_read_as_their_system_wrote_them(wanted, encoding):
    name = wanted.encode(encoding)
    data = zipped({"x" * len(name): "a"}).replace(b"x" * len(name), name)
    assert unpack("a.zip", data) == {wanted: b"a"}


def test_a_zip_is_refused_with_the_cause():
    small = zipped({"a.md": "a" * 100_000})
    many = zipped(dict.fromkeys(map(str, range(MAX_ARCHIVE_ENTRIES + 1)), ""), 0)
    for data, cause in [
        (listed_with(small, 24, b"\xff\xff\xff\x7f"), "too_large: a.zip unpacks to over 200 MB"),
        (listed_with(small, 24, b"\x01\0\0\0"), "damaged_file"),
        (listed_with(small, 8, b"\x01"), "encrypted_file"),
        (many, "too_large: a.zip holds over 10,000 files"),
        (zipped({"a.md": "a"}, ZIP_BZIP2), "unreadable_file"),
        (pdf(TEXT), "mislabelled_file"),
    ]:
        assert refusal(unpack, "a.zip", data).startswith(cause)


def test_each_omission_has_french_words():
    path = Path(__file__).parents[3] / "editor/src/i18n/causes.fr.json"
    french = json.loads(path.read_text("utf-8"))
    assert SENTENCES.keys() <= french["storedNotices"].keys()
    assert SENTENCES.keys() <= french["causes"].keys()


def test_no_importer_loads_before_it_is_needed():
    code = "import sys, coscribe_document.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "coscribe_document.readers" in loaded
    assert not {"coscribe_document.importers", "lxml", "pypdfium2", "PIL"} & set(loaded)
