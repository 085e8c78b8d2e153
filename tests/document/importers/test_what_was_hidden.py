"""An import shows nothing that its file's author had cropped, covered or hidden."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image, ImageOps

from coscribe_document.readers import read_file
from tests.office_files import converted, docx, odt, pdf, shown

COLOURS = {
    "R": (255, 0, 0),
    "G": (0, 255, 0),
    "B": (0, 0, 255),
    "Y": (255, 255, 0),
    "K": (0, 0, 0),
    "W": (255, 255, 255),
}


def quarters(format="PNG", **options):
    """A picture of 400 by 200 pixels: red and green, above blue and yellow."""
    image = Image.new("RGB", (400, 200))
    for letter, x, y in (("R", 0, 0), ("G", 200, 0), ("B", 0, 100), ("Y", 200, 100)):
        image.paste(COLOURS[letter], (x, y, x + 200, y + 100))
    file = BytesIO()
    image.save(file, format, quality=100, subsampling=0, **options)
    return file.getvalue()


def corners(data):
    """The colours at the picture's very corners, top row first, as "RG/BY"."""
    opened = ImageOps.exif_transpose(Image.open(BytesIO(data))).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", opened.size, "white"), opened)

    def letter(x, y):
        pixel = image.getpixel((x, y))[:3]
        gaps = {
            name: sum(abs(a - b) for a, b in zip(colour, pixel, strict=True))
            for name, colour in COLOURS.items()
        }
        return min(gaps, key=gaps.get)

    rows = ((letter(0, y), letter(image.width - 1, y)) for y in (0, image.height - 1))
    return "/".join(map("".join, rows))


def pictures(name, data):
    imported = read_file(name, data)
    nodes = [each for each in imported.tree.walk() if each.type == "image"]
    assert {each.attrs["src"] for each in nodes} == imported.images.keys()
    return [corners(imported.images[each.attrs["src"]]) for each in nodes]


def word_picture(crop="", turn="", shape="rect", about=""):
    return (
        f'<w:p><w:r><w:drawing><wp:extent cx="952500" cy="476250"/><wp:docPr {about}/><a:pic>'
        f'<a:blipFill><a:blip r:embed="a"/><a:srcRect {crop}/></a:blipFill>'
        f'<a:spPr><a:xfrm {turn}/><a:prstGeom prst="{shape}"/></a:spPr>'
        "</a:pic></w:drawing></w:r></w:p>"
    )


def old_word_picture(crop="", style=""):
    return (
        f'<w:p><w:r><w:pict><v:shape style="width:75pt;{style}">'
        f'<v:imagedata r:id="a" {crop}/></v:shape></w:pict></w:r></w:p>'
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (word_picture('r="50000"'), ["RR/BB"]),
        (word_picture('l="50%" t="50%" r="-10000"'), ["YY/YY"]),
        (word_picture(turn='rot="5400000"'), ["BR/YG"]),
        (word_picture('b="50000"', 'flipH="1" rot="5400000"'), ["GG/RR"]),
        (word_picture(turn='flipV="true"'), ["BY/RG"]),
        (word_picture(shape="ellipse"), ["WW/WW"]),
        (word_picture('r="50000"') + word_picture('l="50000"'), ["RR/BB", "GG/YY"]),
        (word_picture('l="60000" r="60000"'), []),
        (word_picture(about='hidden="1"'), []),
        (old_word_picture('cropright="32768f" croptop=".5"'), ["BB/BB"]),
        (old_word_picture(style="rotation:90;flip:x"), ["YG/BR"]),
        (old_word_picture(style="visibility:hidden"), []),
    ],
    ids=range(12),
)
def test_a_picture_from_word_is_what_word_showed_of_it(body, expected):
    assert pictures("a.docx", docx(body, {"a": quarters()})) == expected


