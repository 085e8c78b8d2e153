"""Each file in `pasted/` is shaped as a program fills the clipboard, beside what it must give."""

import re
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

from coscribe_document.markdown import read_markdown
from tests.browser.other_site import picture

PASTED = Path(__file__).with_name("pasted")
FROM_OFFICE = '<html xmlns:o="urn:schemas-microsoft-com:office:office">{}</html>'
RTF = (
    r"{\rtf1{\*\shppict{\pict{\*\picprop\shplid1025{\sp{\sn fLine}{\sv 0}}}\picw10\pngblip"
    r"\bliptag-1{\*\blipuid 0123456789abcdef}" + picture(40).hex("\n", 64) + "}}"
    r"{\nonshppict{\pict\picw10\wmetafile8 0100090000}}}"
)


def test_pasted_documents_keep_their_structure_and_reach_no_other_site(writing, other_site):
    window = writing()
    inline = f"data:image/png;base64,{b64encode(picture(40)).decode()}"

    def sample(name):
        text = (PASTED / name).read_text("utf-8")
        return text.replace("{site}", other_site.url).replace("{picture}", inline)

    for program in ("word", "libreoffice", "google_docs", "web"):
        window.text.click()
        window.paste({"text/rtf": RTF}, html=sample(f"{program}.html"), plain="Its text")
        expected = sample(f"{program}.md")
        stored = window.text.locator("img[src*='src=images']")
        expect(stored).to_have_count(expected.count("stored.png"))
        markdown = re.sub(r"images/\w+\.png", "stored.png", window.markdown())
        markdown = re.sub(r"\[\^\w+\]", "[^note]", markdown)
        assert read_markdown(markdown).tree == read_markdown(expected).tree, markdown
        window.press("Ctrl+z")
        assert window.markdown().strip() == "", program

    window.paste(html=sample("word.html"), plain="Its text")
    expect(window.text).to_contain_text("The file clip_image002.png is missing")
    assert "clerk" not in window.markdown()
    assert other_site.asked == []


def test_a_pasted_picture_is_stored_as_its_page_cropped_it(writing):
    window = writing()
    whole = picture(200, 100)
    from_word = {
        "text/rtf": r"{\rtf1{\pict\piccropl750\piccropr750\piccropt0\piccropb300"
        r"\picwgoal3000\pichgoal1500\pngblip " + whole.hex() + "}}",
        "text/html": FROM_OFFICE.format('<p>Plan <img src="file:///C:/clip_image001.png"></p>'),
    }
    from_google_docs = {
        "text/html": '<b id="docs-internal-guid-1" style="font-weight:normal"><p>Plan '
        '<span style="display:inline-block;overflow:hidden;width:200px;height:160px">'
        f'<img src="data:image/png;base64,{b64encode(whole).decode()}" width="400" height="200"'
        ' style="margin-left:-100px;margin-top:0px"></span></p></b>'
    }
    for clipboard in (from_word, from_google_docs):
        window.text.click()
        window.paste(clipboard, plain="Plan")
        stored = window.text.locator("img[src*='src=images']")
        expect(stored).to_have_js_property("naturalWidth", 100)
        expect(stored).to_have_js_property("naturalHeight", 80)
        window.press("Ctrl+z")
        expect(stored).to_have_count(0)


def test_pasted_text_that_was_blacked_out_stays_out(writing):
    window = writing()
    window.text.click()
    paragraph = (
        '<p>Pay:<span style="background:black;mso-highlight:black">91000</span>'
        '<span style="color:#000000;background-color:#000000">92000</span>'
        '<font color="#000000"><span style="background:#000000">93000</span></font>'
        '<span style="color:white;background:black;mso-highlight:black">high</span></p>'
    )
    window.paste(html=FROM_OFFICE.format(paragraph), plain="Pay")
    expect(window.text).to_have_text("Pay:high")
