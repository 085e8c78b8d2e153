"""Each file in `pasted/` is shaped as a program fills the clipboard, beside what it must give."""

import re
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

from coscribe_document.markdown import read_markdown
from tests.browser.other_site import picture

PASTED = Path(__file__).with_name("pasted")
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
