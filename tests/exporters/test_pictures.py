from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from coscribe_document.tree import node
from coscribe_exporters.export import export
from tests.builders import doc, n, p
from tests.exporters.documents import picture
from tests.exporters.files import MAIN_PART, PRINTED, find, members, picture_sizes, printed

every_format = pytest.mark.parametrize("format", PRINTED)


def figure(src="a", **attrs):
    return p(node("image", src=src, **attrs))


def turned_photograph():
    exif = Image.Exif()
    exif[0x0112] = 6
    return picture(80, 40, "JPEG", exif=exif)


@every_format
@pytest.mark.parametrize(
    ("data", "width", "size"),
    [
        (picture(400, 160), None, (300, 120)),
        (picture(400, 160), 200, (150, 60)),
        (picture(4000, 400), None, (453, 45)),
        (picture(400, 4000), None, (56, 560)),
        (picture(80, 40, "WEBP"), None, (60, 30)),
        (picture(80, 40, "GIF"), None, (60, 30)),
        (turned_photograph(), None, (30, 60)),
        (
            b'<svg xmlns="http://www.w3.org/2000/svg" width="1in" viewBox="0 0 2 1"/>',
            None,
            (72, 36),
        ),
    ],
    ids=["natural", "chosen", "wide", "tall", "webp", "gif", "turned", "svg"],
)
def test_an_image_has_the_same_bounded_size_in_every_format(format, data, width, size):
    exported = export(doc(figure(width=width)), format, images={"a": data})
    assert (picture_sizes(format, exported.data), exported.notices) == ([size], [])


def test_an_image_carries_its_alt_text_and_is_stored_once():
    tree = doc(figure(alt="Bars & <lines>"), figure())
    pdf, word, odt = (export(tree, each, images={"a": picture()}).data for each in PRINTED)
    assert b"Bars & <lines>" in pdf
    assert find(word, MAIN_PART["docx"], "//wp:docPr/@descr")[0] == "Bars & <lines>"
    assert find(odt, MAIN_PART["odt"], "//svg:desc/text()") == ["Bars & <lines>"]
    assert [list(members(each).values()).count(picture()) for each in (word, odt)] == [1, 1]


def test_a_data_uri_needs_no_file():
    uri = "data:image/png;base64," + b64encode(picture(40, 40)).decode()
    assert picture_sizes("docx", export(doc(figure(uri)), "docx").data) == [(30, 30)]


@every_format
@pytest.mark.parametrize(
    ("images", "code"),
    [({}, "missing_image"), ({"a": b"text"}, "bad_image"), ({"a": picture()[:200]}, "bad_image")],
    ids=["missing", "text", "cut"],
)
def test_an_image_that_cannot_be_shown_has_its_place_marked(format, images, code):
    text, codes = printed(doc(figure(alt="The plan", title="Caption")), format, images=images)
    assert text.startswith("[Image: The plan] Caption")
    assert codes == [code]


def test_no_file_is_read_for_a_document_or_for_its_svg(tmp_path):
    (private := tmp_path / "private.png").write_bytes(picture())
    assert printed(doc(figure(str(private))), "pdf")[1] == ["missing_image"]
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="16">'
        f'<image href="{private}" width="40" height="16"/></svg>'
    )
    odt = export(doc(figure()), "odt", images={"a": svg.encode()}).data
    assert Image.open(BytesIO(members(odt)["Pictures/1.png"])).getbbox() is None


@every_format
def test_a_diagram_is_drawn_or_else_keeps_its_source(format):
    good, bad = (n("codeBlock", each, language="Mermaid") for each in ("graph LR\nA-->B", "oops"))
    assert len(picture_sizes(format, export(doc(good), format).data)) == 1
    text, codes = printed(doc(good, bad), format)
    assert (text.split()[0], codes) == ("oops", ["bad_diagram"])
