"""Failures that a person can act on. Commands print them, and routes reply with them."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from coscribe_document.causes import ExplainedError


class Problem(ExplainedError):
    """`code` names the kind of failure, and `cause` this very one."""

    status: ClassVar[int] = 400
    code: ClassVar[str] = "bad_request"

    def facts(self) -> Mapping[str, str]:
        """Returns what a reply says to programs, beside the code and the message."""
        return {}

    def headers(self) -> Mapping[str, str]:
        """Returns the headers that its reply adds."""
        return {}


class WrongCall(Problem):
    """An option, a setting or a request's body is wrong."""

    status, code = 422, "invalid_request"


class NotSignedIn(Problem):
    status, code = 401, "not_signed_in"


class Forbidden(Problem):
    status, code = 403, "forbidden"


class NotFound(Problem):
    status, code = 404, "not_found"


class Conflict(Problem):
    status, code = 409, "conflict"


class Unavailable(Problem):
    """Something that the server depends on has failed."""

    status, code = 503, "unavailable"


def described_fault(place: Iterable[object], message: str) -> str:
    """Says where and why Pydantic refused a value, as in "changes.0.find: Field required."."""
    path = ".".join(map(str, place))[:100]
    sentence = f"{message.removeprefix('Value error, ')}."
    return f"{path}: {sentence}" if path else sentence
