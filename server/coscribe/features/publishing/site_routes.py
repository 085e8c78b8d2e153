"""The addresses of published sites, which need no account and look at none."""

import re
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from coscribe.features.publishing.plans import search_script
from coscribe.features.publishing.visits import SiteFile, Visits
from coscribe.http.connections import client_address, service
from coscribe.http.rate_limits import count_request
from coscribe_exporters.site.frame import no_site, policy
from coscribe_exporters.site.plan import IMAGES, INDEX_FILE
from coscribe_exporters.site.words import Language

_NO_ROBOTS = {"X-Robots-Tag": "noindex, nofollow"}
_NAMEABLE_HOST = re.compile(r"[a-z0-9.-]+(:\d+)?", re.IGNORECASE | re.ASCII)


async def visit(request: Request) -> Response:
    count_request(request, client_address(request))
    visits = service(request, Visits)
    address = request.path_params["address"].lower()
    slug = request.path_params.get("page", "").lower()
    if "image" in request.path_params:
        file = await visits.image(address, slug, request.path_params["image"])
    elif slug == INDEX_FILE:
        file = await visits.search_index(address)
    else:
        file = await visits.page(address, slug)
    if file is None:
        return HTMLResponse(no_site(_visitor_language(request)), 404, _NO_ROBOTS)
    return _reply(request, file)


def _reply(request: Request, file: SiteFile) -> Response:
    """Browsers and proxies may keep the file, but must ask each time whether it still stands."""
    own_policy = policy(search_script(), _image_source(request))
    headers = {
        "Content-Security-Policy": f"{own_policy}; frame-ancestors 'none'",
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding",
        **({} if file.indexable else _NO_ROBOTS),
    }
    if file.status == 200:
        headers["ETag"] = f'W/"{file.tag}"'
        if f'"{file.tag}"' in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
    if file.gzipped and "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(file.gzipped, file.status, headers, file.media_type)
    return Response(file.data, file.status, headers, file.media_type)


def _image_source(request: Request) -> str:
    """Allows the site's own images alone.

    A template's CSS could otherwise call the API with the cookie of a visitor who is signed in. A
    policy cannot name every host, such as an IPv6 address, and then allows the whole server.
    """
    host = request.headers.get("host", "")
    address = quote(request.path_params["address"])
    return f"{host}/s/{address}/{IMAGES}/" if _NAMEABLE_HOST.fullmatch(host) else "'self'"


def _visitor_language(request: Request) -> Language:
    return "fr" if request.headers.get("accept-language", "").lower().startswith("fr") else "en"


ROUTES = [
    Route("/s/{address}/", visit),
    Route("/s/{address}/{page}", visit),
    Route(f"/s/{{address}}/{IMAGES}/{{page}}/{{image}}", visit),
]
