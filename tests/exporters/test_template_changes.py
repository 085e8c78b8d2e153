import random

import pytest

from coscribe.tools.editing import NewLook
from coscribe_document.front_matter import BadFrontMatter
from coscribe_document.markdown import read_markdown, write_markdown
from coscribe_exporters.applied_template import applied_template
from coscribe_exporters.descriptors import descriptors
from coscribe_exporters.template import load_template
from coscribe_exporters.template_changes import TemplateChange
from tests.builders import doc
from tests.exporters.documents import front

RED = TemplateChange(parameters={"colors.headings": "red"})
WRITTEN = "coscribe:\n  overrides:\n    colors.headings: red\n"


def changed(markdown, *changes):
    tree = read_markdown(markdown).tree
    for change in changes:
        tree = change.apply(tree)
    return write_markdown(tree, source=markdown)


@pytest.mark.parametrize(
    "front",
    [
        "",
        "---\ntitle:   'Notes'  # kept\ntags: [a,  b]\n---\n\n",
        "---\n# Kept\ndraft: true\nabstract: |\n  One\n---\n\n",
        "---\r\n# A comment\r\nabstract: >\r\n  Folded\r\n  text\r\nlang: fr\r\n---\r\n\r\n",
    ],
)
def test_a_look_that_is_set_then_reset_leaves_the_file_as_it_was(front):
    assert WRITTEN in changed(f"{front}Text", RED).replace("\r", "")
    assert changed(f"{front}Text", RED, TemplateChange(reset=True)) == f"{front}Text"


def test_the_lines_around_the_look_are_left_alone():
    before, after = "---\na:   1\n", "\n# About b\nb: 'x'\n---\n\nText\n"
    markdown = f"{before}coscribe:\n  overrides: {{colors.headings: blue}}\n{after}"
    assert changed(markdown, RED) == f"{before}{WRITTEN}{after}"


def test_front_matter_in_braces_is_refused_rather_than_rewritten():
    with pytest.raises(BadFrontMatter, match="key: value"):
        RED.apply(doc(front("{a: 1, b: [x]}")))


@pytest.mark.parametrize("ending", ["", "\n", "\n\n", "\n  \n"])
def test_a_stylesheet_comes_back_from_the_file_however_it_ends(ending):
    css = f"h1 {{}}\np {{}}{ending}"
    markdown = changed("Text\n", TemplateChange(parameters={"stylesheet": css}), RED)
    assert markdown.startswith("---\n")
    assert applied_template(read_markdown(markdown).tree, None, {}).template.stylesheet == css


def test_a_value_that_the_template_has_already_is_no_override():
    assert (
        changed("Text\n", RED, TemplateChange(parameters={"colors.headings": "#1B3A5C"}))
        == "Text\n"
    )


def test_clearing_a_field_hides_the_plain_key_for_that_template_alone():
    tree = read_markdown("---\ndate: 2 May\n---\n").tree
    cleared = TemplateChange(load_template("minutes"), fields={"date": ""}).apply(tree)
    assert applied_template(cleared, None, {}).text("date") == ""
    assert applied_template(cleared, load_template("report"), {}).text("date") == "2 May"


def test_any_text_in_a_field_comes_back_from_the_file():
    pieces = [
        "---",
        "...",
        "\n",
        " ",
        ": ",
        "#",
        "'",
        '"',
        "\\",
        "é",
        "😀",
        "*a",
        "&b",
        "no",
        "007",
        "- ",
        "{",
        "|",
        "\x07",
    ]
    chance, tree = random.Random(5), read_markdown("Text\n").tree
    for _ in range(300):
        value = "".join(chance.choices(pieces, k=chance.randrange(8)))
        change = TemplateChange(
            load_template("letter"), fields={"recipient": value, "title": value}
        )
        tree = read_markdown(write_markdown(change.apply(tree))).tree
        look = applied_template(tree, None, {})
        assert look.lines("recipient") == [
            " ".join(each.split()) for each in value.splitlines() if each.strip()
        ]
        assert look.text("title") == " ".join(value.split())
        assert tree.content[-1].plain_text() == "Text"


def test_the_chats_tool_names_only_parameters_that_exist():
    told = NewLook.model_fields["parameters"].description.partition("one. ")[2]
    groups = [each.split()[0].rstrip(".") for each in told.replace(" and ", "; ").split("; ")]
    named = {
        f"{section}{dot}{name}"
        for section, dot, names in (each.rpartition(".") for each in groups)
        for name in names.split("|")
    }
    assert len(named) > 40
    assert named <= {each["key"] for each in descriptors()}


def test_comments_within_the_look_outlast_a_change():
    markdown = (
        "---\n"
        "coscribe:  # Agreed in May\n"
        "  # Ask Ann first\n"
        "  template: letter\n"
        "  overrides:\n"
        "    colors.links: '#0000ff'  # The town's blue\n"
        "    colors.headings: blue  # Not for long\n"
        "  fields:\n"
        "    letter:\n"
        "      recipient: |  # Check the number\n"
        "        The Mayor\n"
        "        # 4 Market Square\n"
        "---\n\nText\n"
    )
    change = TemplateChange(parameters={"colors.headings": None}, fields={"place": "York"})
    assert changed(markdown, change) == (
        "---\n"
        "# Not for long\n"
        "coscribe:  # Agreed in May\n"
        "  # Ask Ann first\n"
        "  template: letter\n"
        "  overrides:\n"
        "    colors.links: '#0000ff'  # The town's blue\n"
        "  fields:\n"
        "    letter:\n"
        "      recipient: |  # Check the number\n"
        "        The Mayor\n"
        "        # 4 Market Square\n"
        "      place: York\n"
        "---\n\nText\n"
    )
