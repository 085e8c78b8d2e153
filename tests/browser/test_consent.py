"""Connecting an assistant, and limiting a token, from the page."""

from playwright.sync_api import expect

from tests.browser.test_pages import sign_in
from tests.mcp_client import list_tools
from tests.oauth_client import Program, parameters_of

MARKUP = "<img src=x> Desk"
PHONE = {"locale": "fr-FR", "viewport": {"width": 390, "height": 844}}


def desktop_program(server, name):
    """Its address is one of the server's own, since a window may ask nothing of another host."""
    return Program(server.url, client_name=name, redirect_uris=[f"{server.url}/api/health"])


def row(window, text):
    return window.page.get_by_role("listitem").filter(has_text=text)


def test_someone_signs_in_allows_an_assistant_within_limits_then_revokes_it(server, new_window):
    person = server.person("Consenting")
    person.project("Council")
    program = desktop_program(server, MARKUP)
    window = new_window(server.url)
    page = window.page
    state = "long " * 200
    page.goto(f"/oauth/authorize?{program.query(state=state)}")
    expect(page).to_have_url("/sign-in?next=%2Foauth%2Fauthorize")
    page.reload()  # Single sign-on leaves the page too.
    sign_in(window, person.email, person.password)
    shown = [MARKUP, "A program on this device (127.0.0.1)", person.email]
    expect(page.get_by_role("definition")).to_have_text(shown)
    page.get_by_label("What it reaches").select_option(label="Only “Council”")
    page.get_by_label("Read only").check()
    window.button("Allow").click()
    page.wait_for_url("**/api/health?*")
    answer = parameters_of(page.url)
    tokens = program.redeem(answer["code"]).json()
    assert (answer["state"], tokens["scope"]) == (state, "read")

    page.goto("/?dialog=sessions")
    expect(row(window, MARKUP)).to_contain_text("127.0.0.1Only “Council” · Read only")
    assert list_tools(server.url, tokens["access_token"]).status_code == 200
    window.button(f"Revoke {MARKUP}").click()
    expect(row(window, MARKUP)).to_have_count(0)
    assert list_tools(server.url, tokens["access_token"]).status_code == 401

    page.get_by_label("What is it for?").fill("Digest")
    page.get_by_label("What it reaches").select_option(label="Only “Council”")
    page.get_by_label("Read only").check()
    window.button("Create a token").click()
    expect(row(window, "Digest")).to_contain_text("Only “Council” · Read only")


def test_on_a_phone_in_french_a_wrong_request_is_explained_and_a_right_one_refused(
    server, author, window_of
):
    program = desktop_program(server, "W" * 100)
    window = window_of(author, **PHONE)
    page = window.page
    page.goto(f"/oauth/authorize?{program.query(redirect_uri='https://other.example/')}")
    expect(page.get_by_role("main")).to_contain_text("redirect_uri manque ou est incorrect")

    page.goto(f"/oauth/authorize?{program.query(scope='read')}")
    expect(page.get_by_label("Lecture seule")).to_be_checked()
    expect(page.get_by_label("Lecture seule")).to_be_disabled()
    assert page.get_by_role("main").evaluate("card => card.scrollWidth <= card.clientWidth")
    window.button("Refuser").click()
    page.wait_for_url("**/api/health?error=access_denied&*")
