"""Registration, tokens and revocation, by the handlers of the MCP SDK, over our own store."""

from hmac import compare_digest
from typing import Any, cast

from fastapi.security import HTTPBasic
from mcp.server.auth.handlers.register import RegistrationHandler
from mcp.server.auth.handlers.revoke import RevocationHandler
from mcp.server.auth.handlers.token import TokenErrorResponse, TokenHandler
from mcp.server.auth.middleware.client_auth import AuthenticationError, ClientAuthenticator
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    RegistrationError,
    TokenError,
)
from mcp.server.auth.settings import ClientRegistrationOptions
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from pydantic import AnyUrl
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from coscribe.access.secrets import digest
from coscribe.features.oauth import addresses
from coscribe.features.oauth.queries import ACCESS, CODE, LIFETIMES, REFRESH, Held
from coscribe.features.oauth.service import READ, SCOPES, Connections

_MOST_REDIRECT_URIS = 10

Client = OAuthClientInformationFull


class Endpoints:
    def __init__(self, connections: Connections) -> None:
        # These three handlers call no other method of a provider than those that ours has.
        provider = cast(OAuthAuthorizationServerProvider[Any, Any, Any], _Provider(connections))
        authenticator = _Authenticator(connections)
        self._registration = RegistrationHandler(provider, ClientRegistrationOptions(enabled=True))
        self._tokens = TokenHandler(provider, authenticator)
        self._revocation = RevocationHandler(provider, authenticator)

    async def register(self, request: Request) -> Response:
        return await self._registration.handle(request)

    async def issue_tokens(self, request: Request) -> Response:
        issuer = addresses.issuer_of(request)
        named = (await request.form()).get("resource") or issuer
        reply: Response
        if addresses.is_our_resource(str(named), issuer):  # The SDK does not look at it.
            reply = await self._tokens.handle(request)
        else:
            told = f"The only resource is {issuer}{addresses.RESOURCE_PATH}."
            reply = self._tokens.response(
                TokenErrorResponse(error="invalid_target", error_description=told)
            )
        return reply

    async def revoke(self, request: Request) -> Response:
        return await self._revocation.handle(request)


class _Authenticator(ClientAuthenticator):
    """Checks a client's secret against its hash, where the SDK's own needs the secret itself."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections

    async def authenticate_request(self, request: Request) -> Client:
        form = await request.form()
        try:
            basic = await HTTPBasic(auto_error=False)(request)
        except HTTPException:
            raise AuthenticationError("The Authorization header cannot be read.") from None
        client_id = basic.username if basic else str(form.get("client_id", ""))
        secret = basic.password if basic else str(form.get("client_secret", ""))
        client = await self._connections.client(client_id)
        if client is None:
            raise AuthenticationError("There is no such client. Register again.")
        if client.secret_hash and not compare_digest(client.secret_hash, digest(secret)):
            raise AuthenticationError("The client's secret is wrong.")
        return Client(client_id=client.id)


class _Provider:
    """Answers the SDK, which checks PKCE, the redirect address, and whose secret it is."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections

    async def register_client(self, client: Client) -> None:
        redirects = client.redirect_uris or []
        is_bounded = 0 < len(redirects) <= _MOST_REDIRECT_URIS
        if not (is_bounded and all(map(addresses.may_receive_codes, redirects))):
            raise RegistrationError(
                "invalid_redirect_uri",
                f"Give 1 to {_MOST_REDIRECT_URIS} addresses with no fragment and no user: "
                "https, http on loopback, or a program's own scheme.",
            )
        await self._connections.register(
            client.client_id,
            client.client_name or "",
            [str(address) for address in redirects],
            client.client_secret,
        )

    async def load_authorization_code(self, _: Client, code: str) -> AuthorizationCode | None:
        found = await self._connections.held(CODE, code)
        if found is None:
            return None
        return AuthorizationCode(
            code=code,
            scopes=_scopes(found),
            expires_at=found.secret.expires_at.timestamp(),
            client_id=found.connection.client_id,
            code_challenge=found.connection.code_challenge,
            redirect_uri=AnyUrl(found.connection.redirect_uri),
            redirect_uri_provided_explicitly=found.connection.names_redirect_uri,
        )

    async def load_refresh_token(self, _: Client, token: str) -> RefreshToken | None:
        found = await self._connections.held_refresh_token(token)
        if found is None:
            return None
        client_id = found.connection.client_id
        return RefreshToken(token=token, client_id=client_id, scopes=_scopes(found))

    async def load_access_token(self, token: str) -> AccessToken | None:
        found = await self._connections.held(ACCESS, token)
        if found is None:
            return None
        client_id = found.connection.client_id
        return AccessToken(token=token, client_id=client_id, scopes=_scopes(found))

    async def exchange_authorization_code(self, _: Client, code: AuthorizationCode) -> OAuthToken:
        return await self._exchange(CODE, code.code, code.scopes)

    async def exchange_refresh_token(
        self, _: Client, token: RefreshToken, _asked: list[str]
    ) -> OAuthToken:
        """The scopes stay those of the connection, and the reply says so."""
        return await self._exchange(REFRESH, token.token, token.scopes)

    async def revoke_token(self, token: AccessToken | RefreshToken) -> None:
        kind = ACCESS if isinstance(token, AccessToken) else REFRESH
        await self._connections.end(kind, token.token)

    async def _exchange(self, kind: str, secret: str, scopes: list[str]) -> OAuthToken:
        tokens = await self._connections.exchange(kind, secret)
        if tokens is None:
            raise TokenError("invalid_grant", "It was used already, so its connection has ended.")
        return OAuthToken(
            access_token=tokens.access,
            expires_in=int(LIFETIMES[ACCESS].total_seconds()),
            scope=" ".join(scopes),
            refresh_token=tokens.refresh,
        )


def _scopes(found: Held) -> list[str]:
    return [READ] if found.credential.read_only else SCOPES
