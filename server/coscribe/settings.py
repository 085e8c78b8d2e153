"""What the environment says."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from platformdirs import user_data_path

from coscribe.errors import WrongCall

_SMALLEST_CONTEXT = 4000


def data_folder(option: Path | None) -> Path:
    chosen = option or os.environ.get("COSCRIBE_DATA") or user_data_path("coscribe", False)
    return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises on an unknown user)


def database_url() -> str:
    return _url("COSCRIBE_DATABASE_URL", "postgresql", "postgres", "postgresql+psycopg")


def redis_url() -> str:
    return _url("COSCRIBE_REDIS_URL", "redis", "rediss", "unix")


def _url(name: str, *schemes: str) -> str:
    """The message never repeats it, since it may hold a password."""
    url = _variable(name)
    with suppress(ValueError):
        if not url or (url.partition("://")[0] in schemes and urlsplit(url).port != 0):
            return url
    raise WrongCall(f"{name} must be an address that starts with {schemes[0]}://.")


def image_hosts() -> list[str]:
    return _variable("COSCRIBE_IMAGE_HOSTS").lower().replace(",", " ").split()


@dataclass(frozen=True, slots=True)
class ModelSettings:
    url: str
    name: str
    small: str
    key: str
    mistral_key: str
    context: int | None
    tools: bool | None
    vision: bool | None

    @classmethod
    def from_environment(cls) -> Self:
        """Raise WrongCall for a value that cannot work."""
        url, context = _variable("COSCRIBE_MODEL_URL"), _variable("COSCRIBE_MODEL_CONTEXT")
        if url and not _is_web_address(url):
            raise WrongCall("COSCRIBE_MODEL_URL must be an address like http://localhost:11434/v1.")
        if context and not (context.isdecimal() and int(context) >= _SMALLEST_CONTEXT):
            raise WrongCall(
                f"COSCRIBE_MODEL_CONTEXT is a count of tokens, from {_SMALLEST_CONTEXT}."
            )
        return cls(
            url=url.rstrip("/"),
            name=_variable("COSCRIBE_MODEL"),
            small=_variable("COSCRIBE_MODEL_SMALL"),
            key=_key("COSCRIBE_MODEL_KEY"),
            mistral_key=_key("MISTRAL_API_KEY"),
            context=int(context) if context else None,
            tools=_switch("COSCRIBE_MODEL_TOOLS"),
            vision=_switch("COSCRIBE_MODEL_VISION"),
        )


def _switch(name: str) -> bool | None:
    value = _variable(name).lower()
    if value not in ("", "on", "off"):
        raise WrongCall(f'{name} must be "on" or "off".')
    return value == "on" if value else None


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
