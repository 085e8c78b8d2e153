"""A published page that is deleted leaves its site, and returns only if that is soon undone."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.kept_files import add_member
from tests.rich_store import got, sent
from tests.sites import Site
from tests.stores import query


@pytest.fixture
def site(author):
    return Site(author)


@pytest.fixture
def pages(site, colleague):
    """Three published pages. The second is the home page, and the colleague's work."""
    add_member(site.owner, site.project, colleague)
    rules = colleague.create("# Rules\n", project_id=site.project)
    chosen = site.write("# News\n"), rules, site.write("# Map\n")
    site.publish(*chosen, home_id=rules)
    return chosen


def said_by_the_trash(person, document):
    """Tells whether the document was public, and whether it would be again."""
    (row,) = (row for row in got(person, "trash")["documents"] if row["id"] == document)
    return row["was_public"], row["returns_to_site_until"] is not None


def test_undoing_gives_each_page_its_address_its_place_and_the_home_back(site, pages, colleague):
    news, rules, _ = pages
    colleague.edit(rules, ("Rules", "By-laws")).raise_for_status()
    before = site.owner.get(site.api).json()
    sent(colleague, "DELETE", f"documents/{rules}")
    sent(site.owner, "DELETE", f"documents/{news}")
    assert site.visit("rules").status_code == 404
    assert "By-laws" not in site.visit().text
    assert said_by_the_trash(colleague, rules) == (True, True)

    sent(colleague, "POST", f"trash/{rules}/restore")
    sent(site.owner, "POST", "documents/restore", {"ids": [news]})
    assert site.owner.get(site.api).json() == before
    assert "By-laws" in site.visit("rules").raise_for_status().text


def wait_two_days(server, site, pages):
    moment = datetime.now(UTC) - timedelta(days=2)
    ageing = "UPDATE document SET trashed_at = :moment WHERE id = :id"
    query(server.data, ageing, moment=f"{moment:%Y-%m-%d %H:%M:%S.%f}", id=pages[1])


def choose_another_home(server, site, pages):
    site.publish(pages[2], pages[0], home_id=pages[2])


def unpublish(server, site, pages):
    site.owner.delete(site.api).raise_for_status()


@pytest.mark.parametrize("meanwhile", [wait_two_days, choose_another_home, unpublish])
def test_a_page_stays_out_when_the_trash_says_so(server, site, pages, colleague, meanwhile):
    rules = pages[1]
    sent(colleague, "DELETE", f"documents/{rules}")
    meanwhile(server, site, pages)
    assert said_by_the_trash(colleague, rules) == (True, False)
    sent(colleague, "POST", f"trash/{rules}/restore")
    assert site.visit("rules").status_code == 404

    sent(colleague, "DELETE", f"documents/{rules}")
    assert said_by_the_trash(colleague, rules) == (False, False)
