"""The parameters as a form or a model needs to know them: kind, choices and range."""

from functools import cache
from typing import Literal, NotRequired, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from typing_extensions import TypedDict

from coscribe_exporters.parameters import Parameters

Kind = Literal["choice", "number", "boolean", "color", "font", "text", "list", "image", "css"]
Unit = Literal["mm", "pt"]

_KINDS: dict[str, Kind] = {
    "colors": "color",
    "fonts": "font",
    "logo.image": "image",
    "stylesheet": "css",
}
_UNITS: dict[str, Unit] = {
    "margins": "mm",
    "logo.width": "mm",
    "sizes": "pt",
    "text.paragraph_spacing": "pt",
}


class Descriptor(TypedDict):
    key: str
    type: Kind
    choices: NotRequired[list[str]]
    min: NotRequired[int | float]
    max: NotRequired[int | float]
    step: NotRequired[int | float]
    unit: NotRequired[Unit]


@cache
def descriptors() -> list[Descriptor]:
    """Of every parameter that a document can set."""
    found = []
    for name, info in Parameters.model_fields.items():
        if isinstance(info.annotation, type) and issubclass(info.annotation, BaseModel):
            inside = info.annotation.model_fields.items()
            found += [_described(f"{name}.{key}", each) for key, each in inside]
        elif name != "name":
            found.append(_described(name, info))
    return found


def _described(key: str, info: FieldInfo) -> Descriptor:
    section, kind = key.partition(".")[0], info.annotation
    if get_origin(kind) is Literal:
        return {"key": key, "type": "choice", "choices": list(get_args(kind))}
    if kind not in (int, float):
        plain: Kind = "boolean" if kind is bool else "text" if kind is str else "list"
        return {"key": key, "type": _KINDS.get(key) or _KINDS.get(section, plain)}
    unit = _UNITS.get(key) or _UNITS.get(section)
    low, high = (
        next(getattr(each, bound) for each in info.metadata if hasattr(each, bound))
        for bound in ("ge", "le")
    )
    step = 1 if kind is int or unit == "mm" else 0.5 if unit else 0.05
    described = Descriptor(key=key, type="number", min=low, max=high, step=step)
    if unit:
        described["unit"] = unit
    return described
