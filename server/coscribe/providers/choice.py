"""Which model the settings choose."""

from pathlib import Path

from coscribe.errors import WrongCall
from coscribe.providers.embedded import Embedded
from coscribe.providers.model import Model
from coscribe.providers.openai_compatible import OpenAICompatible
from coscribe.settings import ModelSettings


def choose_model(settings: ModelSettings, data_folder: Path) -> Model:
    if settings.url:
        return OpenAICompatible(settings.url, settings.name, settings.key, settings.tools)
    if settings.mistral_key:
        from coscribe.providers.mistral import MistralModel  # Its client takes a second to load.

        return MistralModel(settings.mistral_key, settings.name)
    own_file = Path(settings.name) if settings.name else None
    if own_file and not own_file.is_file():
        raise WrongCall(
            f"COSCRIBE_MODEL is {settings.name}, which is not a file: name a GGUF file, "
            "or set COSCRIBE_MODEL_URL or MISTRAL_API_KEY too."
        )
    return Embedded(data_folder / "models", own_file, settings.tools)
