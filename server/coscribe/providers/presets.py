"""The provider that an administrator chooses in the page, and the settings that it stands for."""

from typing import Annotated, Literal, NamedTuple, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, StringConstraints, model_validator

from coscribe.providers.catalogue import CATALOGUE
from coscribe.settings import SMALLEST_CONTEXT, ModelSettings, is_web_address
from coscribe_exporters.wrong_values import WrongValue

Kind = Literal["embedded", "mistral", "ollama", "openai", "anthropic", "compatible"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern="^[ -~]*$")]


class Preset(NamedTuple):
    url: str = ""
    context: int | None = None
    needs_key: bool = False
    embedding_model: str = ""
    """One to suggest."""


PRESETS: dict[Kind, Preset] = {
    "embedded": Preset(),
    "mistral": Preset("https://api.mistral.ai/v1", None, True, "mistral-embed"),
    "ollama": Preset("http://localhost:11434/v1", 4096, False, "paraphrase-multilingual"),
    "openai": Preset("https://api.openai.com/v1", 128_000, True, "text-embedding-3-small"),
    "anthropic": Preset("https://api.anthropic.com/v1", 128_000, True),
    "compatible": Preset(),
}


def kind_at(url: str) -> Kind:
    """Returns the preset that an address belongs to."""
    address = urlsplit(url)
    host = address.hostname or ""
    if f".{host}".endswith((".api.openai.com", ".openai.azure.com")):
        return "openai"
    if host == "api.anthropic.com":
        return "anthropic"
    return "ollama" if address.port == urlsplit(PRESETS["ollama"].url).port else "compatible"


class Choice(BaseModel, extra="forbid"):
    kind: Kind = "embedded"
    url: Name = ""
    model: Name = ""
    context: int | None = Field(default=None, ge=SMALLEST_CONTEXT, le=10_000_000)
    tools: bool | None = None
    vision: bool | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        preset = PRESETS[self.kind]
        is_own = self.kind in ("embedded", "mistral")
        self.url = (preset.url if is_own else self.url or preset.url).rstrip("/")
        if self.kind == "embedded":
            if self.model not in CATALOGUE:
                self.model = ""  # A file on this machine is for the environment to name.
        elif not is_web_address(self.url):
            raise WrongValue(
                "value_not_model_address", "the address must be like http://localhost:11434/v1"
            )
        elif "@" in urlsplit(self.url).netloc or urlsplit(self.url).query:
            raise WrongValue(
                "value_address_with_secret",
                "the address must hold no password or query: give a key instead",
            )
        elif not (self.model or is_own):
            raise WrongValue("value_model_unnamed", "name the model")
        return self

    def settings(self, key: str) -> ModelSettings:
        return ModelSettings(
            url="" if self.kind == "mistral" else self.url,
            name="" if self.kind == "embedded" else self.model,
            key=key,
            mistral_key=key if self.kind == "mistral" else "",
            context=self.context or PRESETS[self.kind].context,
            tools=self.tools,
            vision=self.vision,
            kind=self.kind,
            embedded=self.model if self.kind == "embedded" else "",
        )
