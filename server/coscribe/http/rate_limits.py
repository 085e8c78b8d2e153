"""Counts each request against its sender's allowance for that kind of work."""

import math

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from coscribe.access.rates import Rate, Rates
from coscribe.http.connections import service

_COUNTED = "coscribe.counted"


def count_request(connection: HTTPConnection, sender: str) -> None:
    """Counts a request once, or refuses it with 429. A socket counts its own messages."""
    if connection.scope["type"] != "http" or _COUNTED in connection.scope:
        return
    connection.scope[_COUNTED] = True
    rate = _rate_of(connection.scope["method"], connection.url.path, service(connection, Rates))
    wait = math.ceil(rate.take(sender))
    if wait:
        detail = f"Too many {rate.what}. Try again in {wait} s."
        raise HTTPException(429, detail, {"Retry-After": str(wait)})


def _rate_of(method: str, path: str, rates: Rates) -> Rate:
    match method, path.split("/")[1:]:
        case _, ["sync", _]:
            return rates.typing
        case _, ["api", "account", "export"]:
            return rates.whole_data
        case (_, [*_, "export"]) | ("POST", [*_, "import" | "attachments" | "duplicate"]):
            return rates.files
        case "POST", [*_, "chat"]:
            return rates.chat
    return rates.requests
