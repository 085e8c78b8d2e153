"""The addresses in OAuth: this server's own, and those that a browser is sent back to.

None of them is ever fetched.
"""

import re
from collections.abc import Iterable
from urllib.parse import urlencode

from pydantic import AnyUrl, ValidationError
from starlette.requests import HTTPConnection

from coscribe.http.connections import origin, service
from coscribe.settings import AccessSettings

RESOURCE_PATH = "/mcp"
RESOURCE_METADATA_PATH = "/.well-known/oauth-protected-resource"

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_BROWSERS_OWN_SCHEMES = (
    *("about", "blob", "data", "file", "filesystem", "ftp", "intent", "jar"),
    *("javascript", "vbscript", "view-source", "ws", "wss"),
)
_OPENS_A_WEB_PAGE = re.compile(
    r"^(microsoft-edge|googlechrome|firefox|opera|brave|vivaldi|x-safari)|https?(:|%3a)",
    re.IGNORECASE,
)
"""Such an address hands the code to a web site, while it looks like a program's."""


def issuer_of(connection: HTTPConnection) -> str:
    """Returns this server's public address, with no final slash."""
    return service(connection, AccessSettings).url or origin(connection)


def is_our_resource(named: str, issuer: str) -> bool:
    """Tells whether a resource indicator names this server's MCP, or the server itself."""
    try:
        ours = {_plain(issuer), _plain(issuer + RESOURCE_PATH)}
        return _plain(named) in ours
    except ValidationError:
        return False


def may_receive_codes(address: AnyUrl) -> bool:
    """Accepts https, http on the person's own machine, and the scheme of a desktop program."""
    if address.fragment is not None or address.username or address.password:
        return False
    if address.scheme == "http":
        return address.host in _LOOPBACK
    if address.scheme == "https":
        return True
    return not (address.scheme in _BROWSERS_OWN_SCHEMES or _OPENS_A_WEB_PAGE.search(str(address)))


def is_registered(address: AnyUrl, registered: Iterable[str]) -> bool:
    """Compares whole addresses, but for a loopback port, which a program gets as it starts."""
    return _compared(address) in (_compared(AnyUrl(known)) for known in registered)


def destination(address: AnyUrl) -> str:
    """Returns what a person is told of an address: its host, or else a program's scheme.

    The host after such a scheme means nothing, and could be that of any site.
    """
    return str(address.host) if address.scheme in ("http", "https") else f"{address.scheme}:"


def is_on_own_device(address: AnyUrl) -> bool:
    return address.scheme != "https" or address.host in _LOOPBACK


def with_parameters(address: AnyUrl, **parameters: str | None) -> str:
    """Adds to the query that the address already has. What is None is left out."""
    given = {name: value for name, value in parameters.items() if value is not None}
    return f"{address}{'?' if address.query is None else '&'}{urlencode(given)}"


def _plain(address: str) -> str:
    return str(AnyUrl(address)).removesuffix("/")


def _compared(address: AnyUrl) -> object:
    if address.scheme == "http" and may_receive_codes(address):
        return address.host, address.path, address.query
    return str(address)
