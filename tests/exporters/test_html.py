import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pypdfium2
import pytest
from lxml import html
from PIL import Image

from coscribe_document.markdown import read_markdown
from coscribe_exporters.export import export
from tests.exporters.files import page_texts

TEXT = """# Budget

See [the notes](#notes),[^a] then $\\frac{a}{b}$ again.[^a]

7. seventh
   - [x] done

| Item | Cost |
|---|--:|
| Hall | 12 |

```python
return "<b>"
```

## Notes

[^a]: First part.

    Second part.
"""


def page(markdown, **overrides):
    return html.fromstring(export(read_markdown(markdown).tree, "html", overrides=overrides).data)


def printed(markdown, stylesheet, **overrides):
    return export(
        read_markdown(markdown).tree, "pdf", overrides={"stylesheet": stylesheet, **overrides}
    )


def test_each_node_is_htmls_own_construct():
    root = page(TEXT)
    assert root.xpath("//ol[@start=7]/li/ul/li//input[@checked]")
    assert root.xpath("string(//thead//th[2])").strip() == "Cost"
    assert root.xpath("//math//mfrac")
    assert root.xpath("string(//pre//span[@class='keyword'])").strip() == "return"
    assert root.xpath("string(//pre)") == 'return "<b>"'
    targets = [root.get_element_by_id(href[1:]).text_content() for href in root.xpath("//a/@href")]
    assert [each.split()[0] for each in targets] == ["Notes", "First", "First"]


def test_peoples_text_stays_text():
    breakout = '"></style></title><script>alert(1)</script>'
    root = page(
        "<script>alert(1)</script>\n\n[a](javascript:alert(1)) <img src=x onerror=alert(1)>",
        stylesheet=f"p {{}} {breakout}",
        **{"fields.title": breakout, "fields.author": breakout, "header.left": breakout},
    )
    assert root.xpath("//script | //*[@onerror] | //a") == []
    assert root.findtext("head/title") == breakout
    assert "default-src 'none'" in root.xpath("string(//meta[@http-equiv]/@content)")


def test_a_stylesheet_outranks_the_template_in_a_pdf_that_keeps_everything():
    data, notices = printed(TEXT, "@page { size: 400pt 600pt } h2 { text-transform: uppercase }")
    (text,) = (" ".join(each.split()) for each in page_texts(data))
    assert pypdfium2.PdfDocument(data)[0].get_size() == (400, 600)
    for shown in ("NOTES", "7.", "again.1", "1. First part. Second part.", "Page 1 of 1"):
        assert shown in text
    assert notices == []
    assert [each.get_title() for each in pypdfium2.PdfDocument(data).get_toc()] == [
        "Budget",
        "Notes",
    ]


def test_a_stylesheet_fetches_nothing_and_says_so(tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    Image.new("RGB", (9, 9)).save(tmp_path / "private.png")
    with HTTPServer(("127.0.0.1", 0), Recorder) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{mock.server_port}"
        data, notices = printed(
            "Text",
            f'@import "{url}/a.css"; @font-face {{ font-family: a; src: url({url}/a.ttf) }}'
            f"p::after {{ content: url({(tmp_path / 'private.png').as_uri()}) }}",
        )
        mock.shutdown()
    assert asked == []
    assert not list(pypdfium2.PdfDocument(data)[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    assert [each.code for each in notices] == ["bad_stylesheet"] * 3


@pytest.mark.parametrize("format", ["docx", "odt"])
def test_a_format_that_has_no_css_says_so(format):
    _, notices = export(read_markdown("Text").tree, format, overrides={"stylesheet": "p {}"})
    assert [each.code for each in notices] == ["unused_stylesheet"]


def test_without_pango_the_command_says_how_to_get_it(tmp_path):
    (tmp_path / "a.md").write_text("Text")
    (tmp_path / "house.css").write_text("p { color: red }")
    no_libraries = (
        "import cffi\n"
        "def missing(*_): raise OSError('cannot load library')\n"
        "cffi.FFI.dlopen = missing\n"
        "from coscribe.cli.main import main; main()"
    )
    call = ["export", "a.md", "--to", "pdf", "--out", "out", "--set", "stylesheet=house.css"]
    result = subprocess.run(
        [sys.executable, "-c", no_libraries, *call], cwd=tmp_path, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "apt install libpango" in result.stderr
