"""Keeping files in a project, looking at them, and linking to them from a document."""

import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from tests.kept_files import (
    HOSTILE,
    SPREADSHEET,
    add_folder,
    add_member,
    content,
    image,
    keep,
    names,
)

PHONE = {"viewport": {"width": 390, "height": 800}}
UPLOADS = re.compile(r"/projects/\w+/files(\?folder_id=\w+)?$")
DROP = """(target, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes, type] of files)
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
    const { right, top } = target.getBoundingClientRect();
    const at = { clientX: right - 2, clientY: top + 5, cancelable: true, bubbles: true };
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, ...at }));
}"""
IS_DARK = """canvas =>
    canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[0] < 99"""
RUN_AS_SCRIPT = """src => new Promise((resolve) => document.head.append(Object.assign(
    document.createElement("script"),
    { src, onload: () => resolve("loaded"), onerror: () => resolve("refused") },
)))"""


@pytest.fixture
def project(author):
    made = author.project("Council")
    author.create("# Notes\n")
    return made


def drop(target, *files):
    target.evaluate(DROP, [[name, list(data), declared] for name, data, declared in files])


def choose(window, click, name, data=SPREADSHEET):
    with window.page.expect_file_chooser() as chooser:
        click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_nothing_in_a_file_runs_however_it_is_opened(window_of, author, project):
    page = window_of(author).page
    for name, data, declared in HOSTILE:
        file = keep(author, project, name, data, declared)
        page.goto(f"/f/{file}")
        expect(page.locator(".file-page > :is(.empty-state, img)")).to_be_visible()
        assert page.evaluate(RUN_AS_SCRIPT, f"/api/files/{file}/content") == "refused", name
        with page.expect_download() as download, suppress(Error):  # A download is no page.
            page.goto(f"/api/files/{file}/content")
        saved = download.value
        assert (saved.suggested_filename, Path(saved.path()).read_bytes()) == (name, data)
        assert page.evaluate("localStorage.getItem('ran')") is None, name


def test_the_sandbox_alone_stops_a_file_that_is_shown_as_a_page(window_of, author, project):
    """A proxy may rewrite the other headers. Without the policy too, the sample does run."""
    page = window_of(author).page
    reply = content(author, keep(author, project, *HOSTILE[0]))
    policy = {"content-security-policy": reply.headers["content-security-policy"]}
    for path, headers, title in (("/guarded", policy, ""), ("/unguarded", {}, "ran")):
        shown = {"body": reply.content, "content_type": "text/html", "headers": headers}
        tab = page.context.new_page()
        tab.route(f"**{path}", lambda route, _, shown=shown: route.fulfill(**shown))
        tab.goto(path)
        assert tab.title() == title


def test_scans_and_photos_show_on_a_phone(window_of, author, project):
    window = window_of(author, **PHONE)
    page = window.page
    # Pillow encodes these as scanners do: CCITT, JPEG and JPEG 2000.
    fax, colour = Image.new("1", (210, 297)), Image.new("RGB", (297, 210), "teal")
    others = [colour, Image.new("RGBA", (210, 297), "teal")]
    fax.save(scan := BytesIO(), "PDF", save_all=True, append_images=others)
    assert all(name in scan.getvalue() for name in (b"CCITTFax", b"DCTDecode", b"JPXDecode"))
    page.goto(f"/f/{keep(author, project, 'Convention ' * 20 + '.pdf', scan.getvalue())}")
    for number, is_wide in ((1, False), (2, True), (3, False)):
        sheet = page.get_by_role("img", name=f"Page {number}")
        sheet.scroll_into_view_if_needed()
        assert sheet.locator("canvas").evaluate(IS_DARK), number
        box = sheet.bounding_box()
        assert (box["width"] > box["height"]) == is_wide
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert Path(download.value.path()).read_bytes() == scan.getvalue()

    page.goto(f"/f/{keep(author, project, 'plan.tif', image('TIFF', (1200, 600)))}")
    plan = page.get_by_role("img", name="plan.tif")
    expect(plan).to_have_js_property("naturalWidth", 1200)
    box = plan.bounding_box()
    assert box["width"] <= 390
    assert box["width"] == pytest.approx(2 * box["height"], abs=2)


def test_a_file_is_added_renamed_moved_trashed_and_erased(window_of, author, project):
    folder, window = add_folder(author, project, "Accounts"), window_of(author)
    page, rows = (
        window.page,
        window.page.get_by_role("region", name="Files").get_by_role("listitem"),
    )
    page.goto(f"/?project={project}")
    choose(window, lambda: window.choose("More ways to import", "Add a file…"), "budget.xlsx")
    expect(rows).to_contain_text([re.compile("budget.xlsx.*kB.*Author")])

    window.choose("Actions for budget.xlsx", "Rename")
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    window.type("Bilan\n")
    window.choose("Actions for Bilan.xlsx", "Move…")
    page.get_by_role("option", name="Council / Accounts").click()
    expect(page.get_by_text("was moved to")).to_be_visible()
    expect(rows).to_have_count(0)
    assert names(author, project, folder_id=folder) == ["Bilan.xlsx"]

    page.goto(f"/?project={project}&folder={folder}")
    expect(rows).to_have_count(1)
    expect(page.get_by_text("This folder is empty")).to_be_hidden()
    rows.get_by_role("link").click()
    expect(page.get_by_text("There is no preview")).to_be_visible()
    window.choose("Actions for Bilan.xlsx", "Delete")
    expect(page.get_by_text("This folder is empty")).to_be_visible()
    window.button("Undo").click()
    window.choose("Actions for Bilan.xlsx", "Delete")
    expect(rows).to_have_count(0)

    page.goto("/?view=trash")
    page.on("dialog", lambda question: question.accept())
    window.button("Delete Bilan.xlsx for good").click()
    expect(page.get_by_text("The trash is empty")).to_be_visible()


