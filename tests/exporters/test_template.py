from pathlib import Path

import pypdfium2
import pytest

from coscribe_exporters.export import export
from coscribe_exporters.template import (
    BadTemplate,
    build_template,
    check_overrides,
    load_template,
    parameter_names,
    parse_template,
)
from tests.builders import doc, h, marked, n, p
from tests.exporters.documents import IMAGES, front
from tests.exporters.files import PRINTED, find, members, page_texts, printed


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("colours.heading", "red", "'colours.heading': the nearest is colors.headings."),
        ("paper", "a5", "the nearest is page.paper."),
        ("page.paper", "a9", "page.paper cannot be 'a9': it should be 'a3', 'a4'"),
        ("colors.text", "reddish", "it should be a colour"),
        ("sizes.body", "nan", "sizes.body cannot be 'nan'"),
        ("sizes.body", "400", "less than or equal to 24"),
        ("text.justify", "maybe", "text.justify cannot be 'maybe'"),
        ("fonts.body", 'A"/><b', "the name of one font"),
        ("language", "French", "a language tag"),
    ],
)
def test_a_wrong_override_is_refused_by_name(key, value, said):
    with pytest.raises(BadTemplate) as refused:
        check_overrides({key: value})
    assert said in str(refused.value)


def test_values_are_read_as_people_write_them():
    template = parse_template(
        '\ufeff[page]\r\npaper = "A5"\r\n[margins]\r\nleft = "1,5 cm"\r\nright = "1in"\r\n'
        'top = 30\r\n[colors]\r\nheadings = "Red"\r\n'
    )
    assert (template.page.paper, template.colors.headings) == ("a5", "#ff0000")
    assert (template.margins.left, template.margins.right, template.margins.top) == (15, 25.4, 30)
    assert template.fonts == load_template("default").fonts


def test_wrong_templates_are_refused():
    with pytest.raises(BadTemplate, match="not valid TOML"):
        parse_template("[page")
    with pytest.raises(BadTemplate, match="choose among default"):
        load_template("../default")
    with pytest.raises(BadTemplate, match="margins leave less"):
        parse_template("[margins]\nleft = 90\nright = 90")
    with pytest.raises(BadTemplate, match="'colors' under coscribe"):
        export(doc(front("coscribe:\n  colors: red")), "pdf")


def test_overrides_outrank_the_template_which_outranks_the_document():
    own = "coscribe:\n  overrides:\n    header: {left: own, center: own}\n    header.right: own"
    template = parse_template('[header]\nleft = "template"\ncenter = "template"')
    options = {"template": template, "overrides": {"header.left": "override"}}
    assert "override template own" in printed(doc(front(own), "Text"), "pdf", **options)[0]
    assert (
        "own" not in printed(doc(front(own), "Text"), "pdf", template=load_template("default"))[0]
    )


def test_fields_come_from_the_template_in_use_then_from_plain_keys():
    yaml = (
        "place: Hall\nref: plain\ncoscribe:\n  fields:\n    default: {ref: R-12}\n    other: {x: y}"
    )
    overrides = {"header.left": "{place}/{ref}/{x}/{page}"}
    assert "Hall/R-12/1" in printed(doc(front(yaml), "Text"), "pdf", overrides=overrides)[0]


CHANGES = {
    "language": "fr",
    "page.paper": "a5",
    "page.orientation": "landscape",
    "text.line_spacing": "2",
    "text.paragraph_spacing": "20",
    "contents.depth": "1",
    "text.justify": "true",
    "headings.numbered": "true",
    "contents.show": "false",
    "margins": "40",
    "fonts": "Times New Roman",
    "sizes": "16",
    "colors": "#ff00ff",
    "header": "Running",
    "footer": "Running",
    "form": "letter",
    "cover.show": "true",
    "sheet.fields": "place",
    "logo.image": "chart.png",
    "logo.width": "20",
    "logo.align": "right",
    "logo.pages": "all",
    "quotes.boxed": "true",
    "code.highlight": "false",
}
UNSEEN = ("name", "markdown.style", "stylesheet", "pdf.archive", "pdf.accessible")
SHOWCASE = doc(
    front("title: Title\nplace: Hall\nrecipient: Council"),
    *(h(level, "Heading") for level in (1, 2, 3)),
    p(marked("link", "link", href="https://example.org"), marked("lit", "highlight"), " word" * 40),
    n("codeBlock", "def f(): return 'a', 1  # Two", language="python"),
    n("blockquote", "Quoted"),
    *(n("callout", kind=kind) for kind in ("note", "tip", "important", "warning", "caution")),
)


def appearance(format, overrides):
    usual = {"contents.show": "true", "logo.image": "icon.png"}
    data = export(SHOWCASE, format, overrides=usual | overrides, images=IMAGES).data
    if format == "pdf":
        return [page.render().to_pil().tobytes() for page in pypdfium2.PdfDocument(data)]
    return {name: part for name, part in members(data).items() if "core" not in name}


@pytest.mark.parametrize("format", PRINTED)
def test_every_parameter_changes_the_file(format):
    usual = appearance(format, {})
    assert appearance(format, {}) == usual
    keys = [key for key in parameter_names() if key not in (*UNSEEN, "letter.window")]
    changes = [{key: CHANGES.get(key) or CHANGES[key.split(".")[0]]} for key in keys]
    assert [each for each in changes if appearance(format, each) == usual] == []
    letter = {"form": "letter"}
    assert appearance(format, letter | {"letter.window": "left"}) != appearance(format, letter)


def test_paper_and_colours_are_the_same_in_every_format():
    overrides = {"page.paper": "letter", "page.orientation": "landscape", "colors.headings": "red"}
    pdf, docx, odt = (export(doc(h(1, "Red")), each, overrides=overrides).data for each in PRINTED)
    page = pypdfium2.PdfDocument(pdf)[0]
    assert page.get_size() == (792, 612)
    assert (255, 0, 0) in dict(
        map(reversed, page.render(2).to_pil().convert("RGB").getcolors(9999))
    )
    assert find(docx, "word/document.xml", "//w:pgSz/@w:w") == [str(792 * 20)]
    assert find(docx, "word/styles.xml", "//*[@w:styleId='Heading1']//w:color/@w:val") == ["ff0000"]
    assert find(odt, "styles.xml", "//@fo:page-width") == ["792.00pt"]
    assert find(odt, "styles.xml", "//*[@style:name='Heading_20_1']//@fo:color") == ["#ff0000"]


def test_pages_are_counted_by_the_format_itself():
    tree = doc("Le début", n("pageBreak"), "La fin", n("pageBreak"))
    pdf, docx, odt = (export(tree, each).data for each in PRINTED)
    assert [text.split("\r\n") for text in page_texts(pdf)] == [
        ["Le début", "Page 1 sur 2"],
        ["La fin", "Page 2 sur 2"],
    ]
    assert find(docx, "word/footer1.xml", "//w:instrText/text()") == [" PAGE ", " NUMPAGES "]
    assert len(find(docx, "word/document.xml", "//w:br[@w:type='page']")) == 1
    assert len(find(odt, "styles.xml", "//style:footer//*[text:page-number][text:page-count]")) == 1
    assert find(odt, "content.xml", "//@fo:break-after") == ["page"]


def test_the_manual_lists_every_parameter():
    manual = (Path(__file__).parents[2] / "docs" / "templates.md").read_text("utf-8")
    assert [key for key in parameter_names() if f"`{key}`" not in manual] == []
    assert parse_template(manual.split("```toml\n")[1].split("```")[0]) != build_template()
