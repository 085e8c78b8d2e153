"""From the search box to the phrase or the thread."""

import pytest
from playwright.sync_api import expect

from tests.rich_store import sent

FILLER = "".join(f"Rien de neuf sous le soleil, jour {day}.\n\n" for day in range(150))
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def searched(window, typed):
    window.page.goto("/")
    window.page.get_by_role("searchbox").fill(typed)
    return window.page.locator(".results li")


def test_a_result_lights_its_phrase_and_opens_there(server, window_of):
    seeker = server.person("Seeker")
    seeker.create(
        f"# Séance\n\nLa cantine de la mairie a un budget.\n\n{FILLER}"
        f"🙂 Voici le **budget** de la cantine, enfin.\n\n{FILLER}"
    )
    window = window_of(seeker)
    results = searched(window, "« budget de la cantine »")
    expect(results.locator("mark")).to_have_text(["budget de la cantine"])
    results.get_by_role("link").click()
    expect(window.text.locator(".found")).to_have_text(["budget", " de la cantine"])
    expect(window.text.get_by_text("Voici le")).to_be_in_viewport()


def test_more_results_follow_the_first_twenty(server, window_of):
    seeker = server.person("Seeker")
    for number in range(1, 24):
        seeker.create(f"# Note {number}\n\nUn mot du budget.")
    window = window_of(seeker)
    results = searched(window, "budget")
    expect(results).to_have_count(20)
    window.button("Show more results").click()
    expect(results.locator("strong")).to_have_text([f"Note {n}" for n in range(23, 0, -1)])
    expect(results.nth(20).get_by_role("link")).to_be_focused()
    expect(window.page.locator(".results")).to_contain_text("23 documents found.")
    expect(window.button("Show more results")).to_have_count(0)
    window.page.get_by_role("searchbox").fill("mot")
    expect(results).to_have_count(20)


@pytest.mark.parametrize(("options", "resolved"), [({}, False), (PHONE, True)])
def test_a_comment_opens_at_its_thread(server, window_of, options, resolved):
    seeker = server.person("Seeker")
    document = seeker.create(f"# Travaux\n\n{FILLER}La fuite du préau.")
    body = {"text": "Appeler le plombier.", "quote": "fuite du préau"}
    thread = sent(seeker, "POST", f"documents/{document}/comments", body)["id"]
    sent(seeker, "PATCH", f"comments/{thread}", {"resolved": resolved})
    window = window_of(seeker, **options)
    results = searched(window, "plombier")
    expect(results).to_contain_text("In a comment")
    results.get_by_role("link").click()
    expect(window.page.locator(".comment").get_by_text("Appeler le plombier.")).to_be_in_viewport()
    if not resolved:
        expect(window.text.get_by_text("fuite du préau")).to_be_in_viewport()
