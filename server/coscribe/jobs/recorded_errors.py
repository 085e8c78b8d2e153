"""An error as a job stores it, so that a request on any node can answer with it."""

from typing import Any

from coscribe import failures
from coscribe.errors import Problem
from coscribe_document.errors import DocumentError

RecordedError = dict[str, Any]
"""It has the error's `code` and `detail`, and its `status` unless it is a document's error."""


class _RecordedProblem(Problem):
    """It has the code and the status of the error that was recorded."""


class _RecordedDocumentError(DocumentError):
    """It has the code of the error that was recorded."""


def record(error: Exception) -> RecordedError:
    """Keeps what the job's owner may be told. Of a fault in Coscribe, that is not its message."""
    recorded: RecordedError = {
        "code": failures.code_of(error),
        "detail": failures.sentence_for(error),
    }
    if not isinstance(error, DocumentError):
        recorded["status"] = error.status if isinstance(error, Problem) else 500
    return recorded


def revive(recorded: RecordedError) -> Exception:
    """Returns an error that gives the same reply as the one that was recorded."""
    kind = _RecordedProblem if "status" in recorded else _RecordedDocumentError
    error: Exception = kind(recorded["detail"])
    vars(error).update(recorded)
    return error
