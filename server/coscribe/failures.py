"""Putting a failure in the error log, under its request's id and without anyone's text."""

import logging
import os
import re
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from secrets import token_hex

from coscribe.errors import Problem, Unavailable
from coscribe_document.causes import Explanation, explain
from coscribe_document.errors import DocumentError

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
"""A task inherits it, so it follows a request into all that the request starts."""

_QUOTATION = re.compile(r"""(["“«]|(?<!\w)b?')(.*["”»']|.*)""", re.DOTALL)
_WORKER_FRAMES = "worker_frames"

logger = logging.getLogger(__name__)


def begin_request() -> str:
    """Gives the present request a new id, and returns it."""
    new_id = token_hex(6)
    request_id.set(new_id)
    return new_id


def report(what: str, error: BaseException) -> None:
    """Logs a failure: as an error if the server is at fault, else as a warning.

    `what` must not quote anyone's text.
    """
    is_known = isinstance(error, Problem | DocumentError)
    level = logging.ERROR if isinstance(error, Unavailable) or not is_known else logging.WARNING
    trace = None if is_known else error
    logger.log(level, "%s: %s", what, cause(error), exc_info=trace, extra={"code": code_of(error)})


def code_of(error: BaseException) -> str:
    return error.code if isinstance(error, Problem | DocumentError) else "internal"


def explanation_for(error: BaseException) -> Explanation:
    """Returns what to tell the person who asked."""
    if isinstance(error, Problem | DocumentError):
        return error.explanation
    return explain("internal", "Something went wrong. The server's log says what.")


def cause(error: BaseException) -> str:
    """Returns what is safe to log of an error: most messages may quote a document or a secret."""
    if isinstance(error, Unavailable) and not getattr(error, "may_quote", False):
        return f"{error.code} ({_QUOTATION.sub('…', str(error)).rstrip('.')})"
    if isinstance(error, Problem | DocumentError):
        return error.code
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0:
        return f"{type(error).__name__} ({os.strerror(error.errno)})"
    return type(error).__name__


def keep_frames(error: BaseException) -> None:
    """Stores the traceback as an attribute of the error, since an attribute crosses from a worker
    process and a traceback does not.
    """
    vars(error)[_WORKER_FRAMES] = traceback.format_tb(error.__traceback__)


def trace_of(error: BaseException) -> str:
    """Returns the traceback much as Python prints it, with each message replaced by its `cause`."""
    return "".join(_trace_lines(error, set())).rstrip()


def _trace_lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for related in (earlier, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if related and id(related) not in seen:
            yield from _trace_lines(related, seen)
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield from vars(error).get(_WORKER_FRAMES, ())
    yield f"{cause(error)}\n"
