"""Describes a change to a person: by its words, and by the settings that it alters."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from coscribe.documents.look_coverage import tells_all
from coscribe_document.editing.changes import Change
from coscribe_document.editing.marked_blocks import marked_blocks
from coscribe_document.editing.word_diff import word_diff
from coscribe_document.errors import DocumentError
from coscribe_document.tree import Node, node
from coscribe_exporters.applied_template import AppliedTemplate, applied_template
from coscribe_exporters.layout.language import language_of
from coscribe_exporters.notices import Notices
from coscribe_exporters.template_changes import Difference, differences


def described(change: Change, tree: Node) -> dict[str, Any]:
    """Returns a change's word `diff`, and in `look` what its YAML does to the template."""
    old, new = (node("doc", blocks) for blocks in (change.before, change.after))
    if change.index == 0 and front_matter_text(old) != front_matter_text(new):
        with suppress(DocumentError):  # A template that cannot be read is shown as its YAML.
            language = language_in(tree, applied_template(new, None, {}), "")
            if template_differences := differences(old, new, language):
                change = _without_look(change, template_differences)
                diff = word_diff(change) if change.before != change.after else []
                return {"diff": diff, "look": template_differences}
    return {"diff": word_diff(change)}


def with_excerpt(description: dict[str, Any], change: Change) -> dict[str, Any]:
    """Adds the `excerpt` to a change's description: the same as its `diff`, as formatted blocks."""
    if "look" in description:
        with suppress(DocumentError):
            change = _without_look(change, description["look"])
    return description | {"excerpt": marked_blocks(change.before, change.after)}


def language_in(tree: Node, applied: AppliedTemplate, otherwise: str) -> str:
    stated = applied.template.language or applied.text("lang") or otherwise
    return language_of(tree, stated, Notices())[0]


def front_matter_text(tree: Node) -> str:
    return "".join(block.plain_text() for block in tree.content[:1] if block.type == "frontMatter")


def _without_look(change: Change, look: list[Difference]) -> Change:
    """Leaves out the front matter, unless it changes in more than `look` tells."""
    old, new = (node("doc", blocks) for blocks in (change.before, change.after))
    if not tells_all(look, old, new):
        return change
    return replace(change, before=_body(old), after=_body(new))


def _body(tree: Node) -> tuple[Node, ...]:
    return tuple(block for block in tree.content if block.type != "frontMatter")
