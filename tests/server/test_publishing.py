"""A project's site shows what an owner chose, to anyone, and nothing else."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from coscribe.features.publishing.bounded_cache import BoundedCache
from tests.exporters.documents import picture
from tests.server.test_chat_private_sources import APPLIED, HELD, OFFER, fill_in, join, outcome
from tests.server_process import Server, coscribe
from tests.sites import Site
from tests.stores import query
from tests.sync_client import SyncClient


@pytest.fixture
def site(author):
    return Site(author)


def text_of(page):
    return " ".join(page.find(".//article").text_content().split())


def activity(server, site):
    lines = (
        "SELECT action, title FROM activity WHERE project_id = :project "
        "AND action IN ('published', 'unpublished', 'exported') ORDER BY created_at"
    )
    return [tuple(line) for line in query(server.data, lines, project=site.project)]


def test_a_site_has_the_chosen_pages_in_order_and_opens_on_its_home(site):
    rules, welcome = site.write("# Règles du club\n\nBe kind.\n"), site.write("# Welcome\n\nHello.")
    site.write("# Accounts\n")
    assert site.visit().status_code == 404
    site.publish(rules, welcome, home_id=welcome)
    site.write("# Later\n")
    assert site.menu() == [("Règles du club", "regles-du-club"), ("Welcome", "./")]
    assert text_of(site.page()) == text_of(site.page("welcome")) == "Welcome Hello."
    assert text_of(site.page("regles-du-club")) == "Règles du club Be kind."
    assert [page["title"] for page in site.index()] == ["Règles du club", "Welcome"]
    for name in ("accounts", "later", rules, "%00", "images/%00/a.png", "images/welcome/a.png"):
        assert site.visit(name).status_code == 404
    bare = site.owner.get(site.path.rstrip("/"), follow_redirects=True)
    assert bare.url.path == site.path


def test_without_a_home_page_the_site_opens_on_its_list_in_its_own_language(site):
    site.publish(site.write("# One\n"), site.write(""), language="fr", title="Le <club>")
    assert site.menu() == [("Accueil", "./"), ("One", "one"), ("Sans titre", "page")]
    assert text_of(site.page()).startswith("Le <club>")
    assert "pas de page" in site.visit("none").text


def test_a_site_follows_the_text_and_a_page_keeps_its_address_when_renamed(site, author):
    rules = site.write("# Rules\n\nBe kind.\n")
    site.publish(rules)
    first = site.visit("rules")
    unchanged = {"If-None-Match": first.headers["ETag"]}
    assert first.headers["Cache-Control"] == "no-cache"
    assert site.visit("rules", headers=unchanged).status_code == 304
    with SyncClient(author, rules, "tab") as typist:
        typist.type(" of play", block=0)
        typist.until_saved()
    assert site.visit("rules", headers=unchanged).status_code == 200
    assert text_of(site.page("rules")) == "Rules of play Be kind."
    site.publish(site.write("# Rules\n"), rules)
    assert site.menu()[1:] == [("Rules", "rules-2"), ("Rules of play", "rules")]


def test_nothing_around_the_text_is_published(site, author, colleague):
    minutes = site.write("---\nauthor: Secret name\n---\n\n# Minutes\n\nSecret past\n\nIMAGE\n")
    join(author, site.project, colleague)
    site.show_image(minutes, picture(5, 5))
    author.post(f"/api/documents/{minutes}/assets", files={"file": picture(9, 9)})
    author.edit(minutes, ("Secret past", "On Monday")).raise_for_status()
    colleague.edit(minutes, ("Monday", "Secret suggestion"), propose=True).raise_for_status()
    comment = {"text": "Secret comment", "quote": "Monday"}
    colleague.post(f"/api/documents/{minutes}/comments", json=comment).raise_for_status()
    site.publish(minutes)
    files = site.files()
    assert len([name for name in files if name.startswith("images/")]) == 1
    served = [site.visit(name).content for name in ("", "minutes", "search-index.js")]
    everything = b"".join([*served, *files.values(), "".join(files).encode()])
    assert b"On Monday" in everything
    for private in ("Secret", author.name, colleague.name, "example.org", minutes, site.project):
        assert private.encode() not in everything


def unchoose(site, kept, page):
    site.publish(kept)


def trash(site, kept, page):
    site.owner.delete(f"/api/documents/{page}").raise_for_status()


def trash_and_restore_after_a_change(site, kept, page):
    site.owner.delete(f"/api/documents/{page}").raise_for_status()
    assert site.visit("rules").status_code == 404
    site.publish(kept)
    site.owner.post(f"/api/trash/{page}/restore").raise_for_status()


def move_out_and_back(site, kept, page):
    for project in (None, site.project):
        site.owner.patch(f"/api/documents/{page}", json={"project_id": project}).raise_for_status()
        assert site.visit("rules").status_code == 404


@pytest.mark.parametrize(
    "withdraw", [unchoose, trash, trash_and_restore_after_a_change, move_out_and_back]
)
def test_a_page_leaves_at_once_with_its_images_words_and_links_and_stays_out(site, withdraw):
    rules = site.write("# Rules\n\nIMAGE\n")
    kept = site.write(f"# Kept\n\nSee [them](/d/{rules}).\n")
    site.show_image(rules, picture(5, 5))
    site.publish(kept, rules, home_id=rules)
    image = site.page("rules").find(".//img").get("src")
    assert site.visit(image).headers["Content-Type"] == "image/png"
    assert site.page("kept").find(".//article//a").text == "them"
    assert len(site.index()) == 2

    withdraw(site, kept, rules)
    assert [site.visit(name).status_code for name in ("rules", image)] == [404, 404]
    assert site.page("kept").find(".//article//a") is None
    assert [page["title"] for page in site.index()] == ["Kept"]
    assert site.menu() == [("Home", "./"), ("Kept", "kept")]
    assert site.owner.get(f"/api/documents/{rules}/publication").json().get("path") is None


def test_an_image_that_is_taken_out_of_the_text_is_no_longer_served(site, author):
    rules = site.write("# Rules\n\nIMAGE\n")
    src = site.show_image(rules, picture(5, 5))
    site.publish(rules)
    image = site.page("rules").find(".//img").get("src")
    assert site.visit(image).status_code == 200
    author.edit(rules, (f"![Plan]({src})", "None")).raise_for_status()
    assert site.visit(image).status_code == 404


def test_unpublishing_ends_the_site_keeps_the_choices_and_is_recorded(server, site, author):
    one, two = site.write("# One\n"), site.write("# Two\n")
    site.publish(one)
    site.publish(two)
    assert site.visit("two").status_code == 200
    assert author.delete(site.api).status_code == 204
    assert {site.visit(name).status_code for name in ("", "two", "search-index.js")} == {404}
    assert "Club" not in site.visit().text
    kept = author.get(site.api).json()
    assert (kept["published"], [page["id"] for page in kept["pages"]]) == (False, [two])
    assert "two.html" in site.files()
    first, *changes, ended, exported = activity(server, site)
    assert sorted(changes) == [("published", "Two"), ("unpublished", "One")]
    assert [first, ended, exported] == [
        (action, "Club") for action in ("published", "unpublished", "exported")
    ]


def test_a_site_outlives_its_publisher_and_ends_with_its_project(server, site, author, colleague):
    site.publish(site.write("# Rules\n"))
    handing = {"email": colleague.email}
    author.post(f"/api/projects/{site.project}/transfer", json=handing).raise_for_status()
    leaving = {"password": author.password, "email": author.email}
    assert author.post("/api/account/delete", json=leaving).is_success
    assert text_of(site.page("rules")) == "Rules"
    colleague.delete(f"/api/projects/{site.project}").raise_for_status()
    assert site.visit("rules").status_code == 404


def test_wrong_choices_are_refused_and_change_nothing(site, author, colleague):
    rules, trashed = site.write("# Rules\n"), site.write("# Old\n")
    author.delete(f"/api/documents/{trashed}")
    rival = Site(colleague)
    theirs = rival.write("# Theirs\n")
    rival.publish(theirs)
    saved = site.publish(rules)
    refusals = [
        site.put(theirs),
        site.put(author.create("# Outside\n")),
        site.put(trashed),
        site.put(rules, address=rival.address.upper()),
        site.put(rules, address="../été"),
        site.put(home_id=rules),
        site.put(*map(str, range(1001))),
        site.put(revision=""),
    ]
    assert [reply.json()["cause"]["key"] for reply in refusals] == [
        *["site_page_elsewhere"] * 3,
        "site_address_taken",
        "site_address_wrong",
        "site_home_not_chosen",
        "site_too_many_pages",
        "site_changed",
    ]
    assert author.get(site.api).json() == saved
    assert site.put(revision=saved["revision"]).is_success


def test_a_new_site_is_offered_a_free_address(site, author):
    site.publish(published=False)
    offered = author.get(f"/api/projects/{author.project(f'{site.address} !')}/site").json()
    assert (offered["address"], offered["revision"]) == (f"{site.address}-2", "")


def test_search_engines_are_kept_out_unless_the_owner_allows_them(site):
    rules = site.write("# Rules\n\nIMAGE\n")
    site.show_image(rules, picture(5, 5))
    for indexable in (False, True):
        site.publish(rules, indexable=indexable)
        page = site.page("rules")
        for name in ("rules", "search-index.js", page.find(".//img").get("src")):
            assert ("X-Robots-Tag" not in site.visit(name).headers) == indexable
        assert (b"noindex" not in site.files()["rules.html"]) == indexable


def test_those_who_have_a_page_open_are_told_that_it_is_public(site, author, colleague):
    rules = site.write("# Rules\n")
    author.share(rules, colleague)
    with SyncClient(colleague, rules, "tab") as client:
        site.publish(rules)
        client.until(lambda: any(each["type"] == "publication" for each in client.controls))
    told = colleague.get(f"/api/documents/{rules}/publication").json()
    assert told == {"path": f"{site.path}rules"}


@pytest.mark.parametrize(
    ("pages", "published", "expected"),
    [("offer", True, HELD), ("offer pay", True, APPLIED), ("offer", False, APPLIED)],
)
def test_a_site_is_a_reader_of_its_pages(site, author, model, pages, published, expected):
    papers = {"offer": site.write(OFFER), "pay": site.write("# Pay\n\nThe salary is 91000.\n")}
    site.publish(*map(papers.get, pages.split()), published=published)
    assert outcome(fill_in(author, model, papers["offer"])) == expected
    assert ("91000" in site.visit("offer").text) == (published and expected == APPLIED)


def test_a_damaged_page_fails_alone(server, site, author):
    sound, damaged = site.write("# Sound\n\nFine.\n"), site.write("# Damaged\n")
    site.publish(sound, damaged)
    spoil = "UPDATE log_entry SET data = :junk WHERE document_id = :id"
    query(server.data, spoil, junk=b"\xff\xff\xff", id=damaged)
    with server.crash_expected() as logged:
        statuses = [site.visit(name).status_code for name in ("sound", "damaged", "damaged")]
    assert statuses == [200, 503, 503]
    assert logged[0].count("was not laid out") == 1
    assert [len(page["sections"]) for page in site.index()] == [1, 0]
    assert "Damaged" in author.get(f"{site.api}/export").headers["Coscribe-Warnings"]
    assert sorted(site.files()) == ["index.html", "search-index.js", "sound.html"]


def test_a_crowd_costs_one_layout_and_a_flood_is_refused(own_server):
    admin = own_server.person("Admin", admin=True)
    site = Site(admin)
    site.publish(site.write("# Rules\n"))

    def worker_turns():
        metrics = admin.get("/api/metrics").text
        return float(re.search(r"worker_wait\w*_count (\S+)", metrics)[1])

    before = worker_turns()
    with ThreadPoolExecutor(8) as crowd:
        replies = list(crowd.map(site.visit, ["rules", "search-index.js"] * 8))
    assert {reply.status_code for reply in replies} == {200}
    assert worker_turns() == before + 1

    connection = HTTPConnection(admin.base_url.host, admin.base_url.port)
    for _ in range(6000):
        connection.request("GET", "/s/_/")
        reply = connection.getresponse()
        reply.read()
        if reply.status != 404:
            break
    connection.close()
    assert (reply.status, reply.headers["Retry-After"]) == (429, "1")
    assert admin.get("/api/projects").is_success


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = BoundedCache(10)
    for key in "abb":
        cache.put(key, key.upper(), 4)
    cache.get("a")
    cache.put("c", "C", 4)
    assert [cache.get(key) for key in "abc"] == ["A", None, "C"]
    cache.put("d", "D", 99)
    assert [cache.get(key) for key in "acd"] == [None, None, "D"]


def test_the_command_writes_the_static_site_and_removes_pages_that_left_it(server, site, tmp_path):
    one, two = site.write("# One\n"), site.write("# Two\n\nIMAGE\n")
    site.show_image(two, picture(5, 5))

    def export(*options):
        place = ["--project", site.project, "--out", tmp_path, "--data", server.data]
        return coscribe("export", "--to", "site", *place, *options)

    def written():
        files = (path for path in tmp_path.rglob("[!.]*") if path.is_file())
        return {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in files}

    assert site.owner.get(f"{site.api}/export").json()["cause"]["key"] == "site_has_no_pages"
    site.publish(one, two, published=False)
    assert export().stdout == f"Exported a site of 2 pages to {tmp_path}.\n"
    assert written() == site.files()
    site.publish(one, published=False)
    (tmp_path / "CNAME").write_text("club.example.org")
    assert "--force" in export().stderr
    assert export("--force", "--template", "report").returncode == 2
    assert export("--force").returncode == 0
    assert written() == site.files() | {"CNAME": b"club.example.org"}


def test_a_restore_lists_the_published_sites_and_a_command_ends_one(own_server, tmp_path):
    site = Site(own_server.person("Owner"))
    site.publish(site.write("# Rules\n"))
    backup = tmp_path / "backup"
    assert coscribe("backup", backup, "--data", own_server.data).returncode == 0
    (tmp_path / "restored").mkdir()
    restored = Server(tmp_path / "restored")
    said = coscribe("restore", backup, "--data", restored.data).stdout
    (line,) = (each for each in said.splitlines() if each.startswith(site.address))
    assert "project 'Club', 1 page, published" in line
    assert coscribe("site", "list", "--data", restored.data).stdout == f"{line}\n"

    assert site.visit("rules").status_code == 200
    assert coscribe("site", "unpublish", site.address, "--data", own_server.data).returncode == 0
    assert site.visit("rules").status_code == 404


def test_links_follow_a_renamed_heading(site, author):
    rules = site.write("# Rules\n\n[Below](#fees)\n\n## Fees\n\nTen euros.\n")
    welcome = site.write(f"# Welcome\n\n[Fees](/d/{rules}#fees)\n")
    site.publish(rules, welcome)
    assert 'href="rules#fees"' in site.visit("welcome").text
    author.edit(rules, ("## Fees", "## Cotisation annuelle")).raise_for_status()
    assert 'href="rules#cotisation-annuelle"' in site.visit("welcome").text
    assert '<a href="#cotisation-annuelle">Below</a>' in site.visit("rules").text
    assert b'href="rules.html#cotisation-annuelle"' in site.files()["welcome.html"]
