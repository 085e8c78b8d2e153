"""A program's request for access, and the person's answer.

The request stays in the browser until it is answered, and is checked each time that it is sent.
"""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl

from pydantic import AnyUrl, ValidationError
from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.secrets import digest, new_secret
from coscribe.access.sessions import Limits, Sessions
from coscribe.errors import WrongCall
from coscribe.features.oauth import addresses, queries
from coscribe.features.oauth.service import READ, WRITE
from coscribe.storage import accounts
from coscribe.storage.store import Store
from coscribe.storage.tables import Credential, OauthClient, OauthConnection, now
from coscribe_document.causes import explain

_CHALLENGE = re.compile(r"[\w-]{43}", re.ASCII)
_UNKNOWN_CLIENT = explain(
    "unknown_oauth_client",
    "This server does not know the program, or no longer does. "
    "Remove the server from the program, then add it again.",
)


class AccessRequestView(TypedDict):
    """The program chose its `name`. With `read_only`, it asks for no more than to read."""

    name: str
    returns_to: str
    on_own_device: bool
    read_only: bool


class _Request(NamedTuple):
    client: OauthClient
    redirect_uri: AnyUrl
    names_redirect_uri: bool
    code_challenge: str
    state: str | None
    read_only: bool


class Consents:
    """A wrong request is explained to the person. Nobody is sent anywhere before they answer."""

    def __init__(self, store: Store, sessions: Sessions) -> None:
        self._store = store
        self._sessions = sessions

    async def describe(self, query: str, issuer: str) -> AccessRequestView:
        request = await self._checked(query, issuer)
        return AccessRequestView(
            name=request.client.name,
            returns_to=addresses.destination(request.redirect_uri),
            on_own_device=addresses.is_on_own_device(request.redirect_uri),
            read_only=request.read_only,
        )

    async def refuse(self, query: str, issuer: str) -> str:
        """Returns the address that tells the program so."""
        request = await self._checked(query, issuer)
        return addresses.with_parameters(
            request.redirect_uri, error="access_denied", state=request.state, iss=issuer
        )

    async def allow(self, actor: Actor, query: str, issuer: str, limits: Limits) -> str:
        """Makes a connection, and returns the address that gives the program its code."""
        request = await self._checked(query, issuer)
        await self._sessions.check_limits(actor, limits)
        credential = Credential(
            hash=digest(new_secret()),  # Nobody holds this secret: only its tokens open it.
            account_id=actor.id,
            kind=accounts.CONNECTION,
            label=request.client.name,
            read_only=limits.read_only or request.read_only,
            project_id=limits.project_id,
            returns_to=addresses.destination(request.redirect_uri),
            expires_at=now() + queries.LIFETIMES[queries.CODE],
        )
        connection = OauthConnection(
            id=credential.hash,
            client_id=request.client.id,
            resource=issuer + addresses.RESOURCE_PATH,
            redirect_uri=str(request.redirect_uri),
            names_redirect_uri=request.names_redirect_uri,
            code_challenge=request.code_challenge,
        )
        code = new_secret()
        if not await self._store.write(queries.connect, credential, connection, digest(code)):
            raise WrongCall.of(_UNKNOWN_CLIENT)
        return addresses.with_parameters(
            request.redirect_uri, code=code, state=request.state, iss=issuer
        )

    async def _checked(self, query: str, issuer: str) -> _Request:
        given = dict(parse_qsl(query))
        client = await self._store.read(queries.client, given.get("client_id", ""))
        if client is None:
            raise WrongCall.of(_UNKNOWN_CLIENT)
        redirect_uri = _redirect_uri(client, given.get("redirect_uri"))
        challenge = given.get("code_challenge", "")
        is_right = {
            "response_type": given.get("response_type") == "code",
            "code_challenge": bool(_CHALLENGE.fullmatch(challenge)),
            "code_challenge_method": given.get("code_challenge_method") == "S256",
            "resource": addresses.is_our_resource(given.get("resource", issuer), issuer),
        }
        for parameter in is_right:
            if not is_right[parameter]:
                raise _wrong(parameter)
        scopes = given.get("scope", "").split()
        return _Request(
            client=client,
            redirect_uri=redirect_uri,
            names_redirect_uri="redirect_uri" in given,
            code_challenge=challenge,
            state=given.get("state"),
            read_only=READ in scopes and WRITE not in scopes,
        )


def _redirect_uri(client: OauthClient, named: str | None) -> AnyUrl:
    """Returns the registered address that is named, or else the client's only one."""
    if named is None and len(client.redirect_uris) == 1:
        return AnyUrl(client.redirect_uris[0])
    try:
        address = AnyUrl(named or "")
    except ValidationError:
        raise _wrong("redirect_uri") from None
    if not addresses.is_registered(address, client.redirect_uris):
        raise _wrong("redirect_uri")
    return address


def _wrong(parameter: str) -> WrongCall:
    return WrongCall(
        "wrong_oauth_request",
        "The program's request has a missing or wrong {parameter}. Start again from the program.",
        parameter=parameter,
    )