def test_a_cropped_photo_keeps_neither_its_metadata_nor_their_turn():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "The whole scene"})
    file = docx(word_picture('r="50000"'), {"a": quarters("JPEG", exif=exif, comment="scene")})
    (kept,) = read_file("a.docx", file).images.values()
    assert (corners(kept), b"scene" in kept) == ("RR/BB", False)


def test_a_turned_picture_is_as_wide_as_it_was_on_the_page():
    file = docx(word_picture(turn='rot="5400000"'), {"a": quarters()})
    assert 'width="50"' in converted("a.docx", file)[0]


def test_a_picture_that_cannot_be_cropped_is_left_out():
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>'
    file = docx(word_picture('r="50000"'), {"a": svg})
    assert converted("a.docx", file)[1] == {"left_out_images": 1}


@pytest.mark.parametrize(
    ("properties", "frame", "options", "expected"),
    [
        ('fo:clip="rect(0in, 2.0835in, 0in, 0in)"', "", {}, "RR/BB"),
        ('fo:clip="rect(0.85cm auto auto 1.7cm)"', "", {"dpi": (300, 300)}, "YY/YY"),
        ('fo:clip="rect(0in, 2.0835in, 1.05in, 0in)" style:mirror="horizontal"', "", {}, "RR/RR"),
        ('style:mirror="vertical horizontal"', "", {}, "YB/GR"),
        ("", 'draw:transform="rotate (-1.5707963267949) translate (1in 0in)"', {}, "BR/YG"),
    ],
)
def test_a_picture_from_libreoffice_is_what_it_showed_of_it(properties, frame, options, expected):
    named = (
        '<style:style style:family="graphic" style:name="Base">'
        f"<style:graphic-properties {properties}/></style:style>"
    )
    own = '<style:style style:family="graphic" style:name="fr1" style:parent-style-name="Base"/>'
    body = (
        f'<text:p><draw:frame draw:style-name="fr1" {frame}>'
        '<draw:image xlink:href="a.png"/></draw:frame></text:p>'
    )
    assert pictures("a.odt", odt(body, own, named, {"a.png": quarters(**options)})) == [expected]


def cropped_by_google(src):
    return (
        '<p><span style="overflow: hidden; display: inline-block; width: 100px; height: 100.00px">'
        f'<img src="{src}" style="width: 200.00px; height: 100.00px; margin-left: -100.00px; '
        'margin-top: -0.00px"></span>'
    )


def test_a_picture_from_google_docs_is_what_its_frame_showed_of_it():
    page = cropped_by_google(f"data:image/png;base64,{b64encode(quarters()).decode()}")
    assert pictures("a.html", page.encode()) == ["GG/YY"]


def stream(entries, content):
    return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"


def pdf_with_picture(drawing, of_picture="", of_page=""):
    """`/Im` is the four quarters, and `/Left` is a form that has room for their left half alone."""
    image = "/Subtype/Image/BitsPerComponent 8"
    picture = f"{image}/Width 400/Height 200/ColorSpace/DeviceRGB/Filter[/ASCIIHexDecode/DCTDecode]"
    mask = f"{image}/Width 200/Height 1/ColorSpace/DeviceGray/Filter/ASCIIHexDecode"
    objects = [
        stream(picture + of_picture, quarters("JPEG").hex() + ">"),
        stream("/Subtype/Form/BBox[100 400 200 500]", PLACED),
        stream(mask, "ff" * 100 + "00" * 100 + ">"),
    ]
    resources = "/XObject<</Im 100 0 R/Left 101 0 R>>"
    return pdf(shown(72, 100, "Text") + drawing, resources=resources, of_page=of_page, more=objects)


PLACED = "q 200 0 0 100 100 400 cm /Im Do Q\n"
BLACK_NOTE = "/Annots[<</Subtype/Square/IC[0 0 0]/C[0 0 0]/F 4/Rect[{}]>>]"


