from playwright.sync_api import expect

from tests.browser.test_comments import comment, threads
from tests.browser.test_getting_in import CLIPBOARD, copied, join
from tests.browser.test_versions import drawn, name_version, version

MINUTES = "# Minutes\n\nThe vote is on Monday.\n\nIt costs 900.\n"


def test_three_people_invite_share_comment_suggest_accept_compare_restore_and_revoke(
    server, window_of, new_window
):
    admin, second = server.person("Admin", admin=True), server.person("Secretary")
    chair = window_of(admin, admin.create(MINUTES), **CLIPBOARD)
    chair.button("Share").click()
    for email, role in ((second.email, "editor"), ("treasurer@example.org", "commenter")):
        chair.page.get_by_label("Email").fill(email)
        chair.page.get_by_label("Access", exact=True).select_option(role)
        chair.button("Add").click()
        expect(chair.page.get_by_label("Email")).to_be_empty()
    chair.button("Invite").click()
    invitation = copied(chair)
    chair.press("Escape")
    chair.button("Version history").click()
    name_version(chair, "Name the present version", "Before the review")

    treasurer = new_window(server.url)
    join(treasurer, invitation, "Treasurer")
    treasurer.page.get_by_role("link", name="Minutes").click()
    expect(treasurer.text).to_be_visible()
    comment(treasurer, "900", f"Too low, @{second.email} ")

    secretary = window_of(second)
    secretary.page.goto("/")
    secretary.button("Notifications, 2 unread").click()
    secretary.page.get_by_role("menuitem", name="Treasurer mentioned you").click()
    threads(secretary).get_by_label("Reply").fill("Suggest a figure")
    secretary.press("Enter")
    expect(threads(treasurer)).to_contain_text("Suggest a figure")

    treasurer.select("900")
    treasurer.type("1200")
    expect(secretary.text.locator(".proposed-addition")).to_have_text("1200")
    assert chair.markdown() == MINUTES
    secretary.button("Accept", secretary.text).click()
    expect(chair.text).to_contain_text("It costs 1200.")

    version(chair, "Before the review").click()
    drawn(chair, ["900"], ["1200"])
    chair.button("Restore this version").click()
    chair.button("Restore").click()
    for window in (chair, secretary, treasurer):
        expect(window.text).to_contain_text("It costs 900.")
    assert chair.markdown() == MINUTES

    chair.button("Share").click()
    chair.button("Remove Treasurer").click()
    expect(treasurer.alert).to_contain_text("You no longer have access")
    expect(treasurer.page.locator("body")).not_to_contain_text("900")
    secretary.type(" at noon", after="Monday")
    expect(chair.text).to_contain_text("Monday at noon")
