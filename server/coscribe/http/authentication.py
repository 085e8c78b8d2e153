"""Who sends a request. A route asks for a `CurrentActor`, or for a `CurrentReader`."""

from typing import Annotated

from fastapi import Depends, Security
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from coscribe.access.accounts import Actor
from coscribe.access.sessions import Sessions
from coscribe.access.sharing import Sharing
from coscribe.errors import NotSignedIn
from coscribe.http.connections import client_address, service
from coscribe.http.cookies import cookie_name, held_links
from coscribe.http.rate_limits import count_request
from coscribe.jobs import requester

_ACTOR = "coscribe.actor"
"""The key, in a scope, of the account that the request began with."""

TOKEN = Security(
    HTTPBearer(
        scheme_name="token",
        description="From `coscribe token create` or `POST /api/credentials`. "
        "A browser has a cookie instead.",
        auto_error=False,
    )
)
"""Puts this way in into the API's description. `secret` is what reads it."""
_LINK = Security(
    HTTPBearer(scheme_name="link", description="The secret of a viewer's link.", auto_error=False)
)


def secret(connection: HTTPConnection) -> str:
    """Returns the bearer token, or else the session's cookie."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return connection.cookies.get(cookie_name(connection), "")


async def signed_in_actor(connection: HTTPConnection) -> Actor:
    """Returns the sender's account. Each call checks the session or the token again."""
    actor = await service(connection, Sessions).authenticate(secret(connection))
    earlier = connection.scope.setdefault(_ACTOR, actor)
    if (earlier.id, earlier.admin) != (actor.id, actor.admin):
        raise NotSignedIn("account_changed", "Your account has changed. Sign in again.")
    charge_to(connection, actor.id)
    return actor


async def actor_or_guest(connection: HTTPConnection) -> Actor:
    """Returns the sender's account, or else a guest who holds a read-only link."""
    try:
        return await signed_in_actor(connection)
    except NotSignedIn:
        if _ACTOR in connection.scope:  # What began with an account's rights ends with them.
            raise
        secrets = [secret(connection), *held_links(connection)]
        guest = await service(connection, Sharing).guest(secrets)
        if guest is None:
            raise
        charge_to(connection, client_address(connection))
        return guest


def charge_to(connection: HTTPConnection, sender: str) -> None:
    """Counts the request against the sender's allowance, and makes its work take their turn."""
    count_request(connection, sender)
    if connection.scope["type"] == "http":
        requester.person.set(sender)


async def current_actor(connection: HTTPConnection, _token: object = TOKEN) -> Actor:
    return await signed_in_actor(connection)


async def current_reader(
    connection: HTTPConnection, _token: object = TOKEN, _link: object = _LINK
) -> Actor:
    return await actor_or_guest(connection)


CurrentActor = Annotated[Actor, Depends(current_actor)]
CurrentReader = Annotated[Actor, Depends(current_reader)]
"""For what a read-only link allows."""