@pytest.mark.parametrize(
    ("drawing", "more", "expected"),
    [
        (f"q 100 400 100 100 re W n {PLACED} Q", {}, ["RR/BB"]),
        (f"q 100 380 m 100 520 l 320 520 l h W n {PLACED} Q", {}, ["RW/BW"]),
        (f"q 0 0 10 10 re W n {PLACED} Q", {}, []),
        ("/Left Do", {}, ["RR/BB"]),
        (PLACED, {"of_page": "/CropBox[0 450 595 842]"}, ["RG/RG"]),
        (f"{PLACED} 0 g 200 390 110 120 re f", {}, ["RK/BK"]),
        (PLACED, {"of_page": BLACK_NOTE.format("200 390 310 510")}, ["RK/BK"]),
        (PLACED, {"of_picture": "/SMask 102 0 R"}, ["RW/BW"]),
        ("q 0 -200 100 0 100 600 cm /Im Do Q", {}, ["BR/YG"]),
    ],
    ids=["clip", "shape", "all", "form", "page", "box", "annotation", "mask", "turn"],
)
def test_a_picture_from_a_pdf_is_what_its_page_showed_of_it(drawing, more, expected):
    assert pictures("a.pdf", pdf_with_picture(drawing, **more)) == expected


def test_a_photo_that_a_pdf_shows_whole_comes_out_as_it_went_in():
    background = "0.9 g 0 0 595 700 re f 0 g\n"
    file = pdf_with_picture(f"{background} q 90 390 300 300 re W n {PLACED} Q")
    assert list(read_file("a.pdf", file).images.values()) == [quarters("JPEG")]


SENTENCE = shown(72, 100, "Her pay is 52000 a year", font="Courier")
OVER_THE_AMOUNT = "137 738 32 13 re f\n"
PLAIN = shown(72, 100, "Her pay is a year", font="Courier")


@pytest.mark.parametrize(
    ("page", "of_page"),
    [
        (f"{SENTENCE} 0 g {OVER_THE_AMOUNT}", ""),
        (f"{SENTENCE} 1 g {OVER_THE_AMOUNT}", ""),
        (f"0 g {OVER_THE_AMOUNT} {SENTENCE}", ""),
        (f"{SENTENCE} 13 w 137 744.5 m 169 744.5 l S", ""),
        (SENTENCE, BLACK_NOTE.format("137 738 169 751")),
        (PLAIN + "1 g " + shown(72, 200, "52000"), ""),
        (PLAIN + "3 Tr " + shown(72, 200, "52000"), ""),
        (PLAIN + "0 0 10 10 re W n " + shown(72, 200, "52000"), ""),
        (PLAIN + shown(700, 200, "52000"), ""),
        (PLAIN + shown(72, 600, "52000"), "/CropBox[0 421 595 842]"),
    ],
    ids=range(10),
)
def test_text_that_a_pdf_does_not_show_is_left_out(page, of_page):
    assert converted("a.pdf", pdf(page, of_page=of_page)) == (
        "Her pay is a year\n",
        {"left_out_hidden": 1},
    )


def test_text_that_can_be_read_on_or_through_a_shape_is_kept():
    see_through = "/ExtGState<</Half<</ca 0.4>>>>"
    for page in (
        f"0 g 60 730 300 30 re f 1 g {SENTENCE}",
        f"{SENTENCE} /Half gs 1 1 0 rg 60 730 300 30 re f",
        f"{SENTENCE} 0 g 60 730 300 30 re 62 732 296 26 re f*",
    ):
        markdown, notices = converted("a.pdf", pdf(page, resources=see_through))
        assert ("Her pay is 52000 a year" in markdown, notices) == (True, {})


