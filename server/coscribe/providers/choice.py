"""Which model the settings choose, and what it can do."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from coscribe.errors import WrongCall
from coscribe.providers import catalogue
from coscribe.providers.embedded import Embedded
from coscribe.providers.last_call import LastCall
from coscribe.providers.model import Model
from coscribe.providers.presets import PRESETS, kind_at
from coscribe.settings import ModelSettings

_CONTEXT = 32_768
_MISTRAL_CONTEXT = 128_000
EMBEDDED_CONTEXT = 16_384


@dataclass(frozen=True, slots=True)
class Provider:
    model: Model
    context_tokens: int
    tools: bool | None = None
    """Whether it can choose a target through a tool; None if the settings do not say."""
    sees: bool = False
    small: str = ""
    """A smaller model of the same server, for short retouches."""
    address: str = field(default="", repr=False)
    last_call: LastCall = field(default_factory=LastCall)

    def fingerprint(self) -> str:
        """Tells this model from any other. Raises ModelAbsent if its file is not there yet."""
        if isinstance(self.model, Embedded):
            identity = self.model.fingerprint()
        else:
            identity = f"{self.address} {self.model.status().model}"
        # It is stored, and an address from the environment may hold a password.
        return sha256(identity.encode(errors="replace")).hexdigest()


def choose_provider(settings: ModelSettings, data_folder: Path) -> Provider:
    """Call it off the event loop: a provider's client takes seconds to load."""
    model: Model
    if settings.url:
        kind = kind_at(settings.url) if settings.kind in ("", "compatible") else settings.kind
        context = settings.context or PRESETS[kind_at(settings.url)].context or _CONTEXT
        model = _server(kind, settings, context)
        sees = bool(settings.vision)
    elif settings.mistral_key:
        from coscribe.providers.mistral import MistralModel

        model = MistralModel(settings.mistral_key, settings.name)
        context = settings.context or _MISTRAL_CONTEXT
        sees = not settings.name if settings.vision is None else settings.vision
    else:
        context = settings.context or EMBEDDED_CONTEXT
        entry = catalogue.CATALOGUE[catalogue.resolved(settings.embedded, data_folder)]
        source = _own_file(settings.name) or entry
        model = Embedded(catalogue.folder_in(data_folder), source, context)
        return Provider(model, context, settings.tools)
    address = settings.url or PRESETS["mistral"].url
    return Provider(model, context, settings.tools, sees, settings.small, address)


def _server(kind: str, settings: ModelSettings, context: int) -> Model:
    from coscribe.providers.openai_compatible import OpenAICompatible

    compatible = OpenAICompatible(settings.url, settings.name, settings.key, context)
    if kind == "openai":
        from coscribe.providers.native.openai import responses_api

        return responses_api(settings, compatible)
    if kind == "anthropic":
        from coscribe.providers.native.anthropic import messages_api

        return messages_api(settings, compatible)
    return compatible


def _own_file(name: str) -> Path | None:
    if name and not Path(name).is_file():
        raise WrongCall(
            "model_setting_not_a_file",
            "COSCRIBE_MODEL is {name}, which is not a file: name a GGUF file, or set "
            "COSCRIBE_MODEL_URL or MISTRAL_API_KEY too.",
            name=name,
        )
    return Path(name) if name else None
