"""How a model's last call went, so that health needs no call of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from coscribe import failures, metrics
from coscribe.providers.model import ModelAbsent, ModelCut, ModelFailed


class Failure(NamedTuple):
    code: str
    cause: str


class LastCall:
    def __init__(self) -> None:
        self.failure: Failure | None = None

    @contextmanager
    def watch(self) -> Iterator[None]:
        try:
            yield
        except ModelFailed as error:
            metrics.model_failures[error.code,] += 1
            # One reply that is too long, or a model not yet downloaded, is no breakdown.
            if not isinstance(error, ModelCut | ModelAbsent):
                self.failure = Failure(error.code, failures.cause(error))
            raise
        self.failure = None
