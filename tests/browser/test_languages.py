"""A visitor loads the words of their own language, and the other's only if they ask."""

import re

from playwright.sync_api import expect

MENU = "Account and preferences"


def test_only_the_visitors_language_is_loaded(window_of, author):
    window = window_of(author, locale="fr-FR")
    asked = []
    window.page.on("request", lambda request: asked.append(request.url))
    window.open(author, author.create("Début\n"))
    expect(window.status).to_have_text("Enregistré")
    assert re.findall(r"/assets/(en|fr)-", " ".join(asked)) == ["fr"]


def test_the_language_changes_offline_and_typed_text_stays(network, away, author):
    window = away(author, service_workers="allow").open(author, author.create("Start\n"))
    window.page.wait_for_function("() => navigator.serviceWorker.controller")
    network.cut()
    expect(window.status).to_have_text("Offline")
    window.type(" typed", after="Start")
    window.box.fill("A question")

    window.choose(MENU, "Français")
    expect(window.status).to_have_text("Hors ligne")
    expect(window.text).to_have_text("Start typed")
    expect(window.box).to_have_value("A question")

    window.page.reload()
    expect(window.status).to_have_text("Hors ligne")
    expect(window.text).to_have_text("Start typed")


def test_a_language_that_cannot_be_fetched_says_so_and_leaves_the_page(writing):
    window = writing("Start\n")
    window.page.route("**/assets/fr-*.js", lambda route: route.abort())
    window.choose(MENU, "Français")
    expect(window.alert).to_contain_text("A part of the page could not be loaded")
    window.type(" typed", after="Start")
    assert window.markdown() == "Start typed\n"


def test_a_page_whose_words_do_not_come_offers_to_reload(window_of, author):
    window = window_of(author)
    window.page.route("**/assets/en-*.js", lambda route: route.abort())
    window.page.goto("/")
    expect(window.alert).to_contain_text("This page could not be loaded")
    window.page.unroute_all()
    window.button("Reload · Recharger").click()
    expect(window.button(MENU)).to_be_visible()