def test_what_cannot_be_imported_is_offered_for_keeping_and_outlasts_an_outage(
    window_of, author, project
):
    window = window_of(author)
    page = window.page
    page.goto(f"/?project={project}")
    expect(page.get_by_text("This project is empty")).to_be_visible()
    dropped = [("budget.xlsx", SPREADSHEET, ""), ("a.txt", b"Text", ""), ("b.png", image(), "")]
    drop(page.locator("main"), *dropped)
    expect(page.get_by_text("One file was not imported")).to_be_visible()
    page.route(UPLOADS, lambda route: route.abort(), times=1)
    window.button("Keep as files").click()
    expect(window.alert.filter(has_text="was not added")).to_contain_text("cannot be reached")
    window.button("Try again").click()
    expect(page.get_by_role("region", name="Files").get_by_role("listitem")).to_have_count(2)
    expect(page.get_by_text("One file was not imported")).to_be_hidden()
    assert names(author, project) == ["b.png", "budget.xlsx"]


def test_a_link_to_a_picked_or_uploaded_file_is_one_step_of_undo(window_of, author, project):
    lease = keep(author, project, "Bail signé.pdf", folder_id=add_folder(author, project, "Legal"))
    keep(author, project, "Assurance.pdf")
    window = window_of(author, author.create("See\n\nThe quote\n", project_id=project))
    page = window.page
    window.type(" /file\n", after="See")
    expect(page.get_by_role("option")).to_have_count(2)
    page.get_by_label("Find a file of the project").fill("signe")
    expect(page.get_by_role("option")).to_have_text([re.compile("Legal / Bail signé.pdf")])
    window.press("Enter")
    expect(window.text).to_be_focused()
    assert window.markdown() == f"See [Bail signé.pdf](/f/{lease})\n\nThe quote\n"
    window.press("Ctrl+z")
    assert re.fullmatch(r"See\s*\n\nThe quote\n", window.markdown().replace("&#32;", " "))

    window.select("quote")
    window.choose("Insert", "File…")
    choose(window, window.button("Upload a file…").click, "quote.ods")
    expect(window.text.get_by_role("link")).to_have_text("quote")
    (uploaded,) = re.findall(r"The \[quote]\(/f/(\w+)\)", window.markdown())
    assert content(author, uploaded).content == SPREADSHEET


def test_dropped_files_are_linked_where_they_fell_while_people_type(
    window_of, author, colleague, project
):
    folder = add_folder(author, project, "Accounts")
    document = author.create("Start\n\nFigures\n\nEnd\n", project_id=project, folder_id=folder)
    author.share(document, colleague)
    mine, theirs = window_of(author, document), window_of(colleague, document)
    held = []
    mine.page.route(UPLOADS, lambda route: held.append(route), times=1)
    drop(mine.text.get_by_text("Figures"), ("a.xlsx", SPREADSHEET, ""), ("b [1].ods", b"", ""))
    expect(mine.page.get_by_role("progressbar")).to_be_visible()
    theirs.type("New\n", before="Start")
    mine.type("!", after="End")
    expect(mine.text).to_contain_text("New")
    held.pop().continue_()
    expect(theirs.text.get_by_role("link")).to_have_text(["a.xlsx", "b [1].ods"])
    assert re.search(r"\n\nFigures \[a.xlsx]\(/f/\w+\), \[b .*\)\n\nEnd!\n", mine.markdown())
    assert names(author, project, folder_id=folder) == ["a.xlsx", "b [1].ods"]

    outside = theirs.another_tab().page
    outside.goto(theirs.text.get_by_role("link").first.get_attribute("href"))
    expect(outside.get_by_role("heading")).to_have_text(
        "This file was deleted, or is not shared with you"
    )
    mine.press("Ctrl+z")
    assert mine.markdown() == "New\n\nStart\n\nFigures\n\nEnd!\n"


def test_a_commenter_suggests_a_link_and_cannot_upload(window_of, author, colleague, project):
    file = keep(author, project)
    add_member(author, project, colleague, "commenter")
    document = author.create("See\n", project_id=project)
    window = window_of(colleague, document)
    expect(window.text).to_have_attribute("contenteditable", "true")
    window.type(" /file\n", after="See")
    expect(window.page.get_by_role("option", name="budget.xlsx")).to_be_visible()
    expect(window.button("Upload a file…")).to_have_count(0)
    with window.page.expect_response(lambda reply: file in (reply.request.post_data or "")):
        window.page.get_by_role("option", name="budget.xlsx").click()
    assert author.markdown(document) == "See\n"


