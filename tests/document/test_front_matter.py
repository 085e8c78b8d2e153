import pytest

from coscribe_document.front_matter import BadFrontMatter, read_fields, title_of
from tests.builders import doc, h, marked, n


@pytest.mark.parametrize(
    ("front_matter", "title"),
    [
        ('title: "\\ud83d\\ude00"', "😀"),
        ('title: "\\UFFFFFFFF"', "The heading"),
        ("title: 1984", "1984"),
        ("date: today", "The heading"),
        ("title: [half", "The heading"),
    ],
)
def test_the_title_is_the_front_matters_else_the_first_headings(front_matter, title):
    tree = doc(n("frontMatter", front_matter), "Text", h(2, "The ", marked("heading", "bold")))
    assert title_of(tree.content) == title


def test_fields_stay_as_typed():
    fields = read_fields([n("frontMatter", "lang: no\ndate: 2026-03-12")])
    assert fields == {"lang": "no", "date": "2026-03-12"}


def test_aliases_are_refused_since_they_can_grow_without_bound():
    with pytest.raises(BadFrontMatter, match="alias"):
        read_fields([n("frontMatter", "a: &a [x]\nb: [*a, *a]")])
