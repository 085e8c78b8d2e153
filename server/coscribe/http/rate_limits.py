"""Counts each request against its sender's allowance for that kind of work."""

import math

from starlette.requests import HTTPConnection

from coscribe.access.rates import Rate, Rates
from coscribe.errors import Problem
from coscribe.http.connections import service
from coscribe_document.causes import Explanation

_COUNTED = "coscribe.counted"


class TooManyRequests(Problem):
    status = 429
    code = "too_many_requests"

    def __init__(self, what: Explanation, seconds: int) -> None:
        super().__init__(
            "too_many_requests",
            "Too many {what}. Try again in {seconds} s.",
            what=what,
            seconds=seconds,
        )
        self._seconds = seconds

    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self._seconds)}


def count_request(connection: HTTPConnection, sender: str) -> None:
    """Counts a request once, or refuses it with 429. A socket counts its own messages."""
    if connection.scope["type"] != "http" or _COUNTED in connection.scope:
        return
    connection.scope[_COUNTED] = True
    rate = _rate_of(connection.scope["method"], connection.url.path, service(connection, Rates))
    wait = math.ceil(rate.take(sender))
    if wait:
        raise TooManyRequests(rate.what, wait)


def _rate_of(method: str, path: str, rates: Rates) -> Rate:
    match method, path.split("/")[1:]:
        case _, ["sync", _]:
            return rates.typing
        case _, ["s", *_]:
            return rates.sites
        case _, ["oauth", "register"]:
            return rates.registrations
        case _, ["oauth", _]:
            return rates.oauth
        case _, ["api", "account", "export"]:
            return rates.whole_data
        case (_, [*_, "export"]) | ("POST", [*_, "import" | "attachments" | "duplicate"]):
            return rates.files
        case ("POST", [*_, "files"]) | (_, [*_, "picture"]):
            return rates.files
        case "POST", [*_, "chat"]:
            return rates.chat
    return rates.requests
