"""The window itself fails a test on an error, a breach of the policy or an outside request."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.test_schema import DECLARED, EVERY_NODE

RUN = "window.ran=1"

SET_EVERY_ATTRIBUTE = """(page, [declared, value]) => {
    const fragment = page.editor.state["y-sync$"].type;
    const all = (attrs) => Object.fromEntries(Object.keys(attrs ?? {}).map((key) => [key, value]));
    fragment.doc.transact(() => {
        for (const each of [...fragment.createTreeWalker(() => true)]) {
            if (each.nodeName) {
                const attrs = { ...declared.nodes[each.nodeName].attrs, marks: 0, onclick: 0 };
                for (const key in attrs) each.setAttribute(key, value);
            } else if (each.toString().includes("Plain")) {
                const { link, bold, anchor } = declared.marks;
                each.format(0, 5, { link: all(link.attrs), bold: all(bold.attrs), anchor: value });
            }
        }
    }, "another client");
}"""
SET_PRESENCE = """(page, [field, value]) => {
    const images = page.editor.state["images$"];
    images.provider.awareness.setLocalStateField(field, value);
}"""


def is_inert(window):
    live = "script, iframe, object, embed, style, [onerror], [onload], [onclick]"
    expect(window.text.locator(live)).to_have_count(0)
    addresses = window.text.locator("a[href]").evaluate_all("all => all.map((a) => a.protocol)")
    assert set(addresses) <= {"http:", "https:", "mailto:"}
    assert window.page.evaluate("window.ran") is None


def test_markup_addresses_and_drawings_in_a_document_do_nothing(writing, other_site):
    site = other_site.url
    markup = f"<img src='{site}/a.png' onerror='{RUN}'>"
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' onload='{RUN}'><image href='{site}/b'/></svg>"
    window = writing(
        f"<script>{RUN}</script>\n\n{svg}\n\nInline {markup} "
        f"[one](javascript:{RUN}) [two](data:text/html,x) [](vbscript:x) [three][far]\n\n"
        f"[far]: JavaScript:{RUN}\n\n![{markup}](data:image/svg+xml,{quote(svg)})\n\n"
        f"$\\href{{javascript:{RUN}}}{{x}} \\includegraphics{{{site}/c.png}}$\n\n"
        f"```html\n{markup}\n```\n\n"
        "```mermaid\n"
        f'%%{{init: {{"securityLevel": "loose", "themeCSS": "@import url({site}/d);"}}}}%%\n'
        f'flowchart LR\n  A["{markup}"] --> B@{{ img: "{site}/e.png" }}\n'
        f'  click A "javascript:{RUN}"\n```\n\n'
        f"```mermaid\n{markup}\n```\n"
    )
    expect(window.text.locator(".katex")).to_be_visible()
    expect(window.text.get_by_role("img", name="Diagram")).to_have_count(1)
    expect(window.text.locator(".preview-failure")).to_contain_text("onerror")
    for shown in (f"<script>{RUN}</script>", svg, markup, f"[far]: JavaScript:{RUN}"):
        expect(window.text).to_contain_text(shown)
    for link in window.text.locator("a").all():
        link.click(modifiers=["ControlOrMeta"])
    is_inert(window)
    assert len(window.page.context.pages) == 1
    assert other_site.asked == []


def test_whatever_a_peer_puts_in_attributes_or_presence_leaves_the_page_working(
    writing, window_of, author, server, other_site
):
    markup = f"\"><img src='{other_site.url}/a.png' onerror='{RUN}'>"
    mine, stranger = writing(EVERY_NODE), server.person("Prankster")
    stranger.patch("/api/session", json={"name": markup}).raise_for_status()
    author.share(mine.document, stranger)
    theirs = window_of(stranger, mine.document)
    theirs.put_cursor(after="Plain")
    colour = f"red; background: url({other_site.url}/b.png)"
    theirs.text.evaluate(SET_PRESENCE, ["user", {"name": markup, "color": colour}])
    expect(mine.text.locator(".peer-cursor")).to_have_attribute("data-name", markup)
    theirs.text.blur()

    values = [markup, f"javascript:{RUN}", colour, -1e9, {"toString": 1}, [[True]], None]
    place = {"item": {"client": "x", "clock": -1}}
    cursors = [5, {"anchor": None}, {"anchor": {}, "head": {}}, {"anchor": place, "head": place}]
    for turn, value in enumerate(values):
        theirs.text.evaluate(SET_PRESENCE, ["cursor", cursors[turn % len(cursors)]])
        theirs.text.evaluate(SET_EVERY_ATTRIBUTE, [DECLARED, value])
        theirs.saved().text.evaluate(
            "(page, n) => page.editor.commands.insertContent(n)", f"§{turn}"
        )
        expect(mine.text).to_contain_text(f"§{turn}")
        is_inert(mine)
    assert len(mine.crdt_state()) == 2, "Showing sound values has written nothing."
    mine.type(" holds", after="The end")
    assert "The end holds" in mine.markdown()
    assert other_site.asked == []
