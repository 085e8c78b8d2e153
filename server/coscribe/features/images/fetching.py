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
_UNICAST = IPv6Network("2000::/3")
"""An IPv6 address outside this range may stand for a private IPv4 one."""
_TUNNELS = (IPv6Network("2002::/16"), IPv6Network("2001::/32"))
"""So may an address in one of these tunnels."""


class NotPublic(Problem):
    status = 422
    code = "not_public"


class FetchFailed(Problem):
    status = 422
    code = "fetch_failed"


async def _resolve(host: str) -> list[str]:
    records = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [str(record[4][0]) for record in records]


@dataclass(frozen=True, slots=True)
class Fetcher:
    trusted_hosts: Collection[str] = ()
    """Allowed although they are not public."""
    resolve: Callable[[str], Awaitable[list[str]]] = _resolve
    transport: httpx2.AsyncBaseTransport | None = None

    async def get(self, address: str) -> bytes:
        """Returns the file at this address, following redirects.

        Raises NotPublic if any of them leads to a host that is neither public nor trusted.
        """
        try:
            async with asyncio.timeout(SECONDS):
                url = httpx2.URL(address)
                for _ in range(MOST_REDIRECTS + 1):
                    outcome = await self._get(url)
                    if isinstance(outcome, bytes):
                        return outcome
                    url = outcome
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
        """Makes one request, and returns the body, or the URL that the site redirects to."""
        if url.scheme not in ("http", "https") or not url.host:
            raise NotPublic("address_not_http", "Only an http or https address can be fetched.")
        host = url.raw_host.decode()
        addresses = await self.resolve(host)
        if host not in self.trusted_hosts and not all(map(_is_public, addresses)):
            raise NotPublic(
                "address_not_public", "This address is not on the public web, so it is not fetched."
            )
        # It connects to the address that was checked, since a second lookup could give another.
        pinned = url.copy_with(
            host=min(addresses, key=lambda address: ":" in address), userinfo=b""
        )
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
        address not in _UNICAST or any(address in tunnel for tunnel in _TUNNELS)
    ):
        return False
    return address.is_global and not address.is_multicast
