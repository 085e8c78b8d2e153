"""Where a site and its pages are on the server."""

import re
from collections.abc import Container
from urllib.parse import quote

from coscribe.errors import WrongCall
from coscribe.storage.tables import Site, SitePage
from coscribe_exporters.site.plan import new_slug

_LONGEST = 70
_ADDRESS = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


def is_address(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_ADDRESS.fullmatch(text))


def checked_address(text: str) -> str:
    address = text.strip().lower()
    if not is_address(address):
        raise WrongCall(
            "site_address_wrong",
            "An address has up to {most} characters: letters without accents and digits, "
            "with single hyphens between them.",
            most=_LONGEST,
        )
    return address


def suggested_address(name: str, taken: Container[str]) -> str:
    """Returns a free address for a project of that name."""
    plain = re.sub("[^a-z0-9]+", " ", new_slug(name, ()))
    return new_slug(plain.strip() or "site", taken)


def site_path(site: Site) -> str:
    return f"/s/{site.address}/"


def page_path(site: Site, page: SitePage) -> str:
    return site_path(site) + ("" if page.is_home else quote(page.slug))
