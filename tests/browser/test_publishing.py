"""Publishing from the page, and the site as a visitor sees it, served or from a folder."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.other_site import picture
from tests.browser.test_accessibility import AXE
from tests.sites import Site

HERE = Path(__file__).parent
PHONE = {"width": 390, "height": 844}
_VIOLATIONS = """async () => (await axe.run({ preload: false })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((at) => `${id}: ${at.html}`))"""


@pytest.fixture
def site(author):
    return Site(author)


def unpacked(site, folder):
    for name, data in site.files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return (folder / "index.html").as_uri()


def open_dialog(window, site):
    window.page.goto(f"/?project={site.project}&dialog=publish")
    dialog = window.page.get_by_role("dialog")
    expect(dialog.get_by_label("Title of the site")).to_be_visible()
    return dialog


def test_an_owner_publishes_and_a_writer_sees_that_the_page_is_public(
    site, author, colleague, window_of
):
    rules = site.write("# Rules\n")
    for title in ("Minutes 10", "Minutes 2", "Accounts"):
        site.write(f"# {title}\n")
    author.share(rules, colleague)
    badge = window_of(colleague, rules).page.get_by_role("link", name="Public")
    window = window_of(author, permissions=["clipboard-read"])
    window.page.on("dialog", lambda question: question.accept())
    dialog = open_dialog(window, site)

    dialog.get_by_label("Filter by").fill("minu")
    window.button("Choose these 2").click()
    dialog.get_by_label("Filter by").fill("")
    dialog.get_by_role("checkbox", name="Rules").check()
    position = dialog.get_by_label("Position of “Rules”")
    position.fill("1")
    position.press("Enter")
    window.button("Move “Minutes 10” up").click()
    dialog.get_by_label("Home page").select_option(label="1. Rules")
    dialog.get_by_label("Address").fill(site.address)
    assert site.visit().status_code == 404
    expect(badge).to_have_count(0)
    window.button("Publish", dialog).click()

    expect(badge).to_have_attribute("href", site.path)
    assert [title for title, _ in site.menu()] == ["Rules", "Minutes 10", "Minutes 2"]
    window.button("Copy", dialog).click()
    copied = window.page.evaluate("navigator.clipboard.readText()")
    assert copied == window.url.rstrip("/") + site.path
    with window.page.expect_download() as download:
        window.button("Download as a static site").click()
    assert "minutes-10.html" in ZipFile(download.value.path()).namelist()

    window.button("Unpublish").click()
    expect(badge).to_have_count(0)
    assert site.visit().status_code == 404


def test_a_dialog_left_open_does_not_publish_again_what_was_withdrawn(site, author, window_of):
    rules, withdrawn = site.write("# Rules\n"), site.write("# Withdrawn\n")
    site.write("# News\n")
    site.publish(rules, withdrawn)
    window = window_of(author)
    dialog = open_dialog(window, site)
    dialog.get_by_role("checkbox", name="News").check()
    window.press("Escape")  # Playwright declines to discard the change.
    site.publish(rules)
    window.button("Update the site").click()
    expect(dialog.get_by_role("alert")).to_contain_text("changed meanwhile")
    expect(dialog.get_by_role("checkbox", name="Withdrawn")).not_to_be_checked()
    window.button("Update the site").click()
    expect(dialog.get_by_role("status")).to_have_text("The site is up to date.")
    assert [title for title, _ in site.menu()] == ["Home", "Rules", "News"]


@pytest.mark.parametrize("is_static", [False, True], ids=["served", "from a folder"])
def test_a_visitor_searches_and_follows_links(site, server, new_window, tmp_path, is_static):
    filler = "Du texte.\n\n" * 60
    meals = site.write(f"# Repas\n\nIMAGE\n\n{filler}## Été\n\nLe budget de l’École <b.\n")
    home = site.write(f"# Accueil\n\nVoir [l’été](/d/{meals}#été). Une école, un budget.\n")
    site.show_image(meals, picture(77))
    site.publish(home, meals, home_id=home, language="fr")
    window = new_window(tmp_path.as_uri() if is_static else server.url)
    page = window.page
    page.goto(unpacked(site, tmp_path) if is_static else site.path)
    summer = page.get_by_role("heading", name="Été")

    page.get_by_role("link", name="l’été").click()
    expect(summer).to_be_in_viewport()
    expect(page.get_by_alt_text("Plan")).to_have_js_property("naturalWidth", 77)
    page.get_by_role("link", name="Club").click()
    expect(page).to_have_title("Accueil · Club")

    box = page.get_by_label("Rechercher sur ce site")
    box.fill("piscine")
    expect(window.status).to_have_text("Aucune page ne contient ces mots.")
    box.fill("BUDGET ecol")
    expect(window.status).to_have_text("2 pages")
    box.fill("budget de l'ecole")
    expect(page.locator(".site-results a").first).to_have_text(
        "Repas › ÉtéLe budget de l’École <b."
    )
    window.press("ArrowDown", "Enter")
    expect(summer).to_be_in_viewport()


@pytest.mark.parametrize("is_static", [False, True], ids=["served", "from a folder"])
def test_nothing_that_a_writer_types_runs_or_fetches(
    site, author, window_of, other_site, tmp_path, is_static
):
    run = "document.title='ran'"
    away = other_site.url
    css = (
        f"@import url({away}/a.css); @font-face {{font-family: x; src: url({away}/a.woff)}}"
        f"p {{color: rgb(1, 2, 3); font-family: x; background: url({away}/a.png)}}"
        "h1 {background: url(/api/account/export)}"
        f"</style><script>{run}</script>"
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="{run}">'
        f'<script>{run}</script><image href="{away}/b.png"/></svg>'
    )
    document = site.write(
        f"---\ncoscribe:\n  overrides:\n    stylesheet: {json.dumps(css)}\n---\n\n# Hostile\n\n"
        f'<script>{run}</script>\n\n<img src="{away}/c.png" onerror="{run}">\n\n'
        f'<iframe src="{away}/d"></iframe><meta http-equiv="refresh" content="0;{away}/e">\n\n'
        f'[First](javascript:{run}) <a href=" JavaScript:{run}">Second</a>\n\nIMAGE\n'
    )
    site.show_image(document, svg.encode())
    site.publish(document, home_id=document, title=f"</title><script>{run}</script>")
    window = window_of(author)
    page = window.page
    answered = []
    page.on("response", lambda response: answered.append(response.url))
    start = unpacked(site, tmp_path) if is_static else window.url.rstrip("/") + site.path
    page.goto(start)

    expect(page.get_by_text("First")).to_have_css("color", "rgb(1, 2, 3)")
    image = page.get_by_alt_text("Plan").evaluate("image => image.naturalWidth && image.src")
    assert image.endswith(".png")
    expect(page.locator("article a, iframe")).to_have_count(0)
    expect(page.locator("script")).to_have_count(1)
    # The policy would stop even markup that got through.
    page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", _probe(run))
    page.locator("#probe").click()
    assert page.title().startswith("Hostile")
    assert other_site.asked == []
    assert answered == [start, image]
    assert any("Content Security Policy" in fault for fault in window.faults)
    window.faults.clear()


def _probe(script):
    return f'<button id="probe" onclick="{script}">Probe</button>'


def test_the_site_is_accessible_fits_a_phone_and_prints_without_its_menus(site, server, new_window):
    nodes = site.write((HERE / "every_node.md").read_text())
    site.publish(nodes, site.write((HERE / "conseil.md").read_text(), template="minutes"))
    page = new_window(server.url).page
    page.add_init_script(path=AXE)
    for name in ("", "missing", "conseil-de-la-mediatheque", "every-node"):
        page.goto(site.path + name)
        assert page.evaluate(_VIOLATIONS) == [], name
    for shown in ("math mfrac", "table td[colspan]", "[type=checkbox]:checked", "figure img"):
        expect(page.locator(shown).first).to_be_visible()
    page.locator("[role=doc-noteref]").click()
    expect(page.get_by_text("Because it matters.")).to_be_in_viewport()

    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_role("searchbox").fill("conseil")
    expect(page.locator(".site-results mark").first).to_be_visible()
    assert page.evaluate(_VIOLATIONS) == []
    page.get_by_role("button", name="Pages").click()
    page.locator(".site-pages").get_by_text("Conseil").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Conseil de la médiathèque")

    page.emulate_media(media="print")
    expect(page.locator("header:visible, nav:visible")).to_have_count(0)


def test_the_service_worker_leaves_a_site_to_the_server(site, author, window_of):
    site.publish(site.write("# Rules\n"))
    page = window_of(author, service_workers="allow").page
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    assert page.goto("/?view=trash").from_service_worker
    assert not page.goto(site.path).from_service_worker


def test_deleting_a_page_says_that_it_leaves_the_site_and_undo_puts_it_back(site, window_of):
    site.publish(site.write("# Rules\n"))
    window = window_of(site.owner)
    window.page.goto(f"/?project={site.project}")
    window.choose("Actions for Rules", "Delete")
    expect(window.page.get_by_text("is in the trash, and off the public site")).to_be_visible()
    assert site.visit("rules").status_code == 404
    window.button("Undo").click()
    expect(window.button("Actions for Rules")).to_be_attached()
    assert site.visit("rules").status_code == 200
