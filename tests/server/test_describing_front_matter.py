"""A change of look stands for its YAML only if it tells all that the YAML changes."""

import json

import pytest

from coscribe.documents.change_descriptions import described, with_excerpt
from coscribe_document.editing.changes import changes_between
from coscribe_document.markdown import read_markdown

RED = "colors.headings: red"
LONG = "h1 { margin: 0 } " * 20


def shown(before, after):
    old, new = (read_markdown(f"---\n{yaml}\n---\n\nText\n").tree for yaml in (before, after))
    (change,) = changes_between(old, new)
    return with_excerpt(described(change, new), change)


def own(*parts):
    return "coscribe:\n" + "\n".join(f"  {part}" for part in parts)


def red(*parts):
    return own(f"overrides: {{{RED}}}", *parts)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (own("template: report"), own("template: club", "definition: {footer.left: Hidden}")),
        (
            own("definition: {}", "overrides: {footer.left: A}"),
            own("definition: {footer.left: Hidden}", f"overrides: {{footer.left: A, {RED}}}"),
        ),
        (own("template: report"), red("template: report", "fields: {letter: {place: Hidden}}")),
        ("lang: en", "lang: en\n" + red("fields: {default: {author: {name: A, x: Hidden}}}")),
        ("title: A", "title: {x: Hidden}\n" + red()),
        (
            "title: A\n" + own("fields: {default: {title: B}}"),
            "title: Hidden\n" + red("fields: {default: {title: B}}"),
        ),
        ("lang: en", "lang: en\n# Hidden\n" + red()),
        ("lang: en", "lang: Hidden\nlang: en\n" + red()),
        (
            own(f"overrides: {{stylesheet: '{LONG}'}}"),
            own(f"overrides: {{stylesheet: '{LONG} .Hidden {{}}'}}"),
        ),
        (
            own("template: report", f"overrides: {{stylesheet: '{LONG}'}}"),
            own("template: minutes", f"overrides: {{stylesheet: '{LONG} .Hidden {{}}'}}"),
        ),
    ],
)
@pytest.mark.parametrize("is_removed", [False, True])
def test_nothing_comes_or_goes_unseen(before, after, is_removed):
    description = shown(after, before) if is_removed else shown(before, after)
    for form in ("diff", "excerpt"):
        assert "Hidden" in json.dumps([description.get("look"), description[form]])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("lang: en # Ours", "lang: en # Ours\n" + red()),
        ("title: A", "title: B\n" + own("template: letter", "fields: {letter: {place: York}}")),
        (own("template: report"), own("template: club", f"definition: {{{RED}}}")),
        ("lang: en\n" + red(), "lang: en"),
    ],
)
def test_the_yaml_is_left_out_when_the_look_tells_all(before, after):
    description = shown(before, after)
    assert description["look"]
    assert description["diff"] == description["excerpt"] == []
