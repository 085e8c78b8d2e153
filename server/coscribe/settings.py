"""What the environment says."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from platformdirs import user_data_path

from coscribe.errors import WrongCall

SMALLEST_CONTEXT = 4000
LOOPBACK = ("localhost", "127.0.0.1", "::1")
LOCAL_EMBEDDING_MODEL = "local"
_SHORTEST_SECRET = 32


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
    raise WrongCall.untranslated(f"{name} must be an address that starts with {schemes[0]}://.")


def proxies() -> str:
    return _variable("COSCRIBE_PROXIES") or "127.0.0.1,::1"


def image_hosts() -> list[str]:
    return _variable("COSCRIBE_IMAGE_HOSTS").lower().replace(",", " ").split()


def secret_key() -> str:
    key = _key("COSCRIBE_SECRET_KEY")
    if 0 < len(key) < _SHORTEST_SECRET:
        raise WrongCall.untranslated(
            f"COSCRIBE_SECRET_KEY needs {_SHORTEST_SECRET} random characters or more."
        )
    return key


def embedding_model() -> str:
    return _variable("COSCRIBE_EMBEDDING_MODEL")


@dataclass(frozen=True, slots=True)
class AccessSettings:
    url: str
    sign_up: str
    smtp_url: str
    mail_from: str
    oidc_issuer: str
    oidc_client_id: str
    oidc_client_secret: str
    oidc_name: str
    oidc_trust_email: bool
    oidc_groups_claim: str
    oidc_scopes: str

    @classmethod
    def from_environment(cls) -> Self:
        """Raise WrongCall for a value that cannot work."""
        settings = cls(
            url=_url("COSCRIBE_URL", "https", "http").rstrip("/"),
            sign_up=_variable("COSCRIBE_SIGN_UP").lower() or "closed",
            smtp_url=_url("COSCRIBE_SMTP_URL", "smtp", "smtps"),
            mail_from=_variable("COSCRIBE_MAIL_FROM"),
            oidc_issuer=_url("COSCRIBE_OIDC_ISSUER", "https", "http").rstrip("/"),
            oidc_client_id=_variable("COSCRIBE_OIDC_CLIENT_ID"),
            oidc_client_secret=_key("COSCRIBE_OIDC_CLIENT_SECRET"),
            oidc_name=_variable("COSCRIBE_OIDC_NAME"),
            oidc_trust_email=bool(_switch("COSCRIBE_OIDC_TRUST_EMAIL")),
            oidc_groups_claim=_variable("COSCRIBE_OIDC_GROUPS_CLAIM"),
            oidc_scopes=_variable("COSCRIBE_OIDC_SCOPES"),
        )
        if settings.sign_up not in ("closed", "oidc", "open"):
            raise WrongCall.untranslated('COSCRIBE_SIGN_UP must be "closed", "oidc" or "open".')
        if settings.smtp_url and not (settings.url and "@" in settings.mail_from):
            raise WrongCall.untranslated(
                "COSCRIBE_SMTP_URL needs COSCRIBE_URL and COSCRIBE_MAIL_FROM too."
            )
        if settings.oidc_issuer and not settings.oidc_client_id:
            raise WrongCall.untranslated("COSCRIBE_OIDC_ISSUER needs COSCRIBE_OIDC_CLIENT_ID too.")
        return settings


@dataclass(frozen=True, slots=True)
class ModelSettings:
    url: str = ""
    name: str = ""
    small: str = ""
    key: str = field(default="", repr=False)
    mistral_key: str = field(default="", repr=False)
    context: int | None = None
    tools: bool | None = None
    vision: bool | None = None
    kind: str = ""
    """The preset that was chosen in the page. Without one, the address tells."""
    embedded: str = ""
    """The id of the embedded model that was chosen in the page."""

    @property
    def names_a_model(self) -> bool:
        return bool(self.url or self.mistral_key or self.name)

    @classmethod
    def from_environment(cls) -> Self:
        """Raise WrongCall for a value that cannot work."""
        url, context = _variable("COSCRIBE_MODEL_URL"), _variable("COSCRIBE_MODEL_CONTEXT")
        if url and not is_web_address(url):
            raise WrongCall.untranslated(
                "COSCRIBE_MODEL_URL must be an address like http://localhost:11434/v1."
            )
        if context and not (context.isdecimal() and int(context) >= SMALLEST_CONTEXT):
            raise WrongCall.untranslated(
                f"COSCRIBE_MODEL_CONTEXT is a count of tokens, from {SMALLEST_CONTEXT}."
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
        raise WrongCall.untranslated(f'{name} must be "on" or "off".')
    return value == "on" if value else None


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _key(name: str) -> str:
    key = _variable(name)
    if not (key.isascii() and key.isprintable()):
        raise WrongCall.untranslated(f"{name} holds a character that no key has: copy it again.")
    return key


def is_web_address(url: str) -> bool:
    import httpx2  # Only a server with a provider needs it.

    try:
        parts = httpx2.URL(url)
        return parts.scheme in ("http", "https") and bool(parts.host) and urlsplit(url).port != 0
    except (httpx2.InvalidURL, ValueError):
        return False
