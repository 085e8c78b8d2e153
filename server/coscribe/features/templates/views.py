"""Templates as the API shows them: a saved one, and the one that applies to a document."""

from typing_extensions import TypedDict

from coscribe.documents.change_descriptions import front_matter_text, language_in
from coscribe_document.causes import Cause
from coscribe_document.front_matter import read_fields
from coscribe_document.tree import Node, node, text
from coscribe_exporters.applied_template import (
    KEY,
    AppliedTemplate,
    StatedTemplate,
    applied_template,
    listed_title,
)
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.fields import Field, Place, fields_of
from coscribe_exporters.layout.styles import Style, styles_of
from coscribe_exporters.template import build_template

Parameters = dict[str, bool | int | float | str | list[str]]
"""By dotted key, in millimetres, points and `#rrggbb`."""


class TemplateView(TypedDict):
    id: str
    name: str
    shipped: bool
    mine: bool
    shared: bool
    owner: str | None
    parameters: Parameters


class FieldView(TypedDict):
    """The label is in the document's language. With `lines`, the value keeps its line breaks."""

    key: str
    label: str
    place: Place
    lines: bool
    value: str


class AppliedTemplateView(TypedDict):
    """The template that applies to a document, with the document's own settings and fields.

    `custom` says that the document holds a copy of a saved template. `plain` says that its front
    matter holds nothing but what the fields and the settings show.
    """

    template: str
    custom: bool
    parameters: Parameters
    overridden: list[str]
    fields: list[FieldView]
    language: str
    title: str
    styles: dict[str, Style]
    plain: bool
    fault: str | None
    fault_cause: Cause | None


def view_of_text(front_matter: str, sample: str, language: str) -> AppliedTemplateView:
    """Shows the template that some front matter gives.

    The language is told from `sample`, and `language` serves while that is blank.
    """
    blocks = [node("frontMatter", [text(front_matter)]), node("paragraph", [text(sample)])]
    return applied_view(node("doc", blocks), "" if sample.strip() else language)


def applied_view(tree: Node, language: str = "") -> AppliedTemplateView:
    try:
        applied = applied_template(tree, None, {})
    except BadTemplate as error:
        applied = AppliedTemplate(build_template(), {}, error.explanation)
    front = {} if applied.fault else read_fields(tree.content)
    own = StatedTemplate.read(front)
    language = language_in(tree, applied, language)
    fields = fields_of(applied.template, language)
    has_comments = any(line.startswith("#") for line in front_matter_text(tree).splitlines())
    shown = {KEY, *(field.key for field in fields)}
    return {
        "template": applied.template.name,
        "custom": own.definition is not None,
        "parameters": applied.template.values(),
        "overridden": list(own.overrides),
        "fields": [_field_view(field, applied) for field in fields],
        "language": language,
        "title": listed_title(tree.content[:1] if front else ()),
        "styles": dict(styles_of(applied.template)),
        "plain": bool(front)
        and not has_comments
        and front.keys() <= shown | ({"title", "lang"} if KEY in front else set()),
        "fault": applied.fault.text if applied.fault else None,
        "fault_cause": applied.fault.cause if applied.fault else None,
    }


def _field_view(field: Field, applied: AppliedTemplate) -> FieldView:
    value = "\n".join(applied.lines(field.key)) if field.lines else applied.text(field.key)
    return FieldView(
        key=field.key, label=field.label, place=field.place, lines=field.lines, value=value
    )
