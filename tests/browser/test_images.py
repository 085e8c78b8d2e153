import re

from playwright.sync_api import expect

from tests.browser.other_site import picture
from tests.server_process import Server

HAND_OVER = """(page, [how, name, type, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], name, { type }));
    const { right, top } = page.lastElementChild.getBoundingClientRect();
    const options = { clientX: right - 2, clientY: top + 5, cancelable: true, bubbles: true };
    page.dispatchEvent(how === "paste"
        ? new ClipboardEvent(how, { clipboardData: data, ...options })
        : new DragEvent(how, { dataTransfer: data, ...options }));
}"""
UPLOADS = re.compile(r"/assets$")
STORED = r"images/\w+\.png"


def hand_over(window, how, name, data, type="image/png"):
    window.text.evaluate(HAND_OVER, [how, name, type, list(data)])


def choose_file(window, button, width):
    with window.page.expect_file_chooser() as chooser:
        window.button(button).click()
    assert ".heic" in chooser.value.element.get_attribute("accept")
    chooser.value.set_files({"name": "new.png", "mimeType": "image/png", "buffer": picture(width)})


def shows(window, *widths):
    """Waits until the page shows stored pictures of these widths, and no others."""
    window.page.wait_for_function(
        """widths => widths.join() === [...document.querySelectorAll(".picture img[src^='/api']")]
            .map((image) => image.naturalWidth).filter(Boolean).join()""",
        arg=list(widths),
        timeout=15_000,
    )


def test_an_image_shows_at_once_outlasts_a_failure_and_is_edited_in_place(together):
    mine, theirs = together("Photo\n\nEnd\n")
    held = []
    mine.page.route(UPLOADS, lambda route: held.append(route))
    mine.put_cursor(after="Photo")
    hand_over(mine, "paste", "roof.png", picture(200, 100))
    image = mine.text.locator(".picture img").first
    expect(image).to_have_js_property("naturalWidth", 200)
    expect(mine.text.get_by_role("progressbar", name="Uploading roof.png")).to_be_visible()
    expect(theirs.text).to_contain_text("roof.png has not arrived yet")

    held.pop().abort()
    expect(mine.alert).to_contain_text(re.compile("roof.png was not added.*cannot be reached"))
    leaving = "() => dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert not mine.saved().page.evaluate(leaving)
    theirs.type("A new line\n", before="Photo")
    mine.page.unroute(UPLOADS)
    mine.button("Try again").click()
    shows(theirs, 200)
    assert mine.saved().page.evaluate(leaving)
    mine.press("Ctrl+z")
    assert mine.markdown() == "A new line\n\nPhoto\n\nEnd\n"
    mine.press("Ctrl+y")
    shows(mine, 200)

    image.click()
    expect(mine.page.get_by_label("Caption")).to_be_visible()
    mine.type("\nThe roof\tRed tiles\n")
    grip = mine.text.locator(".resize-handle").last.bounding_box()
    mine.page.mouse.move(grip["x"] + 10, grip["y"] + 20)
    mine.page.mouse.down()
    mine.page.mouse.move(grip["x"] + 60, grip["y"] + 20, steps=3)
    mine.page.mouse.up()
    expect(theirs.text.get_by_role("img", name="Red tiles")).to_have_js_property("width", 300)
    expect(theirs.text.locator(".caption")).to_have_text("The roof")
    mine.press("Ctrl+Alt+k")
    assert image.evaluate("image => image.width") > 340
    mine.button("Original size").click()
    choose_file(mine, "Replace with a file", 120)
    shows(theirs, 120)
    assert re.search(rf'\n\n!\[Red tiles\]\({STORED} "The roof"\)\n\nEnd', mine.markdown())
    mine.press("Ctrl+z")
    shows(theirs, 200)

    hand_over(mine, "drop", "minutes.pdf", b"%PDF", "application/pdf")
    expect(mine.alert).to_contain_text(re.compile("Only images.*minutes.pdf"))
    hand_over(mine, "drop", "IMG_1.HEIC", b"cut short", "")
    expect(mine.text.get_by_role("alert")).to_contain_text("not a sound image")
    mine.button("Remove", within=mine.text).click()
    assert "HEIC" not in mine.markdown()


def test_images_come_from_a_site_a_file_or_another_document(tmp_path, window_of, other_site):
    with Server(tmp_path, {"COSCRIBE_IMAGE_HOSTS": "127.0.0.1"}) as server:
        author = server.person("Author")
        site = other_site.url
        markdown = f"Top\n\n![Map]({site}/map.png)\n\n![](plan.png)\n\n![]({site}/gone.png)\n"
        document = author.create(markdown)
        mine, theirs = window_of(author, document), window_of(author, document)
        expect(theirs.text.locator(".image-card").first).to_contain_text(other_site.host)
        assert other_site.asked == []
        mine.button("Store a copy").first.click()
        shows(theirs, 77)
        assert mine.markdown() == markdown
        mine.button("Store a copy").click()
        expect(mine.alert).to_contain_text("404")
        mine.button("Cancel").click()
        choose_file(mine, "Upload it", 50)
        shows(theirs, 77, 50)

        mine.put_cursor(after="Top")
        mine.press("Ctrl+a", "Ctrl+c")
        other = author.create()
        theirs.visit(other)
        mine.visit(other).text.click()
        mine.press("Ctrl+v")
        shows(theirs, 77, 50)
        assert other_site.asked == ["/map.png", "/gone.png"]

        mine.visit(author.create()).text.click()
        mine.type("/uploaded\n")
        pictures = mine.page.get_by_role("dialog").get_by_role("img")
        expect(pictures).to_have_count(2)
        expect(pictures.first).not_to_have_js_property("naturalWidth", 0)
        width = pictures.first.evaluate("image => image.naturalWidth")
        pictures.first.click()
        shows(mine, width)
        expect(mine.text).to_be_focused()
        for window in (mine, theirs):
            window.page.close()


def test_an_image_that_is_only_out_of_reach_is_not_offered_for_replacement(
    network, new_window, author
):
    window = network.sign_in(new_window(network.url), author)
    window.open(author, author.create("![Plan](plan.png)\n"))
    expect(window.button("Upload it")).to_be_visible()
    network.cut()
    expect(window.text).to_contain_text("It will show once the server is back")
    expect(window.button("Upload it")).to_have_count(0)
    network.mend()
    expect(window.button("Upload it")).to_be_visible()
