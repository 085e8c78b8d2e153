"""How a model's last call went, so that health needs no call of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from coscribe import failures, metrics
from coscribe.providers.model import ModelAbsent, ModelCut, ModelFailed, ModelHasNoTools
from coscribe_document.causes import Explanation


class Failure(NamedTuple):
    code: str
    explanation: Explanation


class LastCall:
    def __init__(self) -> None:
        self.failure: Failure | None = None

    @contextmanager
    def watch(self) -> Iterator[None]:
        try:
            yield
        except ModelFailed as error:
            metrics.model_failures[error.code,] += 1
            # A reply that is too long, a model not yet downloaded or a weak one is no breakdown.
            if not isinstance(error, ModelCut | ModelAbsent | ModelHasNoTools):
                # What may quote someone's text is not for the administrators who read health.
                cause = None if error.may_quote else (error.summary or error).cause
                self.failure = Failure(error.code, Explanation(failures.cause(error), cause))
            raise
        self.failure = None
