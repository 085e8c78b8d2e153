"""The `changes` of an edit, as the API and the model's tool both spell them."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from coscribe_document.editing.replacements import Append, Replace, TextChange

MOST_CHANGES = 1000


class ChangeBody(BaseModel):
    # An unknown key may be a scope: ignoring it could change the wrong place.
    model_config = ConfigDict(extra="forbid")

    find: str | None = None
    replace: str | None = None
    append: str | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        replaces = self.find is not None and self.replace is not None
        if (self.find or self.replace) if self.append else not replaces:
            raise ValueError('a change has "find" and "replace", or "append" alone')
        return self


class ChangeList(BaseModel):
    changes: list[ChangeBody] = Field(min_length=1, max_length=MOST_CHANGES)

    def text_changes(self) -> list[TextChange]:
        return [
            Append(each.append) if each.append else Replace(each.find or "", each.replace or "")
            for each in self.changes
        ]


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))[:100]
    return f"{place + ': ' if place else ''}{fault['msg'].removeprefix('Value error, ')}."
