"""Links, guests, shared projects, notifications and the trash."""

import io
from datetime import UTC, datetime, timedelta

from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_getting_in import CLIPBOARD, copied, row
from tests.browser.test_offline import stored, until
from tests.browser.test_pages import sign_in


def new_link(window, role="viewer"):
    window.page.get_by_label("What the link allows").select_option(role)
    window.page.get_by_label("How long it lasts").select_option("7")
    with window.page.expect_response("**/shares"):
        window.button("Create a link").click()
    return copied(window)


def test_a_guest_reads_a_project_until_its_link_is_revoked_and_another_link_needs_an_account(
    server, window_of, new_window
):
    host, neighbour = server.person("Host"), server.person("Neighbour")
    project = host.post("/api/projects", json={"name": "Fair"}).json()["id"]
    document = host.create("# Stalls\n\nSoon\n", project_id=project, template="report")
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    sent = host.post(f"/api/documents/{document}/assets", files={"file": picture.getvalue()})
    host.edit(document, ("Soon", f"Soon ![Map]({sent.json()['src']})")).raise_for_status()
    soon = (datetime.now(UTC) + timedelta(seconds=1)).isoformat()
    host.post(f"/api/projects/{project}/links", json={"expires_at": soon}).raise_for_status()

    owner = window_of(host, **CLIPBOARD)
    owner.page.goto(f"/?project={project}&dialog=share")
    link = new_link(owner)
    guest = new_window(server.url)
    page, failures = guest.page, []
    page.goto(link)
    expect(page).to_have_url(f"/?project={project}")
    page.on("response", lambda reply: reply.ok or failures.append(reply.url))
    page.get_by_role("link", name="Stalls").click()
    expect(guest.text.get_by_alt_text("Map")).to_have_js_property("naturalWidth", 40)
    expect(page.locator(".sheet")).to_have_attribute("data-cover", "true")

    owner.open(host, document).type(" open", after="Soon")
    expect(owner.page.locator(".people")).to_contain_text("Guest")
    expect(guest.text).to_contain_text("Soon open")
    assert "Soon open" in guest.download("Markdown").path().read_text()
    expect(page.get_by_role("banner").get_by_role("button")).to_have_count(3)
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    guest.button("More").click()
    expect(page.get_by_role("menuitem")).to_contain_text(["All commands", "Shortcuts"])
    expect(page.get_by_role("menuitem")).to_have_count(3)
    assert (failures, page.evaluate("indexedDB.databases()")) == ([], [])

    owner.button("Share").click()
    for_accounts = new_link(owner, "editor")
    owner.page.get_by_role("link", name="See with whom").click()
    expect(row(owner, "Expired")).to_have_count(1)
    row(owner, "Until").filter(has_not_text="Expired").get_by_role("button").click()
    expect(guest.alert).to_contain_text("This link has expired or was withdrawn")
    expect(page.locator("body")).not_to_contain_text("Soon")

    page.goto(for_accounts)
    expect(page).to_have_url("/sign-in?next=%2Flink")
    sign_in(guest, neighbour.email, neighbour.password)
    expect(page).to_have_url(f"/d/{document}")
    expect(guest.text).to_have_attribute("contenteditable", "true")
    owner.page.go_back()
    expect(row(owner, "Until")).to_contain_text("Opened by Neighbour")
    page.on("dialog", lambda question: question.accept())
    guest.choose("More", "Leave the document")
    expect(guest.text).to_contain_text("Welcome")
    assert neighbour.get(f"/api/documents/{document}").status_code == 404

    # Whoever signs in from a guest's page has their own rights there.
    page.context.clear_cookies()
    page.goto(host.post(f"/api/documents/{document}/links", json={}).json()["path"])
    expect(guest.status).to_have_text("Read only")
    page.reload()
    page.get_by_role("link", name="Sign in").click()
    sign_in(guest, host.email, host.password)
    expect(guest.button("Share")).to_be_visible()


def test_what_is_shared_with_you_is_announced_and_can_be_left_and_your_own_goes_by_the_trash(
    server, author, window_of
):
    keeper = server.person("Keeper")
    project = author.post("/api/projects", json={"name": "Archives"}).json()["id"]
    author.create("# Deeds\n", project_id=project)
    old, _, _ = (keeper.create(f"# {title}\n") for title in ("Old", "Older", "Oldest"))
    window = window_of(keeper, old)
    page = window.page
    page.on("dialog", lambda question: question.accept())
    until(lambda: stored(window, "copies") == 1)
    window.choose("More", "Delete the document")
    expect(page.get_by_role("link", name="Old")).to_have_count(2)
    until(lambda: stored(window, "copies") == 0)
    window.button("Undo", window.alert).click()
    expect(page.get_by_role("link", name="Old")).to_have_count(3)

    author.put(f"/api/projects/{project}/shares/{keeper.email}", json={"role": "viewer"})
    until(lambda: keeper.get("/api/notifications").json()["notifications"])
    page.evaluate("dispatchEvent(new Event('focus'))")
    window.button("Notifications, 1 unread").click()
    page.get_by_role("menuitem", name="Author gave you access to Archives").click()
    expect(page.get_by_role("link", name="Deeds")).to_contain_text("Can view")
    expect(window.button("Notifications")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("Archives")
    expect(window.button("New document")).to_have_count(0)
    window.choose("Actions for Deeds", "Leave")
    expect(window.alert).to_contain_text("It comes from its project")
    window.choose("Project actions", "Leave the project")
    expect(page.get_by_role("link", name="Archives")).to_have_count(0)

    for title in ("Old", "Older", "Oldest"):
        window.choose(f"Actions for {title}", "Delete")
        expect(window.button(f"Actions for {title}")).to_have_count(0)
        if title == "Older":
            keeper.create("# Kept\n")
    page.get_by_role("link", name="Trash").click()
    window.button("Restore Old").click()
    window.button("Delete Older for good").click()
    expect(row(window, "Deleted on")).to_contain_text(["Oldest"])
    expect(row(window, "Deleted on")).to_have_count(1)
    window.button("Empty the trash").click()
    expect(page.get_by_text("The trash is empty")).to_be_visible()
    titles = {each["title"] for each in keeper.get("/api/documents").json()["documents"]}
    assert (titles, keeper.get("/api/trash").json()) == ({"Old", "Kept"}, {"documents": []})
