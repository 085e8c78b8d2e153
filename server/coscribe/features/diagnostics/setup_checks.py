"""Checks of the machine and of the settings, for the page and the doctor. None uses the network."""

import os
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from io import StringIO
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from coscribe import extras
from coscribe.features.diagnostics.catalogue import Diagnostic, diagnostic
from coscribe.providers.keys import SECRET_FILE
from coscribe.settings import LOOPBACK, AccessSettings, is_web_address, proxies
from coscribe.storage.databases import FILE_NAME

_OTHER_SCRIPTS = "Ж ع א क ก 中 😀"


def permissions(folder: Path) -> Iterator[Diagnostic]:
    private = [*folder.glob(f"{FILE_NAME}*"), *folder.glob(SECRET_FILE)]
    for path in (folder, *private):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            yield diagnostic("store_unwritable", path=str(path))
            return
    if os.name == "posix" and private and folder.stat().st_mode & 0o001:
        with suppress(FileNotFoundError):  # A journal comes and goes.
            if any(file.stat().st_mode & 0o004 for file in private):
                yield diagnostic("store_exposed", folder=str(folder))


def fonts() -> list[Diagnostic]:
    """Checks what PDFs need. It loads the PDF engines, so a server runs it in a worker."""
    from coscribe_exporters.fonts import MONOSPACE, SANS, SERIF
    from coscribe_exporters.glyphs import font_book, report_missing_glyphs
    from coscribe_exporters.notices import Notices

    if not {SANS, SERIF, MONOSPACE} <= set(font_book().families()):
        own = diagnostic("fonts_absent")
    elif missing := report_missing_glyphs(_OTHER_SCRIPTS, Notices()):
        own = diagnostic("fonts_few", characters=" ".join(sorted(missing)))
    else:
        own = diagnostic("fonts_ok")
    if extras.CSS.is_missing:
        return [own, diagnostic("css_not_installed", command=extras.command_to_add(extras.CSS))]
    try:
        with redirect_stdout(StringIO()):  # It prints its own advice.
            import weasyprint  # noqa: F401
    except OSError:
        return [own, diagnostic("pango_absent")]
    return [own, diagnostic("pango_ok")]


def settings() -> Iterator[Diagnostic]:
    access = AccessSettings.from_environment()
    yield (
        diagnostic("mail_set", host=host_of(access.smtp_url))
        if access.smtp_url
        else diagnostic("mail_unset")
    )
    if access.oidc_issuer:
        yield diagnostic("sign_on_set", host=host_of(access.oidc_issuer))
    elif access.sign_up == "oidc":
        yield diagnostic("sign_on_absent")
    if access.sign_up == "open":
        yield diagnostic("sign_up_open")
    yield _address(access.url)
    yield from _believed_proxies()
    yield from outgoing_proxies()


def host_of(url: str) -> str:
    """Returns the URL's host and port, without the user and password that it may hold."""
    return urlsplit(url).netloc.rpartition("@")[2]


def origin_of(url: str) -> str:
    return f"{urlsplit(url).scheme}://{host_of(url)}"


def _address(url: str) -> Diagnostic:
    parts = urlsplit(url)
    if not url:
        return diagnostic("url_unset")
    if parts.path:
        return diagnostic("url_with_path")
    is_plain = parts.scheme == "http" and parts.hostname not in LOOPBACK
    return diagnostic("url_plain" if is_plain else "url_set", url=origin_of(url))


def _believed_proxies() -> Iterator[Diagnostic]:
    for address in filter(None, map(str.strip, proxies().split(","))):
        try:
            if proxies() == "*" or ip_network(address).prefixlen == 0:
                yield diagnostic("proxies_all")
        except ValueError:
            yield diagnostic("proxies_malformed", address=address)


def outgoing_proxies() -> Iterator[Diagnostic]:
    for name in ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"):
        if value := os.environ.get(name.lower()) or os.environ.get(name):
            url = value if "://" in value else f"http://{value}"
            if is_web_address(url):
                yield diagnostic("outgoing_proxy", name=name, host=host_of(url))
            else:
                yield diagnostic("outgoing_proxy_unusable", name=name)
