import pytest

from coscribe_document.editing.changes import changes_between
from coscribe_document.editing.page import AmbiguousTarget, MissingTarget, Page
from coscribe_document.editing.replacements import UnsafeChange, replace_text
from coscribe_document.editing.text_changes import Append, Insert, Replace, ReplaceSection
from coscribe_document.editing.word_diff import word_diff
from coscribe_document.markdown import MarkdownView, read_markdown, write_markdown


def edited(source, *changes):
    tree = read_markdown(source).tree
    listed = [Replace(*each) if isinstance(each, tuple) else each for each in changes]
    return replace_text(Page(tree, MarkdownView(source)), listed)


@pytest.mark.parametrize(
    ("source", "find", "replace"),
    [
        ("One **two** three\n", "two", "deux"),
        ("- a\n- b\n", "- b", "- b\n- c"),
        ("- [ ] a\n", "[ ]", "[x]"),
        ("# A\n\nText\n\n# B\n", "Text\n\n", ""),
        ("# A\n\nText\n", "# A\n\nText", "Other"),
        ("One\n\nTwo\n", "One\n\n", "One "),
        ("One\n\nTwo\n", "One", "One\n\n| A |\n| --- |\n| 1 |"),
        ("| A |\n| --- |\n| 1 |\n", "| 1 |", "| 1 |\n| 2 |"),
        ("---\ntitle: Old\n---\n\nText\n", "Old", "New"),
        ("See [it][x] now.\n\n[x]: https://example.org/a\n", "now", "later"),
        ("See [it][x].\n\n[x]: https://example.org/a\n", "/a", "/b"),
        ("Note[^n] here.\n\n[^n]: Text\n", "here", "there"),
        ("```py\nx = 1\n```\n", "1", "2"),
        ("Text\n\n```\nnever closed\n", "never", "not"),
        ("One\r\n\r\nTwo\r\n", "Two", "Three"),
    ],
)
def test_a_change_gives_what_editing_the_markdown_would(source, find, replace):
    assert edited(source, (find, replace)) == read_markdown(source.replace(find, replace)).tree


