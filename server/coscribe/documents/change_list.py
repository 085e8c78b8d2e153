"""The `changes` of an edit, as the API and the model's tool both spell them."""

from typing import Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from coscribe.errors import described_fault
from coscribe_document.editing.text_changes import (
    Append,
    Insert,
    Replace,
    ReplaceSection,
    TextChange,
)

MOST_CHANGES = 1000
_REPLACING = {"find", "through", "replace"}


class ChangeBody(BaseModel, extra="forbid"):
    """{find, through?, replace}, {insert, after or before}, {append} or {section, replace}.

    Each is Markdown, and `under` limits it to the section of a heading.
    """

    # An unknown key may be a scope, and ignoring it could change the wrong place.
    find: str | None = None
    through: str | None = None
    section: str | None = None  # A model under a grammar can only write keys in this order.
    replace: str | None = None
    insert: str | None = None
    after: str | None = None
    before: str | None = None
    append: str | None = None
    under: str | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        self.text_change()
        return self

    def text_change(self) -> TextChange:
        """Returns the change that the keys describe.

        An empty key that the change does not need is ignored, because models fill the keys that
        they do not use with empty strings.
        """
        given = {key for key, value in self if value} - {"under"}
        beside = self.after or self.before
        under = self.under or None
        if self.append and given == {"append"}:
            return Append(self.append, under)
        if self.insert and beside and len(given) == 2:
            return Insert(self.insert, beside, bool(self.after), under)
        if self.replace is not None and self.section and given <= {"section", "replace"}:
            return ReplaceSection(" > ".join(filter(None, [under, self.section])), self.replace)
        if self.replace is not None and self.find is not None and given <= _REPLACING:
            return Replace(self.find, self.replace, under, self.through or None)
        raise ValueError(
            "a change is {find, replace}, {insert, after or before}, {append} or {section, replace}"
        )


class ChangeList(BaseModel):
    changes: list[ChangeBody] = Field(min_length=1, max_length=MOST_CHANGES)

    def text_changes(self) -> list[TextChange]:
        return [change.text_change() for change in self.changes]


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return described_fault(fault["loc"], fault["msg"])
