"""The parameters as a form or a model needs to know them: kind, choices and range."""

from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from coscribe_exporters.parameters import Parameters

_KINDS = {"colors": "color", "fonts": "font", "logo.image": "image", "stylesheet": "css"}
_UNITS = {"margins": "mm", "logo.width": "mm", "sizes": "pt", "text.paragraph_spacing": "pt"}


@cache
def descriptors() -> list[dict[str, Any]]:
    """Of every parameter that a document can set."""
    found = []
    for name, info in Parameters.model_fields.items():
        if isinstance(info.annotation, type) and issubclass(info.annotation, BaseModel):
            inside = info.annotation.model_fields.items()
            found += [_described(f"{name}.{key}", each) for key, each in inside]
        elif name != "name":
            found.append(_described(name, info))
    return found


def _described(key: str, info: FieldInfo) -> dict[str, Any]:
    section, kind = key.partition(".")[0], info.annotation
    if get_origin(kind) is Literal:
        return {"key": key, "type": "choice", "choices": get_args(kind)}
    if kind not in (int, float):
        plain = "boolean" if kind is bool else "text" if kind is str else "list"
        return {"key": key, "type": _KINDS.get(key) or _KINDS.get(section, plain)}
    unit = _UNITS.get(key) or _UNITS.get(section)
    low, high = (
        next(getattr(each, bound) for each in info.metadata if hasattr(each, bound))
        for bound in ("ge", "le")
    )
    step = 1 if kind is int or unit == "mm" else 0.5 if unit else 0.05
    described = {"key": key, "type": "number", "min": low, "max": high, "step": step}
    return described | ({"unit": unit} if unit else {})
