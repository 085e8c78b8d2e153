"""What an error or a notice says: an English sentence, and the same as data for other languages.

The page words a cause by its key, from `editor/src/i18n/causes.fr.json`.
"""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from string import Formatter
from typing import Any, Self

from typing_extensions import TypedDict

_SURROGATE = re.compile("[\ud800-\udfff]")


class Cause(TypedDict):
    """`key` is stable. A parameter is a text, a number, another cause, or a list."""

    key: str
    parameters: "dict[str, str | int | float | Cause | list[str | Cause]]"


@dataclass(frozen=True, slots=True)
class Explanation:
    """An English text and its cause, which is None if no person reads the text in the page."""

    text: str
    cause: Cause | None

    def __str__(self) -> str:
        return self.text


def explain(key: str, template: str, /, **values: object) -> Explanation:
    """Fills an English template as `str.format` does, and keeps its values as parameters.

    A value may be another explanation.
    A list reads "a, b, c", or "a, b or c" as `{places:or}`, and likewise with `and`.
    A text that the template cuts, as `{name:.60}` does, is cut in the parameters too.
    """
    text = ""
    parameters = dict(values)
    for literal, name, spec, conversion in Formatter().parse(template):
        text += literal
        if name is None:
            continue
        value = values[name]
        text += _in_english(repr(value) if conversion else value, spec or "")
        if spec and spec[1:].isdigit():
            parameters[name] = str(value)[: int(spec[1:])]
    return Explanation(text, keyed(key, **parameters))


def keyed(key: str, /, **values: object) -> Cause:
    """Returns a cause alone, for an English text that another library writes."""
    return {"key": key, "parameters": {name: _plain(value) for name, value in values.items()}}


def quotation(text: str) -> Explanation:
    """Puts someone's text in the quotation marks of the reader's language."""
    return explain("quotation", '"{text}"', text=text)


def _in_english(value: object, spec: str) -> str:
    if isinstance(value, str) or not isinstance(value, Collection):
        return format(value, spec)
    items = [str(item) for item in value]
    if spec and len(items) > 1:
        return f"{', '.join(items[:-1])} {spec} {items[-1]}"
    return ", ".join(items)


def _plain(value: object) -> Any:
    """Returns the value as JSON can hold it."""
    if isinstance(value, Explanation):
        return value.cause or _plain(value.text)
    if isinstance(value, int | float) and math.isfinite(value):
        return value
    if isinstance(value, Collection) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return _SURROGATE.sub("\ufffd", str(value))


class ExplainedError(Exception):
    """An error that takes the arguments of `explain`. `str` gives its English text.

    It crosses process boundaries whole, whatever arguments a subclass takes.
    """

    explanation: Explanation

    def __init__(self, key: str, template: str, /, **values: object) -> None:
        self.explanation = explain(key, template, **values)
        super().__init__(self.explanation.text)

    @classmethod
    def of(cls, explanation: Explanation) -> Self:
        """Returns an error that says what is already explained."""
        error = cls.__new__(cls, explanation.text)
        error.explanation = explanation
        return error

    @classmethod
    def untranslated(cls, text: str) -> Self:
        """Returns an error with no cause: one that only a command, a program or a model gets."""
        return cls.of(Explanation(text, None))

    @property
    def cause(self) -> Cause | None:
        return self.explanation.cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).of, (self.explanation,), vars(self)
