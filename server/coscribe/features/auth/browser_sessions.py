"""Giving a browser its session, by whichever way the person came in."""

from contextlib import suppress

from fastapi import Request, Response

from coscribe.access.accounts import Actor
from coscribe.access.sessions import SESSION_LIFETIME, Sessions
from coscribe.access.sharing import BadLink, Sharing
from coscribe.http.connections import service
from coscribe.http.cookies import cookie_name, held_links, set_cookie


async def open_session(request: Request, response: Response, actor: Actor) -> Actor:
    """Sets the session's cookie. The links that this browser held as a guest go to the account."""
    browser = request.headers.get("user-agent", "")
    session = await service(request, Sessions).open(actor, browser)
    set_cookie(request, response, "session", session, SESSION_LIFETIME)
    for secret in held_links(request):
        with suppress(BadLink):
            await service(request, Sharing).open_link(actor, secret)
        response.delete_cookie(cookie_name(request, "links"))
    return actor
