"""Reading and changing links, and following headings."""

import random

import pytest

from coscribe_document.headings import follow, headings_of
from coscribe_document.links import hrefs, named_path, relative_href, relinked
from coscribe_document.markdown import read_markdown


def test_every_kind_of_link_is_changed_once():
    markdown = "[a **b**](1) [![](i.png)](2) [](3) [c][r]\n\n> [r]: 4\n\n`[code](5)`\n"
    changed = relinked(read_markdown(markdown).tree, lambda href: f"/{href}")
    assert hrefs(changed) == ["/1", "/2", "/3", "/4", "/4"]


def test_a_written_link_names_its_file_whatever_the_names():
    chance = random.Random(1)

    def path():
        names = (
            "".join(chance.choices("aé #?%20():&'<[", k=3)) for _ in range(chance.randint(1, 3))
        )
        return "/".join(names) + ".md"

    for _ in range(300):
        own = path()
        target = path()
        (href,) = hrefs(read_markdown(f"[a]({relative_href(own, target)})").tree)
        assert named_path(own, href) == target


@pytest.mark.parametrize("href", ["../../a.md", "https://a.org/a.md", "//a.org/a.md", "#a", "a%00"])
def test_an_address_outside_the_folder_names_no_file(href):
    assert named_path("notes/b.md", href) is None


@pytest.mark.parametrize(
    ("after", "renamed"),
    [
        ("## Price\n\nOne\n\n## Dates\n\nTwo", {"costs": "price"}),
        ("## Prix\n\nUn\n\n## Jours\n\nDeux", {"costs": "prix", "dates": "jours"}),
        ("## Dates\n\nTwo\n\n## New\n\nThree\n\n## Price\n\nOne", {"costs": "price"}),
        ("## New\n\nThree\n\n## All costs\n\nFour\n\n## Dates\n\nTwo", {"costs": "all-costs"}),
        ("## Dates\n\nTwo", {}),
    ],
)
def test_a_renamed_heading_is_told_from_a_deleted_one(after, renamed):
    before = "## Costs\n\nOne\n\n## Dates\n\nTwo"
    old, new = (headings_of(read_markdown(markdown).tree) for markdown in (before, after))
    assert follow({}, old, new) == renamed
    assert not follow(renamed, new, old).keys() & {"costs", "dates"}
