"""The template panel, the profile, and projects."""

import io
import re
import zipfile

from PIL import Image
from playwright.sync_api import expect

HAS_RED = """(page) => {
    const canvas = page.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).includes(0xff0000ff);
}"""


def choose_file(window, button, name, content):
    with window.page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})


def name_it(window, name):
    window.page.get_by_role("dialog").get_by_label("Name").fill(name)
    window.press("Enter")
    expect(window.page.get_by_role("dialog")).to_have_count(0)


def test_the_settings_change_the_page_and_the_pdf_beside_them(writing):
    window = writing("# Plan\n\n![Map](missing.png)\n\n" + "Words\n\n" * 250)
    page, panel = window.page, window.page.get_by_role("region", name="Template")
    window.button("Template").click()
    expect(page).to_have_url(re.compile(r"\?panel=template$"))
    first, last = page.get_by_role("img", name="Page 1", exact=True), page.locator(".pdf-page").last
    expect(first.locator("canvas")).to_be_visible()
    expect(last.locator("canvas")).to_have_count(0)
    expect(panel.get_by_role("list", name="Warnings")).to_contain_text("missing.png")
    assert not first.evaluate(HAS_RED)
    labels = panel.locator("label").all_text_contents()
    assert len(labels) > 50
    assert [each for each in labels if not each[0].isupper()] == []

    panel.get_by_text("Colours", exact=True).click()
    panel.get_by_label("Headings colour").fill("#ff0000")
    page.wait_for_function(HAS_RED, arg=first.element_handle())
    window.button("Reset: Headings colour").click()
    expect(window.text.locator("h1")).not_to_have_css("color", "rgb(255, 0, 0)")

    window.saved()
    expect(page.locator(".pdf-preview")).to_have_attribute("aria-busy", "false")
    last.scroll_into_view_if_needed()
    with page.expect_response("**/export?format=pdf"):
        window.type(" B", after="Plan")
    expect(page.locator(".pdf-preview")).to_have_attribute("aria-busy", "false")
    expect(last.locator("canvas")).to_be_in_viewport()

    window.button("Minutes").click()
    place = page.locator(".sheet").get_by_label("Place")
    place.fill("Town hall")
    window.button("Letter").click()
    expect(place).to_have_value("")
    window.button("Minutes").click()
    expect(place).to_have_value("Town hall")
    page.go_back()
    expect(panel).to_have_count(0)


def test_a_look_is_saved_with_its_logo_shared_and_exchanged_as_a_file(server, window_of, colleague):
    designer = server.person("Designer")
    window = window_of(designer, designer.create("Text\n"))
    page, logo = window.page, io.BytesIO()
    page.on("dialog", lambda dialog: dialog.accept())
    Image.new("RGB", (40, 20), "navy").save(logo, "png")
    window.button("Template").click()
    page.get_by_text("Logo", exact=True).click()
    choose_file(window, page.get_by_label("Logo image"), "logo.png", logo.getvalue())
    expect(page.get_by_role("img", name="Logo")).to_have_js_property("naturalWidth", 40)
    page.get_by_label("Logo width").fill("50")

    def offered():
        listed = colleague.get("/api/templates").json()["templates"]
        return {t["name"]: t["parameters"]["logo.width"] for t in listed if not t["shipped"]}

    window.button("Save as my template").click()
    name_it(window, "Club")
    window.choose("Actions for Club", "Rename")
    name_it(window, "School")
    with page.expect_response("**/api/templates/*"):
        window.choose("Actions for School", "Share with everyone")
    assert offered()["School"] == 50
    toml = window.download("Download (TOML)", "Actions for School").path().read_bytes()
    window.choose("Actions for School", "Delete")
    expect(window.button("School")).to_have_count(0)

    choose_file(window, window.button("Upload"), "bad.toml", b"[page]\npaper = 'a9'")
    expect(window.alert).to_contain_text("page.paper")
    choose_file(window, window.button("Upload"), "school.toml", toml)
    window.button("School").click()
    expect(window.button("School")).to_have_attribute("aria-pressed", "true")


def test_a_letter_starts_from_the_profile_in_the_open_project_which_downloads(server, window_of):
    clerk = server.person("Clerk")
    clerk.create("# Loose\n")
    window = window_of(clerk)
    page = window.page
    page.goto("/")
    window.choose("Account and preferences", "Profile")
    page.get_by_label("Postal address").fill("2 High Street\nYork")
    name_it(window, "The Clerk")
    expect(window.button("Account and preferences")).to_be_focused()

    window.button("New project").click()
    name_it(window, "Parish")
    expect(page.get_by_text("This project is empty")).to_be_visible()
    window.button("Letter").click()
    expect(page.get_by_label("Sender")).to_have_value("The Clerk\n2 High Street\nYork")
    page.get_by_label("Subject").fill("Bench")
    page.get_by_role("link", name="Parish").click()
    page.get_by_role("link", name="All documents").click()
    window.choose("Actions for Loose", "Move…")
    page.get_by_role("option", name="Parish").click()
    window.button("Give").click()

    page.get_by_role("navigation").get_by_role("link", name="Parish 2").click()
    page.reload()
    window.choose("Project actions", "Rename the project")
    name_it(window, "Council")
    expect(page.get_by_role("heading", level=1)).to_have_text("Council")
    archive = zipfile.ZipFile(window.download("Web page (HTML)", "Project actions").path())
    assert sorted(name.rpartition("/")[2] for name in archive.namelist()) == [
        "Bench.html",
        "Loose.html",
    ]
    window.choose("Project actions", "Delete the project")
    window.button("Delete", page.get_by_role("dialog")).click()
    expect(page.get_by_role("link", name="Council")).to_have_count(0)
    expect(page.get_by_role("link", name="Loose")).to_be_visible()
