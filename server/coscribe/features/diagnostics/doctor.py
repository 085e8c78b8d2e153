"""The page's checks, and those too slow for it: they read the whole store, or call out."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from coscribe import extras
from coscribe.access.mail import smtp_port
from coscribe.errors import Unavailable, WrongCall
from coscribe.features.diagnostics import extra_checks, health, queries, setup_checks
from coscribe.features.diagnostics.catalogue import OK, Diagnostic, diagnostic
from coscribe.features.diagnostics.setup_checks import host_of, origin_of
from coscribe.providers.model import ModelFailed
from coscribe.providers.models import Models
from coscribe.providers.trial import try_tool_call
from coscribe.providers.usage import Meter
from coscribe.settings import AccessSettings, database_url, redis_url, secret_key
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.store import StorageFailed, Store

_SECONDS = 10


async def examine(folder: Path) -> AsyncIterator[Diagnostic]:
    """Yields the diagnostics of every check. It goes on past a fault, so that one run tells all."""
    for part in (_store_and_model(folder), _machine(folder), _redis(), _ways_in()):
        try:
            async for result in part:
                yield result
        except WrongCall as error:
            yield diagnostic("setting_wrong", cause=str(error))


async def _store_and_model(folder: Path) -> AsyncIterator[Diagnostic]:
    store = None
    is_new = not (database_url() or (folder / FILE_NAME).exists())
    try:
        store = Store(folder, database_url())
    except Unavailable as error:
        yield diagnostic("store_unopened", cause=str(error))
    try:
        is_usable = False
        if store:
            result = await _integrity(store, folder)
            is_usable = not result.is_fault
            yield diagnostic("store_new", folder=str(folder)) if is_new else result
        if store and is_usable:
            for result in await extra_checks.stylesheets(store, queries.has_stylesheet):
                yield result
        async for result in _model(store if is_usable else None, folder):
            yield result
    finally:
        if store:
            store.close()


async def _integrity(store: Store, folder: Path) -> Diagnostic:
    is_sound: bool | None = False
    with suppress(StorageFailed):
        is_sound = await store.read(queries.is_sound)
    if is_sound is None:
        return diagnostic("store_ok")
    return diagnostic("store_sound" if is_sound else "store_damaged", folder=str(folder))


async def _model(store: Store | None, folder: Path) -> AsyncIterator[Diagnostic]:
    secret_key()
    if any(proxy_check.is_fault for proxy_check in setup_checks.outgoing_proxies()):
        return  # No client can be made, and the proxy's own diagnostic says why.
    models = Models(store, folder)
    try:
        result = await health.model(models)
        if result.state == OK:
            yield await _trial(models, store)
        elif store:  # Without it, the administrator's choice is unknown.
            yield result
        for result in extra_checks.semantic_search(await models.embedding_name()):
            yield result
        for result in await health.budget(store, models) if store else ():
            yield result
    finally:
        await models.close()


async def _trial(models: Models, store: Store | None) -> Diagnostic:
    provider = await models.current()
    status = provider.model.status()
    try:
        trial = await try_tool_call(provider.model, Meter(store) if store else None)
    except (ModelFailed, StorageFailed) as error:
        return diagnostic("model_trial_failed", cause=str(error))
    needs_tools = status.provider != "embedded" if provider.tools is None else provider.tools
    if needs_tools and not trial.calls_tools:
        return diagnostic("model_without_tools", model=status.model)
    return diagnostic("model_tried", model=status.model, seconds=trial.seconds)


async def _machine(folder: Path) -> AsyncIterator[Diagnostic]:
    for result in (*setup_checks.permissions(folder), *health.disk(folder), *setup_checks.fonts()):
        yield result


async def _redis() -> AsyncIterator[Diagnostic]:
    url = redis_url()
    if url and extras.REDIS.is_missing:
        yield diagnostic("redis_not_installed", command=extras.command_to_add(extras.REDIS))
    elif url:
        from coscribe.sync.relay import answers

        yield diagnostic("redis_ok" if await answers(url) else "redis_down")


async def _ways_in() -> AsyncIterator[Diagnostic]:
    access = AccessSettings.from_environment()
    for result in setup_checks.settings():
        if result.code == "mail_set" and not await _is_listening(access.smtp_url):
            yield diagnostic("mail_unreachable", host=host_of(access.smtp_url))
        elif result.code == "sign_on_set" and not await _is_provider(access.oidc_issuer):
            yield diagnostic("sign_on_unreachable", host=host_of(access.oidc_issuer))
        else:
            yield result
        if result.code in ("url_set", "url_plain"):
            yield await _through_the_proxy(origin_of(access.url))


async def _is_listening(smtp_url: str) -> bool:
    url = urlsplit(smtp_url)
    port = smtp_port(url)
    try:
        _, writer = await asyncio.wait_for(asyncio.open_connection(url.hostname, port), _SECONDS)
    except OSError:
        return False
    writer.close()
    return True


async def _is_provider(issuer: str) -> bool:
    with suppress(httpx2.HTTPError, ImportError, TypeError, ValueError):
        async with httpx2.AsyncClient(timeout=_SECONDS) as client:
            answer = await client.get(f"{issuer}/.well-known/openid-configuration")
            return "authorization_endpoint" in answer.json()
    return False


async def _through_the_proxy(origin: str) -> Diagnostic:
    """Calls the server at its public address as a browser does, by HTTP and then by WebSocket.

    The server compares the Origin with the Host that reaches it.
    """
    url = httpx2.URL(origin)
    headers = {"Origin": f"{url.scheme}://{url.netloc.decode()}"}
    tls = ssl.create_default_context()  # The machine's authorities, an organisation's own included.
    try:
        async with httpx2.AsyncClient(timeout=_SECONDS, trust_env=False, verify=tls) as client:
            answer = await client.get(f"{origin}/api/health", headers=headers)
    except httpx2.HTTPError as error:
        return diagnostic("url_unreachable", url=origin, cause=str(error) or "no reply in time")
    if '"foreign_origin"' in answer.text:
        return diagnostic("proxy_drops_host")
    if not answer.text.startswith('{"status":"'):
        return diagnostic("url_unreachable", url=origin, cause=f"HTTP {answer.status_code}")
    address = f"ws{origin.removeprefix('http')}/sync/doctor"
    try:
        # A browser's socket is accepted before it is told that it is signed out.
        async with connect(address, additional_headers=headers, proxy=None, open_timeout=_SECONDS):
            return diagnostic("url_works")
    except (OSError, WebSocketException):
        return diagnostic("proxy_drops_sockets")
