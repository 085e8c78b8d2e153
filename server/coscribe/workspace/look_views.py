"""A document's look, as the editor and programs are told it."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from coscribe_document.editing.changes import Change
from coscribe_document.editing.word_diff import word_diff
from coscribe_document.errors import DocumentError
from coscribe_document.front_matter import read_fields
from coscribe_document.tree import Node, node, text
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.fields import fields_of
from coscribe_exporters.layout.language import language_of
from coscribe_exporters.layout.styles import styles_of
from coscribe_exporters.look import KEY, Look, OwnLook, listed_title, look_of
from coscribe_exporters.look_changes import differences
from coscribe_exporters.notices import Notices
from coscribe_exporters.template import build_template


def look_of_text(front_matter: str, sample: str, language: str) -> dict[str, Any]:
    """`language` serves while there is no text to tell it by."""
    blocks = [node("frontMatter", [text(front_matter)]), node("paragraph", [text(sample)])]
    return look_view(node("doc", blocks), "" if sample.strip() else language)


def look_view(tree: Node, language: str = "") -> dict[str, Any]:
    try:
        look = look_of(tree, None, {})
    except BadTemplate as error:
        look = Look(build_template(), {}, str(error))
    front = {} if look.fault else read_fields(tree.content)
    own, language = OwnLook.read(front), _language(tree, look, language)
    fields = fields_of(look.template, language)
    has_comments = any(line.startswith("#") for line in _front_matter(tree).splitlines())
    shown = {KEY, *(each.key for each in fields)}
    return {
        "template": look.template.name,
        "custom": own.definition is not None,
        "parameters": look.template.values(),
        "overridden": list(own.overrides),
        "fields": [
            each._asdict()
            | {"value": "\n".join(look.lines(each.key)) if each.lines else look.text(each.key)}
            for each in fields
        ],
        "language": language,
        "title": listed_title(tree.content[:1] if front else ()),
        "styles": {role: asdict(style) for role, style in styles_of(look.template).items()},
        "plain": bool(front)
        and not has_comments
        and front.keys() <= shown | ({"title", "lang"} if KEY in front else set()),
        "fault": look.fault or None,
    }


def described(change: Change, tree: Node) -> dict[str, Any]:
    """A change's word `diff`, and its `look` in place of the YAML that says the same."""
    old, new = (node("doc", blocks) for blocks in (change.before, change.after))
    if change.index == 0 and _front_matter(old) != _front_matter(new):
        with suppress(DocumentError):  # A look that cannot be read is shown as its YAML.
            language = _language(tree, look_of(new, None, {}), "")
            if found := differences(old, new, language):
                if _other_keys(old) == _other_keys(new):
                    change = replace(change, before=_body(old), after=_body(new))
                diff = word_diff(change) if change.before != change.after else []
                return {"diff": diff, "look": found}
    return {"diff": word_diff(change)}


def _language(tree: Node, look: Look, otherwise: str) -> str:
    stated = look.template.language or look.text("lang") or otherwise
    return language_of(tree, stated, Notices())[0]


def _front_matter(tree: Node) -> str:
    return "".join(each.plain_text() for each in tree.content[:1] if each.type == "frontMatter")


def _body(tree: Node) -> tuple[Node, ...]:
    return tuple(each for each in tree.content if each.type != "frontMatter")


def _other_keys(tree: Node) -> dict[str, Any]:
    return {k: v for k, v in read_fields(tree.content).items() if k not in (KEY, "title")}
