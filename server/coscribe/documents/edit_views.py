"""An edit as the API shows it."""

from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from coscribe.api_types import Block, one_of
from coscribe.documents import drafts
from coscribe.documents.missing_excerpts import completed
from coscribe.storage import edits
from coscribe.storage.edits import APPLIED, PROPOSED, REJECTED, UNDONE
from coscribe.storage.tables import Edit

EditStatus = Annotated[str, one_of(PROPOSED, APPLIED, REJECTED, UNDONE)]
Reason = Annotated[str, one_of(*drafts.REASONS)]


class DiffPart(TypedDict):
    op: Annotated[str, one_of("same", "removed", "added")]
    text: str


class TemplateDifference(TypedDict):
    kind: Annotated[str, one_of("template", "parameter", "field")]
    key: str
    label: str | None
    before: str
    after: str


class ChangeDescription(TypedDict):
    """What a change does to the words, and in `look` what it does to the template."""

    diff: list[DiffPart]
    look: NotRequired[list[TemplateDifference]]


class Form(TypedDict):
    """The type of a node or of a mark, with the attributes that are not at their default."""

    type: str
    attrs: NotRequired[dict[str, str | bool | int | list[int] | None]]


class ExcerptNode(Form):
    """A node of the tree, with what the change did to it and to all that is inside it.

    Two types are added: a `gap` of unchanged siblings, and a `restyling` that names the formatting
    `before` and `after`.
    """

    op: NotRequired[Annotated[str, one_of("removed", "added", "restyled")]]
    text: NotRequired[str]
    marks: NotRequired[list[Form]]
    content: NotRequired[list["ExcerptNode"]]
    number: NotRequired[int]
    before: NotRequired[list[Form]]
    after: NotRequired[list[Form]]


class ChangeView(ChangeDescription):
    """`excerpt` says the same as `diff`, as formatted blocks."""

    status: EditStatus
    excerpt: NotRequired[list[ExcerptNode]]


class EditView(TypedDict):
    id: str
    document_id: str
    status: EditStatus
    origin: str
    reason: Reason | None
    changes: list[ChangeView]


Splice = TypedDict("Splice", {"from": int, "to": int, "text": str})


class PlacedChange(TypedDict):
    """`after` replaces `blocks`, which start at block `index`.

    If only words change, `splices` says the same in ProseMirror's positions.
    """

    index: int
    blocks: list[Block]
    after: list[Block]
    splices: list[Splice] | None


class ChangePreview(PlacedChange):
    number: int


def edit_view(edit: Edit, descriptions: list[dict[str, Any]] | None = None) -> EditView:
    """Shows all of an edit, as to an editor, unless `descriptions` replace the stored ones."""
    changes = zip(descriptions or edit.changes, edit.statuses, strict=True)
    return EditView(
        id=edit.id,
        document_id=edit.document_id,
        status=edits.status(edit),
        origin=edit.origin,
        reason=edit.reason,
        changes=[_change_view(stored, status) for stored, status in changes],
    )


def without_history(own: EditView) -> EditView:
    """Shows an edit to an author who may not edit: they see only what never entered the text."""
    changes = []
    for change in own["changes"]:
        is_history = change["status"] in (APPLIED, UNDONE)
        changes.append(ChangeView(status=change["status"], diff=[]) if is_history else change)
    return {**own, "changes": changes}


def _change_view(stored: dict[str, Any], status: str) -> ChangeView:
    stored = completed(stored)
    shown = ChangeView(status=status, diff=stored["diff"])
    if stored.get("excerpt"):
        shown["excerpt"] = stored["excerpt"]
    if "look" in stored:
        shown["look"] = stored["look"]
    return shown
