"""The model in use, lent to a check's scratch store on the path that is being measured."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from coscribe.assistant.checking.results import ChatPath
from coscribe.assistant.evaluation.rehearsal import BorrowedModel
from coscribe.assistant.small_models.capability import Capability, Standing
from coscribe.assistant.steps.calls import Calls
from coscribe.providers.choice import Provider
from coscribe.providers.embedded import Embedded
from coscribe.providers.last_call import LastCall
from coscribe.providers.model import ModelFailed, ModelHasNoTools, OutOfRoom
from coscribe.providers.models import Models
from coscribe.storage.store import Store

_FAULTS_OF_ANY_MODEL: tuple[str, ...] = ("model_reply_endless", "model_reply_filtered")
_FAULTS_OF_EMBEDDED_TOOLS = ("model_refused", "model_failed")
"""llama.cpp answers so to a tool call that it cannot parse, or to tools that a template lacks."""


class Candidate(BorrowedModel):
    """It is treated as if it had passed, so the check sees what passing would let it do."""

    def __init__(self, models: Models, store: Store, path: ChatPath) -> None:
        self._path = path
        self._fixed = _FixedPath(store, path)
        super().__init__(models, store, self._fixed)
        self._outages: list[ModelFailed] = []

    @property
    def was_refused_tools(self) -> bool:
        return self._fixed.was_refused

    def require_no_outage(self) -> None:
        """Raises the first failure of a call that says nothing of the model's ability."""
        if self._outages:
            raise self._outages[0]

    async def calls_for(self, account_id: str) -> Calls:
        calls = await super().calls_for(account_id)
        faults = _FAULTS_OF_ANY_MODEL
        if self._path == "tools" and isinstance(calls.provider.model, Embedded):
            faults += _FAULTS_OF_EMBEDDED_TOOLS
        calls.provider = replace(calls.provider, last_call=_Witness(faults, self._outages))
        return calls


class _FixedPath(Capability):
    def __init__(self, store: Store, path: ChatPath) -> None:
        super().__init__(store)
        self._standing = Standing(has_tools=path == "tools", has_passed=True, is_trusted=True)
        self.was_refused = False

    def note_lack_of_tools(self, provider: Provider) -> None:
        self.was_refused = True

    async def of(self, provider: Provider) -> Standing:
        return self._standing


class _Witness(LastCall):
    """Notes each outage as it happens, whatever the run then makes of it."""

    def __init__(self, faults: tuple[str, ...], outages: list[ModelFailed]) -> None:
        """`faults` are the causes of the failures that count against the model."""
        super().__init__()
        self._faults = faults
        self._outages = outages

    @contextmanager
    def watch(self) -> Iterator[None]:
        try:
            with super().watch():
                yield
        except ModelFailed as error:
            if not self._is_the_models_fault(error):
                self._outages.append(error)
            raise

    def _is_the_models_fault(self, error: ModelFailed) -> bool:
        cause = error.explanation.cause
        key = cause["key"] if cause else ""
        return isinstance(error, OutOfRoom | ModelHasNoTools) or key in self._faults