def test_a_files_address_survives_signing_in_and_a_guest_can_only_download(
    server, new_window, author, project
):
    file, window = keep(author, project), new_window(server.url)
    page = window.page
    page.goto(f"/f/{file}")
    page.get_by_label("Email").fill(author.email)
    page.get_by_label("Password").fill(author.password)
    window.press("Enter")
    expect(page.get_by_role("heading", name="budget.xlsx")).to_be_visible()

    guest = new_window(server.url)
    guest.page.goto(author.post(f"/api/projects/{project}/links", json={}).json()["path"])
    guest.page.get_by_role("link", name="budget.xlsx").click()
    expect(guest.page.get_by_role("heading", name="budget.xlsx")).to_be_visible()
    guest.button("Actions for budget.xlsx").click()
    expect(guest.page.get_by_role("menuitem")).to_have_text(["Download"])


def test_a_project_with_files_and_no_document_can_be_downloaded(window_of, author, project):
    keep(author, project)
    page = window_of(author).page
    page.goto(f"/?project={project}")
    page.get_by_role("button", name="Project actions").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Markdown").click(timeout=10_000)
    with ZipFile(download.value.path()) as archive:
        assert archive.read("budget.xlsx") == SPREADSHEET


def test_a_zip_can_leave_out_the_files_or_hold_nothing_else(window_of, author, project):
    keep(author, project)
    files_only = author.get(f"/api/projects/{project}/export").content
    author.create("# Notes\n", project_id=project)
    window = window_of(author)
    window.page.goto(f"/?project={project}")
    with ZipFile(window.download("Documents only (.md)", "Project actions").path()) as archive:
        assert archive.namelist() == ["Notes.md"]
    picked = {"name": "Scans.zip", "mimeType": "application/zip", "buffer": files_only}
    with window.page.expect_file_chooser() as chooser:
        window.page.get_by_role("button", name="Import", exact=True).click(timeout=10_000)
    chooser.value.set_files(picked)
    expect(window.page.get_by_text("Its files were added as they are")).to_be_visible()


def test_files_are_counted_filtered_and_found_by_name(window_of, author, project):
    keep(author, project, "Bail signé.pdf", subfolders="Office/Legal")
    window = window_of(author)
    page = window.page
    rows = page.get_by_role("region", name="Files").get_by_role("listitem")
    page.goto(f"/?project={project}")
    expect(page.get_by_role("link", name="Office 1 file")).to_be_visible()
    for address in (f"/?project={project}&kind=file", "/?kind=file"):
        page.goto(address)
        expect(rows).to_contain_text([re.compile("Bail signé.pdf.*Office / Legal")])
        expect(page.get_by_text("Kind: kept file")).to_be_visible()
    page.goto("/?kind=file&created=last-year")
    expect(page.get_by_text("No file matches")).to_be_visible()

    page.goto("/?q=bail")
    expect(page.get_by_text("1 file found by name.")).to_be_visible()
    expect(page.get_by_text("No document has")).to_have_count(0)
    rows.get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Bail signé.pdf")


def test_a_folder_named_like_its_project_fills_it_and_its_links_reach_the_kept_files(
    window_of, author, project, tmp_path
):
    (tmp_path / "council/Office").mkdir(parents=True)
    (tmp_path / "council/Home.md").write_text("[lease](Office/lease.pdf) or [it](Office/b.ods)\n")
    (tmp_path / "council/Office/lease.pdf").write_bytes(b"%PDF-1.4 a scan")
    window = window_of(author)
    page = window.page
    page.goto(f"/?project={project}")
    with page.expect_file_chooser() as chooser:
        window.choose("More ways to import", "A folder…")
    chooser.value.set_files(tmp_path / "council")
    window.button("Keep as a file").click()
    expect(page.get_by_role("link", name="Office 1 file")).to_be_visible()

    page.get_by_role("list", name="Documents").get_by_role("link", name="Home").click()
    expect(window.text.get_by_role("link", name="lease")).to_have_attribute(
        "href", re.compile("^/f/")
    )
    window.put_cursor(after="lea")
    expect(page.locator(".link-address")).to_have_text("lease.pdf")

    # A file that reaches its path by a renaming is found when the link is followed.
    renamed = keep(author, project, "a.ods", subfolders="Office")
    author.patch(f"/api/files/{renamed}", json={"name": "b.ods"}).raise_for_status()
    window.text.get_by_role("link", name="it").click(modifiers=["Control"])
    expect(page).to_have_url(f"/f/{renamed}")


def test_the_warnings_of_an_export_replace_those_of_the_last(window_of, author):
    window = window_of(author, author.create("![Map](gone.png)\n"))
    warnings = window.alert.filter(has_text="with warnings")
    window.download("Web page (HTML)")
    first = warnings.text_content()
    window.download("Markdown with images (zip)")
    expect(warnings.last).not_to_have_text(first)
    expect(warnings).to_have_count(1)
