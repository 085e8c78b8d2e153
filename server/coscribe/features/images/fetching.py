"""Fetching a file from the web, and from nowhere on the server's own network."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address

import httpx2

from coscribe.errors import Problem
from coscribe_document.errors import TooLarge
from coscribe_document.limits import MAX_FILE_BYTES

MOST_REDIRECTS = 5
SECONDS = 20
_UNICAST, _TUNNELS = IPv6Network("2000::/3"), (IPv6Network("2002::/16"), IPv6Network("2001::/32"))
"""Other IPv6 addresses, and tunnels, may stand for a private IPv4 one."""


class NotPublic(Problem):
    status, code = 422, "not_public"


class FetchFailed(Problem):
    status, code = 422, "fetch_failed"


async def _resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [str(each[4][0]) for each in found]


@dataclass(frozen=True, slots=True)
class Fetcher:
    trusted_hosts: Collection[str] = ()
    """Allowed although they are not public."""
    resolve: Callable[[str], Awaitable[list[str]]] = _resolve
    transport: httpx2.AsyncBaseTransport | None = None

    async def get(self, address: str) -> bytes:
        try:
            async with asyncio.timeout(SECONDS):
                url = httpx2.URL(address)
                for _ in range(MOST_REDIRECTS + 1):
                    found = await self._get(url)
                    if isinstance(found, bytes):
                        return found
                    url = found
        except TimeoutError:
            raise FetchFailed(
                "site_too_slow",
                "The site did not answer within {seconds} seconds.",
                seconds=SECONDS,
            ) from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError):
            raise FetchFailed("site_unreachable", "This address cannot be reached.") from None
        raise FetchFailed("site_redirects", "The site redirects too many times.")

    async def _get(self, url: httpx2.URL) -> bytes | httpx2.URL:
        """The body, or where the site redirects to."""
        if url.scheme not in ("http", "https") or not url.host:
            raise NotPublic("address_not_http", "Only an http or https address can be fetched.")
        host = url.raw_host.decode()
        addresses = await self.resolve(host)
        if host not in self.trusted_hosts and not all(map(_is_public, addresses)):
            raise NotPublic(
                "address_not_public", "This address is not on the public web, so it is not fetched."
            )
        # It connects to the address that was checked, since a second lookup could give another.
        pinned = url.copy_with(host=min(addresses, key=lambda each: ":" in each), userinfo=b"")
        headers = {"Host": url.netloc.decode(), "Accept": "image/*", "Accept-Encoding": "identity"}
        client = httpx2.AsyncClient(transport=self.transport, trust_env=False, timeout=SECONDS)
        async with (
            client,
            client.stream(
                "GET", pinned, headers=headers, extensions={"sni_hostname": host}
            ) as reply,
        ):
            if reply.has_redirect_location:
                return url.join(reply.headers["location"])
            if not reply.is_success:
                raise FetchFailed(
                    "site_refused",
                    "The site answered with the status {status}.",
                    status=reply.status_code,
                )
            body = bytearray()
            async for chunk in reply.aiter_raw():
                body += chunk
                if len(body) > MAX_FILE_BYTES:
                    raise TooLarge(
                        "fetched_file_too_large",
                        "The file is over {megabytes} MB.",
                        megabytes=MAX_FILE_BYTES // 1_000_000,
                    )
            return bytes(body)


def _is_public(written: str) -> bool:
    address = ip_address(written)
    if isinstance(address, IPv6Address) and (
        address not in _UNICAST or any(address in each for each in _TUNNELS)
    ):
        return False
    return address.is_global and not address.is_multicast
