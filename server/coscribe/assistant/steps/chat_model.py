"""The model that runs use, and who pays for its calls."""

from coscribe.assistant.small_models.capability import Capability
from coscribe.assistant.steps.calls import Calls
from coscribe.providers.models import Models
from coscribe.providers.usage import Meter, spending
from coscribe.storage.store import Store


class ChatModel:
    def __init__(self, models: Models, store: Store, capability: Capability) -> None:
        self.capability = capability
        self._models = models
        self._store = store

    async def calls_for(self, account_id: str) -> Calls:
        budget = (await spending(self._store)).budget
        return Calls(await self._models.current(), Meter(self._store, account_id), budget)
