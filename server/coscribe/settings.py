"""What the environment says."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from platformdirs import user_data_path

from coscribe.errors import WrongCall


def data_folder(option: Path | None) -> Path:
    if _variable("COSCRIBE_DATABASE_URL"):
        raise WrongCall("COSCRIBE_DATABASE_URL is set, but this release stores in SQLite only.")
    chosen = option or os.environ.get("COSCRIBE_DATA") or user_data_path("coscribe", False)
    return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises on an unknown user)


@dataclass(frozen=True, slots=True)
class ModelSettings:
    url: str = ""
    name: str = ""
    key: str = ""
    tools: bool = True
    mistral_key: str = ""

    @classmethod
    def from_environment(cls) -> Self:
        """Raise WrongCall for a value that cannot work."""
        url, tools = _variable("COSCRIBE_MODEL_URL"), _variable("COSCRIBE_MODEL_TOOLS").lower()
        if url and not _is_web_address(url):
            raise WrongCall("COSCRIBE_MODEL_URL must be an address like http://localhost:11434/v1.")
        if tools not in ("", "on", "off"):
            raise WrongCall('COSCRIBE_MODEL_TOOLS must be "on" or "off".')
        name, key = _variable("COSCRIBE_MODEL"), _key("COSCRIBE_MODEL_KEY")
        return cls(url.rstrip("/"), name, key, tools != "off", _key("MISTRAL_API_KEY"))


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _key(name: str) -> str:
    key = _variable(name)
    if not (key.isascii() and key.isprintable()):
        raise WrongCall(f"{name} holds a character that no key has: copy it again.")
    return key


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
