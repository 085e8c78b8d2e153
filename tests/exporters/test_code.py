import pypdfium2
import pytest

from coscribe_exporters.export import export
from tests.builders import doc, n
from tests.exported_text import exported_text
from tests.exporters.files import PRINTED, find

SOURCE = 'def add(a):\n    """Two\n\n    lines"""\n    return  a + 1  # More'


def colored(format, source, language):
    """The text that each style of code is given to, and the codes of the notices."""
    data, notices = export(doc(n("codeBlock", source, language=language)), format)
    assert exported_text(format, data).startswith(f"{source}\n")
    if format == "docx":
        styles = find(data, "word/document.xml", "//w:rStyle")
        found = [(each.values()[0], each.getparent().getparent()) for each in styles]
        defined = find(data, "word/styles.xml", "//*[@w:type='character']/@w:styleId")
    else:
        found = [(each.values()[0], each) for each in find(data, "content.xml", "//text:span")]
        defined = find(data, "styles.xml", "//*[@style:family='text']/@style:name")
    assert {name for name, _ in found} <= set(defined)
    runs = [(name.replace("_20_", ""), "".join(each.itertext()).strip()) for name, each in found]
    return runs, [each.code for each in notices]


@pytest.mark.parametrize("format", ["docx", "odt"])
def test_tokens_take_named_styles(format):
    runs, _ = colored(format, SOURCE, "Python")
    assert runs[:2] == [("CodeKeyword", "def"), ("CodeFunction", "add")]
    assert runs[-2:] == [("CodeNumber", "1"), ("CodeComment", "# More")]


@pytest.mark.parametrize("language", [None, "unheard-of"])
def test_no_language_is_guessed(language):
    assert colored("docx", f"#!/usr/bin/python\n{SOURCE}", language) == ([], [])


@pytest.mark.parametrize(
    "source", ["x = 1\n" * 4000, "x = 1; " * 100, "x" + "\n " * 200], ids=["tall", "wide", "blank"]
)
def test_very_long_code_is_plain_and_reported(source):
    assert colored("docx", source, "python") == ([], ["plain_code"])


def test_a_pdf_prints_keywords_in_the_colour_of_the_template():
    tree = doc(n("codeBlock", SOURCE, language="python"))
    pdf = export(tree, "pdf", overrides={"colors.keyword": "lime"}).data
    colors = pypdfium2.PdfDocument(pdf)[0].render(3).to_pil().convert("RGB").getcolors(99999)
    assert (0, 255, 0) in {color for _, color in colors}


@pytest.mark.parametrize("format", PRINTED)
def test_colours_change_no_character(format):
    tree = doc(n("codeBlock", f"$ echo '{'long words ' * 30}'\n\n\tdone\n", language="console"))
    plain = export(tree, format, overrides={"code.highlight": "false"}).data
    assert exported_text(format, export(tree, format).data) == exported_text(format, plain)
