"""A change to a document's template, settings or fields, as the API and the chat spell it."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from coscribe_exporters.fields import WITH_LINES
from coscribe_exporters.template import dotted


def _by_dotted_key(given: Any) -> Any:
    return dotted(given) if isinstance(given, dict) else given or {}


def _as_text(given: Any) -> Any:
    """Turns the fields' values into text, since models send a list of people, a version as a
    number, or null for nothing.
    """

    def text(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return ("\n" if key in WITH_LINES else ", ").join(map(str, value))
        return "" if value is None else str(value) if isinstance(value, int | float) else value

    return (
        {key: text(key, value) for key, value in given.items()}
        if isinstance(given, dict)
        else given or {}
    )


FieldValues = Annotated[dict[str, str], Field(max_length=100), BeforeValidator(_as_text)]
ParameterValues = Annotated[dict[str, Any], Field(max_length=200), BeforeValidator(_by_dotted_key)]


class ExpectedValues(BaseModel, extra="forbid", populate_by_name=True):
    """The texts that some fields and parameters must have for a change to be made."""

    parameters: dict[str, str] = Field(default={}, alias="set", max_length=200)
    fields: dict[str, str] = Field(default={}, max_length=100)


class TemplateRequest(BaseModel, extra="forbid", populate_by_name=True):
    template: str | None = Field(default=None, max_length=200)
    """An id or a name."""
    parameters: ParameterValues = Field(default={}, alias="set")
    fields: FieldValues = {}
    reset: bool = False
