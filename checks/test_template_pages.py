"""What the pages show: the PDF itself, and DOCX and ODT as LibreOffice prints them."""

import os
import re

import pypdfium2
import pytest

from checks.shared_material import ROOT, SHARED, run_tool
from checks.word_processor import shown
from coscribe_document.markdown import read_markdown
from coscribe_exporters.export import export
from coscribe_exporters.template import load_template, template_names
from tests.exported_text import exported_text
from tests.exporters import letters
from tests.exporters.documents import EVERY_NODE, IMAGES
from tests.exporters.files import PRINTED, characters, find, page_texts

pytestmark = pytest.mark.timeout(900)
REPORTS = SHARED / "office" / "reports"
OFFICE = ["docx", "odt"]
EVERYTHING = bool(os.environ.get("ALL_TEMPLATES"))
FAULT_TEMPLATES = template_names() if EVERYTHING else ["default"]
LINES = range(5, 36) if EVERYTHING else (11, 14)
every_format = pytest.mark.parametrize("format", PRINTED)
every_template = pytest.mark.parametrize("template", template_names())


def exported(path, format, template):
    tree = read_markdown(path.read_text("utf-8")).tree
    images = {each.name: each.read_bytes() for each in path.parent.glob("*.png")}
    return export(tree, format, template=load_template(template), images=images).data


def markers(text):
    return set(re.findall(r"mk\d{5}", text))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    run_tool("office/make_report.py", "100" if EVERYTHING else "12", folder)
    return folder / "report.md"


@pytest.fixture(scope="module")
def files(report):
    made = {}
    for format in PRINTED:
        for template in template_names():
            made[format, "report", template] = exported(report, format, template)
        for template in FAULT_TEMPLATES:
            for name in ("list-restart", "table-widths"):
                made[format, name, template] = exported(REPORTS / f"{name}.md", format, template)
    for format in OFFICE:
        for window in letters.WINDOWS:
            for index in range(len(letters.CROWDED)):
                made[format, window, index] = letters.crowded_letter(format, window, index)
        for ending in letters.ENDINGS:
            for lines in LINES:
                made[format, ending, lines] = letters.letter_that_ends_a_page(format, ending, lines)
    return made


@pytest.fixture(scope="module")
def pages(files, tmp_path_factory):
    return shown(files, tmp_path_factory.mktemp("shown"))


def test_every_node_and_field_gives_valid_files(files, tmp_path):
    samples = ROOT / "scripts" / "gallery_samples"
    for format in OFFICE:
        for name in template_names():
            source = (samples / f"{name}.md").read_text("utf-8") + "\nשלום <a id=x></a>\n"
            for index, tree in enumerate((EVERY_NODE, read_markdown(source).tree)):
                logo = {"logo.image": "icon.png", "logo.pages": ("first", "all")[index]}
                options = {"template": load_template(name), "overrides": logo, "images": IMAGES}
                data = export(tree, format, **options).data
                (tmp_path / f"{name}{index}.{format}").write_bytes(data)
            (tmp_path / f"{name}.{format}").write_bytes(files[format, "report", name])
        for ending in letters.ENDINGS:
            (tmp_path / f"{ending}.{format}").write_bytes(files[format, ending, LINES[0]])
    run_tool("office/validate_office.py", *tmp_path.iterdir())


@every_format
@every_template
def test_no_marker_is_missing(report, pages, format, template):
    wanted = markers(report.read_text("utf-8"))
    assert len(wanted) > 250
    assert wanted - markers(exported_text("pdf", pages[format, "report", template])) == set()