@pytest.mark.parametrize(
    ("source", "changes", "expected"),
    [
        ("| A |\n|-|\n| 1 |\n| 2 |\n", [("| 1 |", "")], "| A |\n|-|\n| 2 |\n"),
        ("- a\r\n- b\r\n- c\r\n", [("- b", "")], "- a\n- c\n"),
        ("> - a\n> - b\n> - c\n", [("- b", "")], "> - a\n> - c\n"),
        ("one\ntwo\nthree\n", [("two", "")], "one\nthree\n"),
        ("one\n\ntwo\n\nthree\n", [("two", "")], "one\n\nthree\n"),
        ("- a\n- b\n", [("- b", ""), Append("- c"), Append("- d")], "- a\n- c\n- d\n"),
        ("| A |\n|-|\n| 1 |", [Append("| 2 |")], "| A |\n|-|\n| 1 |\n| 2 |\n"),
        ("| A |\n|-|\n", [Append("| B |\n|---|")], "| A |\n|-|\n\n| B |\n|-|\n"),
        ("A | B\n-|-\n1 | 2\n", [Insert("| 3 | 4 |", "1")], "A | B\n-|-\n1 | 2\n3 | 4\n"),
        ("A | B\n-|-\n\nEnd\n", [Append("3 | 4")], "A | B\n-|-\n3 | 4\n\nEnd\n"),
        ("* a\n* c\n", [Insert("- b", "a")], "* a\n* b\n* c\n"),
        ("1) a\n\nEnd\n", [Append("2. b")], "1) a\n2) b\n\nEnd\n"),
        ("1. a\n   - b\n   - d\n", [Insert("- c", "b")], "1. a\n   - b\n   - c\n   - d\n"),
        ("1. a\n   - b\n", [Insert("2. c", "b")], "1. a\n   - b\n2. c\n"),
        ("- a\n- c\n", [Insert("  - b", "a")], "- a\n  - b\n- c\n"),
        ("- a\n  more\n  - b\n", [Append("- c")], "- a\n  more\n  - b\n- c\n"),
        ("> - a\n", [Insert("- b", "a")], "> - a\n> - b\n"),
        ("- [ ] a\n- b\n- c", [("a", ""), ("c", "")], "- b\n"),
        ("# A\n\nOld\n", [ReplaceSection("A", "New")], "# A\n\nNew\n"),
        (
            "[x] b[^n]\n\n# A\n\n[x]: u\n[y]: v\n\n[^n]: N\n",
            [ReplaceSection("A", "")],
            "[x] b[^n]\n\n[x]: u\n\n[^n]: N",
        ),
        ("14.10 or 4.10, plan an", [("4.10", "5"), ("an", "one")], "14.10 or 5, plan one"),
        ("# N\n\na\n\n# N\n\nb\n", [Replace("b", "c", under="N")], "# N\n\na\n\n# N\n\nc\n"),
        ("> one\n> two\n", [("one two", "both")], "> both\n"),
        ("- a\n- b\n- c\n", [("b\n", "")], "- a\n- c\n"),
        ("- a\n- **b**\n- c *d* e\n", [("b", ""), ("d", "")], "- a\n- c  e\n"),
        ("- a\n  - b\n- c\n", [("a", "")], "- b\n- c\n"),
        ("a\n\n## b\n\nc\n", [("b", "")], "a\n\nc\n"),
        ("|A|B|\n|-|-|\n| 1 | 2 |\n|3|4|\n", [("1 | 2", "")], "|A|B|\n|-|-|\n|3|4|\n"),
        ("|A|B|\n|-|-|\n| 1 | 2 |\n", [("1", "")], "|A|B|\n|-|-|\n| | 2 |\n"),
        ("1. a\n2. b\n3. c\n", [("a", "")], "1. b\n2. c\n"),
        ("5. a\r\n\r\n6. b\r\n\r\n7. c\r\n", [("a", ""), ("b", "")], "5. c\n"),
        ("1. a\n2. b\n", [("1. a\n", ""), ("2. b", "2. c")], "1. c\n"),
        ("- a\n  1. b\n  2. c\n", [("b", "")], "- a\n  1. c\n"),
        ("```\n1. a\n2. b\n```\n", [("a", "")], "```\n2. b\n```\n"),
        ("10. a\n11. d\n", [Insert("1. b\n   - c", "a")], "10. a\n11. b\n    - c\n12. d\n"),
        ("Un cafe\u0301\n", [("café", "thé")], "Un thé\n"),
    ],
)
def test_a_change_does_what_its_author_plainly_meant(source, changes, expected):
    assert edited(source, *changes) == read_markdown(expected).tree


