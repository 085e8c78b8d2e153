"""A page in its site: the header, the search box, the list of pages, and links between them."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files
from urllib.parse import quote

from coscribe_document.headings import Renamed, present_fragment
from coscribe_exporters.markup import attribute, escape
from coscribe_exporters.site.body import IMAGE_FOLDER, Link, fill_holes
from coscribe_exporters.site.links import linked_document
from coscribe_exporters.site.page import EMPTY, Page, render_page
from coscribe_exporters.site.plan import INDEX_FILE, Plan, PlannedPage, image_folder
from coscribe_exporters.site.words import WORDS, Language

_FEWEST_LISTED_HEADINGS = 3
_SEARCH_WORDS = ("searching", "no_result", "one_result", "results", "search_failed")


def policy(script: str, images: str = "'self'") -> str:
    """Returns the content security policy of a site's pages.

    The site's own script may run and load its index. Nothing else is fetched but `images`.
    """
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'sha256-{digest}' 'strict-dynamic'; "
        f"style-src 'unsafe-inline'; img-src {images} data:; font-src data:; "
        "base-uri 'none'; form-action 'none'"
    )


class Frame:
    """Writes the HTML files of one site. `script` is that of its search."""

    def __init__(self, plan: Plan, script: str) -> None:
        self._plan = plan
        self._script = script
        self._words = WORDS[plan.language]
        self._by_id = {page.document_id: page for page in plan.pages}

    def page(self, planned: PlannedPage, page: Page, renamed: Mapping[str, Renamed]) -> str:
        """`renamed` has the renamed headings of the pages that it links to, by document."""
        has_title = page.is_titled or page.first_heading == planned.title
        title = "" if has_title else _title(planned.title)
        text = fill_holes(
            page.logo + title + page.body, lambda number: self._link(page.links[number], renamed)
        )
        text = text.replace(IMAGE_FOLDER, quote(image_folder(planned)))
        article = f'<article class="page" lang="{page.language}">\n{text}</article>\n'
        main = article + self._neighbours(planned)
        return self._whole(planned.title, page, main, self._plan.href(planned))

    def contents(self) -> str:
        """Returns the home of a site that has no home page, which lists its pages."""
        items = "".join(f"<li>{self._link_to(page)}</li>" for page in self._plan.pages)
        listed = f'<ol class="site-contents">{items}</ol>'
        text = listed if items else f"<p>{self._words['no_pages']}</p>"
        main = f'<article class="page">{_title(self._plan.title)}{text}</article>'
        return self._whole(self._plan.title, _blank(), main, self._plan.home_href)

    def apology(self, reason: str) -> str:
        """Returns a page that says why there is no other: `reason` is "missing" or "failed"."""
        return self._whole(self._words[reason], _blank(), _apology(self._plan.language, reason), "")

    def _link(self, link: Link, renamed: Mapping[str, Renamed]) -> str:
        target = linked_document(link.href)
        page = self._by_id.get(target.document_id) if target else None
        if target is None or page is None:
            return self._words["unpublished"] if link.html is None else link.html
        heading = present_fragment(target.anchor, renamed.get(target.document_id, {}))
        anchor = f"#{quote(heading)}" if heading else ""
        html = escape(page.title) if link.html is None else link.html
        return f'<a href="{self._plan.href(page)}{anchor}">{html}</a>'

    def _link_to(self, page: PlannedPage, current: str = "") -> str:
        return _listed_link(self._plan.href(page), page.title, current)

    def _whole(self, title: str, page: Page, main: str, current: str) -> str:
        plan = self._plan
        full_title = title if title == plan.title else f"{title} · {plan.title}"
        return (
            _head(plan.language, full_title, page, policy(self._script), plan.indexable)
            + '<body class="site">\n'
            + self._header()
            + self._navigation(current)
            + f'<main id="site.text">\n{main}</main>\n'
            + self._outline(page)
            + f'<script type="module">{self._script}</script>\n</body>\n</html>\n'
        )

    def _header(self) -> str:
        words = self._words
        said = "".join(f' data-{key.replace("_", "-")}="{words[key]}"' for key in _SEARCH_WORDS)
        return (
            '<header class="site-header">\n'
            f'<a class="site-skip" href="#site.text">{words["skip"]}</a>\n'
            f'<a class="site-name" href="{self._plan.home_href}" dir="auto">'
            f"{escape(self._plan.title)}</a>\n"
            f'<button type="button" popovertarget="site.pages">{words["pages"]}</button>\n'
            f'<form class="site-search" role="search" data-index="{INDEX_FILE}"{said} hidden>'
            f'<input type="search" aria-label="{words["search"]}" '
            f'placeholder="{words["search"]}" autocomplete="off" maxlength="200">'
            '<div class="site-results" tabindex="-1"><p role="status"></p><ol></ol></div></form>\n'
            "</header>\n"
        )

    def _navigation(self, current: str) -> str:
        links = [self._link_to(page, current) for page in self._plan.pages]
        if self._plan.home is None:
            links.insert(0, _listed_link(self._plan.home_href, self._words["home"], current))
        items = "".join(f"<li>{link}</li>" for link in links)
        return (
            f'<nav class="site-pages" id="site.pages" aria-label="{self._words["pages"]}" popover>'
            f"<ol>{items}</ol></nav>\n"
        )

    def _outline(self, page: Page) -> str:
        if len(page.outline) < _FEWEST_LISTED_HEADINGS:
            return ""
        label = self._words["on_this_page"]
        items = "".join(
            f'<li data-rank="{entry.rank}">{_listed_link(f"#{entry.anchor}", entry.label, "")}</li>'
            for entry in page.outline
        )
        return (
            f'<nav class="site-outline" aria-label="{label}">'
            f'<strong>{label}</strong><ol lang="{page.language}">{items}</ol></nav>\n'
        )

    def _neighbours(self, planned: PlannedPage) -> str:
        pages = self._plan.pages
        index = pages.index(planned)
        links = "".join(
            f'<a rel="{relation}" href="{self._plan.href(pages[other])}">'
            f"<small>{self._words[word]}</small> <bdi>{escape(pages[other].title)}</bdi></a>"
            for relation, word, other in (
                ("prev", "previous", index - 1),
                ("next", "next", index + 1),
            )
            if 0 <= other < len(pages)
        )
        label = self._words["neighbours"]
        return f'<nav class="site-neighbours" aria-label="{label}">{links}</nav>\n' if links else ""


def no_site(language: Language) -> str:
    """Returns the page of an address where nothing is published, which names no site."""
    head = _head(language, WORDS[language]["missing"], _blank(), policy(""), indexable=False)
    return f"{head}<body>\n<main>{_apology(language, 'missing')}</main>\n</body>\n</html>\n"


def _head(language: Language, title: str, page: Page, own_policy: str, indexable: bool) -> str:
    robots = "" if indexable else '<meta name="robots" content="noindex, nofollow">\n'
    own = f"<style>\n{page.own_stylesheet}\n</style>\n" if page.own_stylesheet else ""
    return (
        f'<!DOCTYPE html>\n<html lang="{language}">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{own_policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta name="referrer" content="same-origin">\n{robots}'
        f'<title>{escape(title)}</title>\n<link rel="icon" href="data:,">\n'
        f"<style>\n{page.stylesheet}{_site_stylesheet()}</style>\n{own}</head>\n"
    )


def _title(text: str) -> str:
    return f'<h1 class="title" dir="auto">{escape(text)}</h1>\n'


def _listed_link(href: str, text: str, current: str) -> str:
    state = ' aria-current="page"' if href == current else ""
    return f'<a href="{attribute(href)}" dir="auto"{state}>{escape(text)}</a>'


def _apology(language: Language, reason: str) -> str:
    words = WORDS[language]
    return f'<article class="page">{_title(words[reason])}<p>{words[f"{reason}_why"]}</p></article>'


@cache
def _blank() -> Page:
    """Returns an empty page, for the look of the default template."""
    return render_page(EMPTY, {}, "en")


@cache
def _site_stylesheet() -> str:
    return (files(__package__) / "site.css").read_text("utf-8")
