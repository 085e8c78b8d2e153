"""Templates: read from TOML, and changed by dotted keys such as `colors.headings`."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import Field, ValidationError

from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.parameters import Parameters
from coscribe_exporters.wrong_values import reason_for

__all__ = [
    "BadTemplate",
    "Template",
    "build_template",
    "check_overrides",
    "dotted",
    "load_template",
    "parameter_names",
    "parse_template",
    "read_parameters",
    "template_names",
]

MAX_CHARACTERS = 4_000_000
"""Room for a logo."""
_SHIPPED = files("coscribe_exporters") / "templates"
_NAMES = ("default", "report", "letter", "minutes", "protocol")


class Template(Parameters):
    """A value for every parameter. Get one from `load_template` or `parse_template`."""

    stated: dict[str, Any] = Field(default_factory=dict, exclude=True, repr=False)
    """What the template itself sets, by dotted key. Only this outranks a document's own."""

    def values(self) -> dict[str, Any]:
        """Every parameter by dotted key, in millimetres, points and `#rrggbb`."""
        return dotted(self.model_dump(mode="json"))

    def departures(self) -> dict[str, Any]:
        """The values that differ from the default template's, without the name."""
        usual = build_template().values()
        return {k: v for k, v in self.values().items() if v != usual[k] and k != "name"}

    def toml(self) -> str:
        import tomli_w

        values = _nested({"name": self.name} | self.departures())
        return tomli_w.dumps(values, multiline_strings=True)


def template_names() -> list[str]:
    return list(_NAMES)


def parameter_names() -> list[str]:
    return list(_defaults())


def load_template(name: str) -> Template:
    """One of the shipped templates."""
    if name not in template_names():
        known = ", ".join(template_names())
        raise BadTemplate(
            "no_template_called",
            "There is no template called {name!r:.60}: choose among {known}.",
            name=name,
            known=known,
        )
    return _shipped(name)


def parse_template(toml_text: str) -> Template:
    """Parameters that the text leaves out have their `base` template's value, or the default."""
    return build_template(read_parameters(toml_text))


def read_parameters(toml_text: str) -> dict[str, Any]:
    """What a template file states, by dotted key, not yet checked."""
    if len(toml_text) > MAX_CHARACTERS:
        raise BadTemplate(
            "template_too_long", "The template is over {most:,} characters.", most=MAX_CHARACTERS
        )
    try:
        values = tomllib.loads(toml_text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise BadTemplate(
            "template_not_toml", "The template is not valid TOML: {reason}.", reason=error
        ) from None
    base = load_template(values.pop("base")).stated if "base" in values else {}
    return {"name": "custom"} | base | dotted(values)


def check_overrides(overrides: Mapping[str, str]) -> None:
    """Raise BadTemplate for a key or a value that no template would accept."""
    # With the most room there can be, only the overrides themselves can crowd the page.
    roomy = {key: 10 for key in _defaults() if key.startswith("margins.")} | {"page.paper": "a3"}
    build_template(roomy, overrides)


def build_template(*layers: Mapping[str, Any]) -> Template:
    """The default template under layers of dotted keys, of which the last wins."""
    stated = {key: value for layer in layers for key, value in layer.items()}
    for key in stated:
        if key not in _defaults():
            raise BadTemplate(
                "no_parameter_called",
                "There is no template parameter called {name!r:.60}: the nearest is {nearest}.",
                name=key,
                nearest=_nearest(key, _defaults()),
            )
    try:
        return Template(**_nested(_defaults() | stated), stated=stated)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = reason_for(fault)
        if not fault["loc"]:
            raise BadTemplate("template_refused", "{reason}.", reason=reason) from None
        wording = reason.text.replace("Input ", "it ").replace("String ", "it ")
        key = ".".join(map(str, fault["loc"][:2]))
        raise BadTemplate(
            "bad_parameter",
            "{name} cannot be {value!r:.60}: {reason}.",
            name=key,
            value=stated[key],
            reason=replace(reason, text=wording.split(", unable")[0]),
        ) from None


def dotted(values: Mapping[str, Any]) -> dict[str, Any]:
    """`{"page": {"paper": "a5"}}` as `{"page.paper": "a5"}`."""
    flat: dict[str, Any] = {}
    for key, value in values.items():
        if isinstance(value, Mapping):
            flat |= {f"{key}.{name}": each for name, each in value.items()}
        else:
            flat[key] = value
    return flat


def _nested(values: Mapping[str, Any]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for key, value in values.items():
        section, _, name = key.rpartition(".")
        (nested.setdefault(section, {}) if section else nested)[name] = value
    return nested


@cache
def _shipped(name: str) -> Template:
    return parse_template((_SHIPPED / f"{name}.toml").read_text("utf-8"))


@cache
def _defaults() -> dict[str, Any]:
    return {"language": ""} | dotted(tomllib.loads((_SHIPPED / "default.toml").read_text("utf-8")))


def _nearest(key: str, known: Iterable[str]) -> str:
    key, names = key.lower()[:60], list(known)
    same_ending = [name for name in names if name.endswith(f".{key}")]
    return get_close_matches(key, same_ending or names, n=1, cutoff=0)[0]