def run(words, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{words}</w:t></w:r>"


@pytest.mark.parametrize(
    "hidden",
    [
        f'<w:p><w:pPr><w:pStyle w:val="Aside"/></w:pPr>{run("52000")}</w:p>',
        "<w:p>" + run("52000", '<w:highlight w:val="black"/>') + "</w:p>",
        "<w:p>" + run("52000", '<w:color w:val="000000"/><w:shd w:fill="000000"/>') + "</w:p>",
        "<w:p><m:oMath><m:r><w:rPr><w:vanish/></w:rPr><m:t>52000</m:t></m:r></m:oMath></w:p>",
        "<w:tbl><w:tr><w:trPr><w:hidden/></w:trPr>"
        f"<w:tc><w:p>{run('52000')}</w:p></w:tc></w:tr></w:tbl>",
    ],
    ids=["heading", "highlight", "shading", "formula", "row"],
)
def test_text_that_word_does_not_show_is_left_out(hidden):
    styles = (
        '<w:style w:type="paragraph" w:styleId="Aside"><w:name w:val="heading 2"/>'
        "<w:rPr><w:vanish/></w:rPr></w:style>"
    )
    white_on_black = run("Kept", '<w:color w:val="FFFFFF"/><w:highlight w:val="black"/>')
    markdown, notices = converted(
        "a.docx", docx(f"<w:p>{white_on_black}</w:p>{hidden}", styles=styles)
    )
    assert (markdown, notices) == ("<mark>Kept</mark>\n", {"left_out_hidden": 1})


@pytest.mark.parametrize(
    "hidden",
    [
        '<text:p><text:hidden-paragraph text:is-hidden="true"/>52000</text:p>',
        '<text:section text:display="condition" text:is-hidden="true">'
        "<text:p>52000</text:p></text:section>",
        '<text:h text:style-name="Heading_20_2">52000</text:h>',
        '<text:p><text:span text:style-name="Black">52000</text:span></text:p>',
        '<text:p><text:span text:style-name="Hidden"><text:note><text:note-body>'
        "<text:p>52000</text:p></text:note-body></text:note></text:span></text:p>",
        '<text:p><text:span text:style-name="Hidden"><draw:frame><draw:text-box>'
        "<text:p>52000</text:p></draw:text-box></draw:frame></text:span></text:p>",
        '<table:table><table:table-row table:visibility="collapse"><table:table-cell>'
        "<text:p>52000</text:p></table:table-cell></table:table-row></table:table>",
    ],
    ids=["paragraph", "section", "heading", "black", "note", "frame", "row"],
)
def test_text_that_libreoffice_does_not_show_is_left_out(hidden):
    named = "".join(
        f'<style:style style:family="{family}" style:name="{name}">'
        f"<style:text-properties {properties}/></style:style>"
        for family, name, properties in (
            ("paragraph", "Heading_20_2", 'text:display="none"'),
            ("text", "Hidden", 'text:display="none"'),
            ("text", "Black", 'fo:color="#000000" fo:background-color="#000000"'),
        )
    )
    file = odt(f"<text:p>Kept</text:p>{hidden}", "", named)
    assert converted("a.odt", file) == ("Kept\n", {"left_out_hidden": 1})


@pytest.mark.parametrize(
    "hidden",
    [
        '<p style="display: none !important">52000',
        '<p style="visibility:hidden">52000',
        '<p style="mso-hide:all">52000',
        '<p><span style="color:#000000;background-color:#000000">52000</span>',
        "<style>.draft { display: none }</style><p class=draft>52000",
        "<pre><span hidden>52000</span></pre>",
    ],
)
def test_text_that_a_web_page_does_not_show_is_left_out(hidden):
    assert converted("a.html", f"<p>Kept</p>{hidden}") == ("Kept\n", {"left_out_hidden": 1})


@pytest.mark.parametrize(
    "way", ["<script></script>", "<style>.tabs:hover .tab { display: block }</style>"]
)
def test_a_class_that_a_page_may_show_again_is_kept(way):
    page = f"<style>.tab {{ display: none }}</style>{way}<p class=tab>Second tab"
    assert converted("a.html", page) == ("Second tab\n", {})
