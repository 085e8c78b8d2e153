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
        ("<html><head><title/><script src='a.js'/></head><body><p>a", "a"),
        (
            "<p style='mso-list:l0 level1'><![if !supportLists]>"
            "<span style='mso-list:Ignore'>Article 1<span>&nbsp; </span></span><![endif]>a",
            "Article 1 a",
        ),
        ("<div class='admonition note'><p>Deadline<p>a</div>", "> [!NOTE]\n> Deadline\n>\n> a"),
        ("<div class='admonition note'><p>Note<p>a</div>", "> [!NOTE]\n> a"),
        (
            "<p>a<a href=#footnote-1 id=footnote-ref-1>[1]</a>"
            "<ol><li id=footnote-1>Note <a href=#footnote-ref-1>↑</a></ol>",
            "a[^1]\n\n[^1]: Note",
        ),
        ("<pre>a<a href=#fn1>1</a></pre><p id=fn1>Note", "```\na1\n```\n\nNote"),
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


def test_the_letters_of_a_list_from_word_become_numbers_with_a_notice():
    item = "<p style='mso-list:l0 level1'><span style='mso-list:Ignore'>{}<span> </span></span>x"
    page = item.format("b)") + item.format("c)")
    assert converted("a.html", page) == ("2. x\n1. x\n", {"lettered_lists": 2})


def test_a_page_from_google_docs_keeps_its_title_lists_breaks_and_notes():
    page = """<style>@import url(https://example.org/css?kit=a);.c1{font-weight:700}</style>
    <p class="c2 title" id="h.a"><span>Plan</span></p>
    <ol class="c3 lst-kix_a1-0 start" start="1"><li><span class="c1">a</span></li></ol>
    <ul class="c3 lst-kix_a1-1 start"><li>b</li><li>c</li></ul>
    <ol class="c3 lst-kix_a1-0" start="2"><li>d</li></ol>
    <hr style="page-break-before:always;display:none;">
    <p>e<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup>
    <sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p>
    <div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a> Note</p><p>More</p></div>
    <div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a>Why?</p><p>Really?</p></div>"""
    assert converted("a.html", page) == (
        "# Plan\n\n1. **a**\n   - b\n   - c\n1. d\n\n"
        '<div style="page-break-after: always;"></div>\n\ne[^1]\n\n[^1]: Note\n\n    More\n',
        {"left_out_comments": 1},
    )