@every_format
def test_the_contents_give_the_page_of_each_heading(pages, format):
    texts = page_texts(pages[format, "report", "report"])
    assert "Page" not in texts[0]
    listed = dict(re.findall(r"(mk\d{5})[ .]+(\d+)\r", "\r".join(texts[1 : 2 + 5 * EVERYTHING])))
    last_seen = {each: page for page, text in enumerate(texts, 1) for each in markers(text)}
    del listed["mk00001"]  # It titles the report, and is in every header.
    errors = [abs(last_seen[marker] - int(page)) for marker, page in listed.items()]
    assert len(errors) > 25
    # Only the numbers of a DOCX are not worked out by the program that shows them.
    assert max(errors) <= (format == "docx")
    assert sum(errors) <= len(errors) / 10


@pytest.mark.parametrize("format", OFFICE)
@pytest.mark.parametrize("window", letters.WINDOWS)
def test_the_recipient_shows_through_the_envelope(pages, format, window):
    for index in range(len(letters.CROWDED)):
        letters.assert_only_the_recipient_is_in_the_window(pages[format, window, index], window)
    assert "Page" not in page_texts(pages[format, window, 0])[0]


@pytest.mark.parametrize("format", OFFICE)
@pytest.mark.parametrize("ending", letters.ENDINGS)
def test_the_signature_never_stands_alone(pages, format, ending):
    for lines in LINES:
        letters.assert_the_signature_has_company(pages[format, ending, lines])


def test_each_reported_fault_has_its_check():
    rows = (REPORTS / "reports.tsv").read_text("utf-8").splitlines()[1:]
    names = ["list-restart", "table-widths", "emoji-sequence", "long-code-line"]
    assert [each.split(".md")[0] for each in rows] == names


@pytest.mark.parametrize("template", FAULT_TEMPLATES)
def test_each_list_counts_for_itself(files, pages, template):
    for format in PRINTED:
        text = exported_text("pdf", pages[format, "list-restart", template])
        assert re.findall(r"(\d)\. \w+ mk", text) == list("1231278"), format
    path = "//w:p[contains(., 'mk0')]//w:numId/@w:val"
    ids = find(files["docx", "list-restart", template], "word/document.xml", path)
    assert [ids.index(each) for each in ids] == [0, 0, 0, 3, 3, 5, 5]


@pytest.mark.parametrize("template", FAULT_TEMPLATES)
def test_columns_fit_the_page_and_their_words(files, pages, template):
    def twips(path):
        return list(
            map(int, find(files["docx", "table-widths", template], "word/document.xml", path))
        )

    widths = twips("//w:gridCol/@w:w")
    assert min(widths) >= 567
    assert sum(widths) <= twips("//w:pgSz/@w:w")[0] - sum(
        twips("//w:pgMar/@w:left | //w:pgMar/@w:right")
    )
    for format in PRINTED:
        assert len(markers(exported_text("pdf", pages[format, "table-widths", template]))) == 9


@every_template
def test_an_emoji_sequence_is_one_glyph(template):
    path = REPORTS / "emoji-sequence.md"
    for format in OFFICE:
        text = exported_text(format, exported(path, format, template))
        assert set(path.read_text("utf-8")) - set(text) <= {"#"}
    last = list(pypdfium2.PdfDocument(exported(path, "pdf", template)))[-1].get_textpage()
    for before, after in {"Léa": "mk", "Accord": "de", "quipe": "en", "France": "mk"}.items():
        start, length = last.search(before).get_next()
        end, _ = last.search(after, index=start + length).get_next()
        gap = last.get_charbox(end)[0] - last.get_charbox(start + length - 1)[2]
        # One emoji between two spaces; a box is narrower, and a second glyph makes it wider.
        assert 17 < gap < 23, before


@every_template
def test_long_lines_of_code_wrap_inside_the_margins(template):
    found = characters(exported(REPORTS / "long-code-line.md", "pdf", template), page=-1)
    text = "".join(character for character, _, _ in found)
    assert len(markers(text)) == 3
    right = 595.28 - load_template(template).margins.right * 72 / 25.4
    assert max(box[2] for _, box, _ in found) <= right + 0.5
    indent = found[text.index("checksum")][1][0] - found[text.index("backup")][1][0]
    assert indent == pytest.approx(4 * 0.6 * 9, abs=1)
