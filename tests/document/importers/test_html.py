from base64 import b64encode

import pytest

from coscribe_document.readers import read_file
from tests.exporters.documents import picture
from tests.office_files import converted


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            "<H2>Été</H2><P>One\n two<P>Three <b>bold </b>end",
            "## Été\n\nOne two\n\nThree **bold** end",
        ),
        ("<ul><li>a</li><ul><li>b</ul><li>c</ul>", "- a\n  - b\n- c"),
        ("<p><font size=2>a" * 3000, "\n\n".join("a" * 3000)),
        ("<ol start=4><li>a</ol>", "4. a"),
        ("<ul><li><input type=checkbox checked> a</ul>", "- [x] a"),
        ("<pre><code class=language-py>a\n  b</code></pre>", "```py\na\n  b\n```"),
        ("<table><caption>T</caption><tr><td>a<td>b</table>", "T\n\n| a   | b   |\n| --- | --- |"),
        ("<table role=presentation><tr><td>a<td>b</table>", "a\n\nb"),
        (
            "<style>.c1{font-weight:700}</style>"
            "<b style='font-weight:normal'>a <i class=c1>b</i></b>",
            "a ***b***",
        ),
        ("<p style='mso-list:l0 level1'><span style='mso-list:Ignore'>3.</span>a", "3. a"),
        ("<h1 id=x>Our aims</h1><a href=#x>up</a>", "# Our aims\n\n[up](#our-aims)"),
        (
            "a<sup><a href=#fn1>1</a></sup><ol><li id=fn1>Note <a href=#fnref1>↩</a></ol>",
            "a[^1]\n\n[^1]: Note",
        ),
        ("<img src='../a b.png' alt=A><script>x()</script>", "![A](<../a b.png>)"),
        ("a <math><mfrac><mi>π</mi><mn>2</mn></mfrac></math>", "a $\\frac{\\pi}{2}$"),
        ("<html><body>a</body></html><p>after", "a\n\nafter"),
    ],
    ids=lambda each: each[:20],
)
def test_a_page_reads_as_a_browser_shows_it(html, markdown):
    assert converted("a.html", html) == (markdown + "\n", {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-15"])
def test_a_page_reads_the_same_in_any_encoding(encoding):
    page = "<meta charset=iso-8859-15>\r\n<p>L'œuvre : 3 €".encode(encoding)
    assert converted("a.htm", page)[0] == "L'œuvre : 3 €\n"


def test_an_embedded_image_becomes_a_file():
    page = f"<img src='data:image/png;base64,{b64encode(picture()).decode()}'><nav>Home</nav>"
    ((src, data),) = read_file("a.html", page.encode()).images.items()
    assert data == picture()
    assert converted("a.html", page) == (f"![]({src})\n", {"left_out_menus": 1})