MINUTES = """# Menus

Soup.

## Notes

None.

# Budget

- Oven
  - Gas
- Plates

## Notes

None.

| A |
|---|
| 1 |
"""


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (Replace("None.", "Some.", under="Menus"), "None.\n\n# B", "Some.\n\n# B"),
        (Replace("None.", "Some.", under="Budget > ## Notes"), "None.\n\n|", "Some.\n\n|"),
        (Replace("- Oven", "- All", through="Plates"), "- Oven\n  - Gas\n- Plates", "- All"),
        (Append("Bread.", under="Menus"), "Soup.", "Soup.\n\nBread."),
        (Append("## Later", under="Menus"), "# Budget", "## Later\n\n# Budget"),
        (Append("- Cups", under="Budget"), "- Plates", "- Plates\n- Cups"),
        (Insert("- Cups", "Oven"), "- Plates", "- Cups\n- Plates"),
        (Insert("- Cups", "Oven", after=False), "- Oven", "- Cups\n- Oven"),
        (Insert("Total.", "Oven"), "- Plates", "- Plates\n\nTotal."),
        (Insert("Spending:", "Plates", after=False), "- Oven", "Spending:\n\n- Oven"),
        (Insert("First.", "# Menus"), "Soup.", "First.\n\nSoup."),
        (Insert("| 0 |", "| A |"), "| 1 |", "| 0 |\n| 1 |"),
        (Insert("| 2 |", "| 1 |"), "| 1 |", "| 1 |\n| 2 |"),
        (ReplaceSection("Menus > Notes", ""), "Soup.\n\n## Notes\n\nNone.", "Soup."),
        (ReplaceSection("Menus", "# Meals"), "# Menus\n\nSoup.\n\n## Notes\n\nNone.", "# Meals"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_change_can_be_placed_without_quoting_all_that_it_touches(change, old, new, line_end):
    expected = read_markdown(MINUTES.replace(old, new)).tree
    assert edited(MINUTES.replace("\n", line_end), change) == expected


@pytest.mark.parametrize(
    ("change", "error", "says"),
    [
        (Replace("- plates", "x"), MissingTarget, 'nearest text is "- Plates"'),
        (Replace("Soup", "x", under="Budget"), MissingTarget, "not in that part"),
        (Append("x", under="Budjet"), MissingTarget, 'nearest text is "Budget"'),
        (ReplaceSection("Notes", ""), AmbiguousTarget, '"Menus > Notes" or "Budget > Notes"'),
        (Replace("None.", "x"), AmbiguousTarget, '"Menus > Notes" and under "Budget > Notes"'),
    ],
)
def test_a_target_that_is_not_one_place_says_what_is_there(change, error, says):
    with pytest.raises(error, match=says):
        edited(MINUTES, change)


def test_all_changes_aim_at_the_text_as_it_was():
    assert write_markdown(edited("a b\n", ("a", "b"), ("b", "a"))) == "b a\n"


def test_a_new_reference_meets_its_new_definition():
    tree = edited("Fact.\n\nEnd\n", ("Fact.", "Fact.[^1]"), Append("[^1]: Source"))
    assert tree == read_markdown("Fact.[^1]\n\nEnd\n\n[^1]: Source").tree


@pytest.mark.parametrize("change", [Append("# New"), Replace("", "# New")])
def test_an_empty_document_can_be_written_in(change):
    assert write_markdown(edited("", change)) == "# New\n"


def test_spaces_and_apostrophes_match_any_kind_and_keep_their_own():
    source = "Le coût de l’énergie\nmonte de 12\u00a0%.\n"
    tree = edited(source, ("l'énergie monte de 12 %", "l'énergie monte de 15 %"))
    assert write_markdown(tree) == source.replace("12", "15")


@pytest.mark.parametrize("find", ["ete", "Été", "", "one two", "40 kg"])
def test_case_accents_blank_lines_and_whole_numbers_count(find):
    with pytest.raises(MissingTarget):
        edited("été one\n\ntwo 140 kg\n", (find, "x"))


def test_an_ambiguous_target_names_each_place():
    with pytest.raises(AmbiguousTarget, match='under "Menus" and under "Budget"'):
        edited("# Menus\n\n## Notes\n\n# Budget\n\n## Notes\n", ("Notes", "x"))


@pytest.mark.parametrize(
    ("source", "changes"),
    [
        ("One\n\nTwo\n", [("One", "```\nOne")]),
        ("One\n\nTwo\n", [("Two", "<!-- Two")]),
        ("- One\n- Two more words here\n", [("- One", "- One\n\n<!--")]),
        ("Start of a long line with `code` in\n", [("Start", "`Start")]),
        ("| A |\n| --- |\n| 1 |\n", [("| 1 |", "| 1 | lost |")]),
        ("| A |\n|-|\n| 1 |\n| two or three more words |\n", [("| 1 |", "\nText\n")]),
        ("One two three\n", [("One two", "x"), ("two three", "y")]),
    ],
)
def test_a_change_that_reaches_past_itself_is_refused(source, changes):
    with pytest.raises(UnsafeChange):
        edited(source, *changes)


def test_the_diff_shows_changed_phrases_with_a_little_context():
    source = f"{'before ' * 30}on Monday morning{' after' * 30}\n"
    new = edited(source, ("Monday morning", "Friday evening"))
    (change,) = changes_between(read_markdown(source).tree, new)
    assert [(each["op"], each["text"]) for each in word_diff(change)] == [
        ("same", f"…{'before ' * 5}on "),
        ("removed", "Monday morning"),
        ("added", "Friday evening"),
        ("same", f"{' after' * 6}…"),
    ]


def test_a_new_row_is_spelled_like_its_table():
    source = "Item  | Count\n:---- | ----:\nRings |    12\n"
    tree = edited(source, Append("| Net | 3 |"))
    assert write_markdown(tree, source) == f"{source}Net   |     3\n"


def test_the_diff_shows_a_time_as_one_change():
    (change,) = changes_between(read_markdown("16:40").tree, read_markdown("17:10").tree)
    assert [each["text"] for each in word_diff(change)] == ["16:40", "17:10"]
