"""An error as a job stores it, so that a request on any node can answer with it."""

from typing import Any

from coscribe import failures
from coscribe.errors import Problem
from coscribe_document.causes import Explanation
from coscribe_document.errors import DocumentError

RecordedError = dict[str, Any]
"""It has a `code`, `detail` and `cause`, and a `status` unless it is a document's error."""


class _RecordedProblem(Problem):
    """It has the code and the status of the error that was recorded."""


class _RecordedDocumentError(DocumentError):
    """It has the code of the error that was recorded."""


def record(error: Exception) -> RecordedError:
    """Keeps what the job's owner may be told. Of a fault in Coscribe, that is not its message."""
    explanation = failures.explanation_for(error)
    recorded: RecordedError = {
        "code": failures.code_of(error),
        "detail": explanation.text,
        "cause": explanation.cause,
    }
    if not isinstance(error, DocumentError):
        recorded["status"] = error.status if isinstance(error, Problem) else 500
    return recorded


def revive(recorded: RecordedError) -> Exception:
    """Returns an error that gives the same reply as the one that was recorded."""
    kind = _RecordedProblem if "status" in recorded else _RecordedDocumentError
    error = kind.of(Explanation(recorded["detail"], recorded["cause"]))
    vars(error).update({key: recorded[key] for key in ("code", "status") if key in recorded})
    return error
