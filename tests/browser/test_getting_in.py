"""The ways in, one's own account, and what an administrator does about people."""

import re

import httpx
from playwright.sync_api import expect

from tests.browser.test_pages import sign_in
from tests.server.test_getting_in import mailbox  # noqa: F401
from tests.server_process import Server, free_port

FIRST, SECOND, THIRD = (f"the {rank} password" for rank in ("first", "second", "third"))
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copied(window):
    """The link or the token that is on show, by way of the clipboard."""
    window.button("Copy").click()
    expect(window.button("Copied")).to_be_visible()
    return window.page.evaluate("navigator.clipboard.readText()")


def join(window, link, name):
    window.page.goto(link)
    window.page.get_by_label("Name").fill(name)
    window.page.get_by_label("Password").fill(FIRST)
    window.press("Enter")
    expect(window.button("Account and preferences")).to_contain_text(name[0])
    assert "#" not in window.page.url


def row(window, text):
    return window.page.get_by_role("listitem").filter(has_text=text)


def test_an_administrator_lets_someone_in_who_then_looks_after_their_account(
    server, window_of, new_window
):
    admin = window_of(server.person("Admin", admin=True), **CLIPBOARD)
    admin.page.goto("/?view=trash")
    admin.choose("Account and preferences", "Administration")
    for address in ("mistyped@example.org", "registrar@example.org"):
        admin.page.get_by_label("Email").fill(address)
        admin.press("Enter")
        expect(admin.page.get_by_label(f"Invitation for {address}")).to_be_focused()
    admin.button("Withdraw the invitation of mistyped@example.org").click()
    expect(row(admin, "mistyped")).to_have_count(0)
    expect(admin.page.get_by_text("No email was sent")).to_be_visible()
    invitation = copied(admin)

    clerk = new_window(server.url, **CLIPBOARD)
    page = clerk.page
    join(clerk, invitation, "Registrar")
    expect(clerk.text).to_contain_text("Welcome")
    clerk.choose("Account and preferences", "Change password")
    page.get_by_label("New password").fill(SECOND)
    page.get_by_label("Current password").fill("not this one")
    clerk.press("Enter")
    expect(clerk.alert).to_contain_text("current password is wrong")
    page.get_by_label("Current password").fill(FIRST)
    clerk.press("Enter")
    expect(clerk.alert).to_contain_text("Your password is changed")

    account = {"email": "registrar@example.org", "password": SECOND}
    laptop = httpx.post(f"{server.url}/api/session", json=account).raise_for_status().cookies
    clerk.choose("Account and preferences", "Sessions and tokens")
    expect(row(clerk, "This browser")).to_contain_text("Chrom")
    page.get_by_label("What is it for?").fill("Backup")
    clerk.press("Enter")
    bearer = {"Authorization": f"Bearer {copied(clerk)}"}
    for name, proof in (("Backup", {"headers": bearer}), ("Unknown browser", {"cookies": laptop})):
        assert httpx.get(f"{server.url}/api/session", **proof).status_code == 200
        clerk.button(f"Revoke {name}").click()
        expect(row(clerk, name)).to_have_count(0)
        assert httpx.get(f"{server.url}/api/session", **proof).status_code == 401
    clerk.press("Escape")

    admin.page.reload()
    admin.choose("Actions for Registrar", "Make administrator")
    expect(row(admin, "Registrar")).to_contain_text("Administrator")
    admin.choose("Actions for Registrar", "Disable the account…")
    admin.button("Disable", admin.page.get_by_role("dialog")).click()
    expect(row(admin, "Registrar")).to_contain_text("Disabled")
    expect(clerk.alert.filter(has_text="You were signed out")).to_be_visible()
    admin.choose("Actions for Registrar", "Enable the account")
    expect(row(admin, "Registrar")).to_contain_text("Administrator")
    admin.choose("Actions for Registrar", "Link to reset the password")

    page.context.clear_cookies()
    page.goto(invitation)
    expect(page.get_by_text("This link is used or out of date")).to_be_visible()
    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("link", name="Forgot your password?").click()
    expect(page.get_by_text("Ask an administrator for a link")).to_be_visible()
    page.goto(copied(admin))
    page.get_by_label("New password").fill(THIRD)
    clerk.press("Enter")
    expect(page).to_have_url("/")
    assert httpx.post(f"{server.url}/api/session", json=account | {"password": THIRD}).is_success


def test_the_sign_in_page_offers_all_the_ways_in_that_the_server_has(tmp_path, mailbox, new_window):  # noqa: F811
    port = free_port()
    settings = {
        "COSCRIBE_URL": f"http://127.0.0.1:{port}",
        "COSCRIBE_SMTP_URL": mailbox.url,
        "COSCRIBE_MAIL_FROM": "coscribe@example.org",
        "COSCRIBE_SIGN_UP": "open",
        # It publishes no OpenID configuration, so signing on fails.
        "COSCRIBE_OIDC_ISSUER": f"http://127.0.0.1:{port}",
        "COSCRIBE_OIDC_CLIENT_ID": "coscribe",
        "COSCRIBE_OIDC_NAME": "Town hall",
    }
    with Server(tmp_path, settings, port=port) as server:
        server.person("Admin", admin=True)
        window = new_window(server.url)
        page = window.page
        page.goto("/?view=trash")
        single = page.get_by_role("link", name="Continue with Town hall")
        expect(single).to_have_attribute("href", "/api/openid/start?next=%2F%3Fview%3Dtrash")
        single.click()
        expect(window.alert).to_contain_text("Single sign-on failed")

        page.get_by_role("link", name="Create an account").click()
        page.get_by_label("Name").fill("Resident")
        sign_in(window, "resident@example.org", FIRST)
        expect(window.text).to_contain_text("Welcome")
        window.choose("Account and preferences", "Sign out")
        page.get_by_role("link", name="Forgot your password?").click()
        page.get_by_label("Email").fill("resident@example.org")
        window.press("Enter")
        expect(window.status).to_contain_text("a link is on its way")
        page.goto(re.search(r"http\S+", mailbox.get(timeout=15).get_content())[0])
        expect(page.get_by_label("Email")).to_have_value("resident@example.org")
