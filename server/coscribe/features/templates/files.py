"""A template given to a command, with the logo and the stylesheet that it names."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from coscribe.documents.files import read_limited
from coscribe_document.decoding import decode
from coscribe_document.errors import Unreadable
from coscribe_exporters.parameters import names_a_file
from coscribe_exporters.template import Template, build_template, read_parameters


def read_template(path: Path) -> Template:
    return build_template(with_files(read_parameters(_text(path, "template")), path.parent))


def with_files(parameters: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Returns the parameters with the logo's and the stylesheet's content in place of their file
    names, which are relative to `folder`.
    """
    resolved = dict(parameters)
    logo = resolved.get("logo.image")
    stylesheet = resolved.get("stylesheet")
    if isinstance(logo, str) and logo and not logo.startswith("data:"):
        resolved["logo.image"] = f"data:;base64,{b64encode(_bytes(folder / logo, 'logo')).decode()}"
    if isinstance(stylesheet, str) and names_a_file(stylesheet):
        resolved["stylesheet"] = _text(folder / stylesheet.strip(), "stylesheet")
    return resolved


def _text(path: Path, kind: str) -> str:
    return decode(path.name, _bytes(path, kind)).removeprefix("\ufeff")


def _bytes(path: Path, kind: str) -> bytes:
    try:
        return read_limited(path)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise Unreadable.untranslated(f"The {kind} {path} cannot be read: {reason}.") from None
