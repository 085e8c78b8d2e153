"""Every diagnostic, with what to do about it. The page translates them into French by code."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from coscribe.api_types import one_of
from coscribe_document.causes import Cause, Explanation

OK = "ok"
DEGRADED = "degraded"
DOWN = "down"
STATUSES = (OK, DEGRADED, DOWN)
ADVICE = "advice"
WRONG = "wrong"
"""A fault in the set-up. It fails `coscribe doctor`, and leaves the server's status alone."""

_IN_THE_PAGE = "under Administration, Model"

DIAGNOSTICS: dict[str, dict[str, tuple[str, str]]] = {
    "store": {
        "store_ok": (OK, "The store answers."),
        "store_sound": (OK, "The store in {folder} is sound."),
        "store_new": (ADVICE, "There was no store in {folder}. If you have one, give --data."),
        "store_down": (DOWN, "{cause} Check its disk or its database server."),
        "store_unopened": (DOWN, "{cause}"),
        "store_damaged": (
            DOWN,
            "The store is damaged. Stop the server, keep a copy of {folder}, and restore the "
            "latest backup into an empty folder.",
        ),
        "store_unwritable": (
            WRONG,
            "This user cannot write to {path}. Give the data folder to the server's user.",
        ),
        "store_exposed": (
            WRONG,
            "Other users of this machine can read the data. Run `chmod 700 {folder}`.",
        ),
    },
    "saving": {
        "saving_ok": (OK, "Typing is being saved."),
        "saving_fails": (
            DEGRADED,
            "Typing is not being saved. It is kept and tried again, so leave the server running: "
            "free some disk space, or mend the database. The error log has the cause.",
        ),
    },
    "disk": {
        "disk_ok": (OK, "{megabytes:,} MB are free."),
        "disk_low": (
            DEGRADED,
            "Only {megabytes:,} MB are free for {folder}. Free some space before saving stops.",
        ),
    },
    "workers": {
        "workers_ok": (OK, "Exports, imports and images have no long wait."),
        "workers_behind": (
            DEGRADED,
            "Exports, imports or images have waited {seconds} s for their turn, with {waiting} in "
            "the queue. If this lasts, give the server more cores.",
        ),
    },
    "redis": {
        "redis_ok": (OK, "Redis answers."),
        "redis_not_installed": (
            WRONG,
            "COSCRIBE_REDIS_URL is set, and Redis's client is not installed. Run `{command}`.",
        ),
        "redis_down": (
            DEGRADED,
            "Redis cannot be reached, so cursors do not pass between nodes. Text still does. "
            "Start Redis, or check COSCRIBE_REDIS_URL.",
        ),
    },
    "model": {
        "model_ok": (OK, "{model} is in use, and no failure is known."),
        "model_tried": (OK, "{model} answered a test in {seconds} s."),
        "model_absent": (
            ADVICE,
            f"The chat has no model yet. Download one or choose a provider, {_IN_THE_PAGE}.",
        ),
        "model_downloading": (ADVICE, "The model is being downloaded. The chat waits for it."),
        "model_failing": (
            DEGRADED,
            f"The last call to {{model}} failed: {{cause}}. Press Test, {_IN_THE_PAGE}, to see "
            "why. Writing is not affected.",
        ),
        "model_trial_failed": (
            DEGRADED,
            f"{{cause}} Its address, name and key are in the environment, or {_IN_THE_PAGE}.",
        ),
        "model_without_tools": (
            WRONG,
            "{model} answered, but called no tool. Choose another, or say that it has no tools: "
            f"COSCRIBE_MODEL_TOOLS=off, or {_IN_THE_PAGE}.",
        ),
        "key_unreadable": (
            DEGRADED,
            f"The model's key was stored under another secret. Enter it again, {_IN_THE_PAGE}.",
        ),
    },
    "budget": {
        "budget_ok": (OK, "{percent} % of this month's budget is spent."),
        "budget_low": (
            ADVICE,
            "{percent} % of this month's budget is spent. At 100 %, chat stops.",
        ),
        "budget_spent": (
            DEGRADED,
            "This month's budget is spent, so the model is not called. Raise it under "
            "Administration, Usage. Writing is not affected.",
        ),
        "budget_unpriced": (
            ADVICE,
            "The budget does not count {model}. Give it a price under Administration, Usage.",
        ),
    },
    "meaning": {
        "meaning_ok": (OK, "Search by meaning uses {model}."),
        "meaning_not_installed": (
            DEGRADED,
            "Search by meaning is chosen but not installed, so search is by words alone. Run "
            "`{command}` and restart.",
        ),
        "meaning_unsupported": (
            DEGRADED,
            "This kind of machine cannot run a local embedding model, so search is by words "
            f"alone. Choose a provider's, {_IN_THE_PAGE}.",
        ),
        "meaning_failing": (
            DEGRADED,
            f"{{model}} is failing, so search is by words alone. See why {_IN_THE_PAGE}.",
        ),
    },
    "fonts": {
        "fonts_ok": (OK, "PDFs have their fonts."),
        "fonts_absent": (WRONG, "Coscribe's own fonts are missing. Install Coscribe again."),
        "fonts_few": (
            ADVICE,
            "PDFs show boxes for such characters as {characters}. If people write them, install "
            "fonts (`apt install fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji`) and "
            "restart.",
        ),
        "css_not_installed": (
            ADVICE,
            "PDFs with a stylesheet need an extra. If you use any, run `{command}` and restart.",
        ),
        "css_needed": (
            WRONG,
            "A template or a document has a stylesheet, and cannot be exported as PDF. Run "
            "`{command}` and restart.",
        ),
        "pango_ok": (OK, "Pango is there for templates with a stylesheet."),
        "pango_absent": (
            ADVICE,
            "Templates with a stylesheet need Pango. If you use any, install it (`apt install "
            "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`) and restart.",
        ),
    },
    "mail": {
        "mail_unset": (OK, "No mail is sent: administrators pass links on by hand."),
        "mail_set": (OK, "Mail goes through {host}."),
        "mail_unreachable": (WRONG, "Nothing answers at {host}. Check COSCRIBE_SMTP_URL."),
    },
    "sign_on": {
        "sign_on_set": (OK, "Single sign-on goes through {host}."),
        "sign_on_unreachable": (
            WRONG,
            "{host} does not describe an OpenID provider. Check COSCRIBE_OIDC_ISSUER.",
        ),
        "sign_on_absent": (
            WRONG,
            "COSCRIBE_SIGN_UP is oidc, with no provider. Set COSCRIBE_OIDC_ISSUER.",
        ),
        "sign_up_open": (
            ADVICE,
            "Anyone who reaches this server can make an account. To stop that, unset "
            "COSCRIBE_SIGN_UP.",
        ),
    },
    "proxy": {
        "url_unset": (
            ADVICE,
            "If people come from other machines, set COSCRIBE_URL to the address that they use.",
        ),
        "url_set": (OK, "People use {url}."),
        "url_plain": (
            ADVICE,
            "{url} is not encrypted, so passwords travel in the clear. Put a proxy with TLS in "
            "front.",
        ),
        "url_with_path": (
            WRONG,
            "COSCRIBE_URL has a path, and Coscribe needs a host name of its own. Remove the path.",
        ),
        "url_works": (OK, "It answers there, and the Host header and WebSockets get through."),
        "url_unreachable": (
            WRONG,
            "Coscribe does not answer at {url} ({cause}). Start it, and check the proxy, its "
            "certificate and COSCRIBE_URL.",
        ),
        "proxy_drops_host": (
            WRONG,
            "The proxy changes the Host header, so nobody can sign in. In nginx, add "
            "`proxy_set_header Host $http_host`.",
        ),
        "proxy_drops_sockets": (
            WRONG,
            "The proxy passes no WebSockets, so writing together is slower. Have it pass the "
            "Upgrade and Connection headers.",
        ),
        "proxies_malformed": (
            WRONG,
            "COSCRIBE_PROXIES holds {address}. List only IP addresses and networks, with commas.",
        ),
        "proxies_all": (
            ADVICE,
            "COSCRIBE_PROXIES believes everyone about their address, which weakens the limit on "
            "wrong passwords. List your proxy alone.",
        ),
        "proxy_not_believed": (
            WRONG,
            "Everyone seems to come from {address}. If that is your proxy, add it to "
            "COSCRIBE_PROXIES.",
        ),
        "proxy_hides_https": (
            WRONG,
            "The server is not told that people use HTTPS. Have the proxy set X-Forwarded-Proto.",
        ),
        "outgoing_proxy": (
            ADVICE,
            "{name} sends calls to models, sign-on and downloads through {host}. List your own "
            "hosts in NO_PROXY.",
        ),
        "outgoing_proxy_unusable": (
            WRONG,
            "{name} must be an address like http://proxy:3128. Mend it or unset it.",
        ),
    },
    "settings": {"setting_wrong": (WRONG, "{cause}")},
}
_SUBJECTS = {code: subject for subject, codes in DIAGNOSTICS.items() for code in codes}


@dataclass(frozen=True, slots=True)
class Diagnostic:
    subject: str
    code: str
    state: Annotated[str, one_of(*STATUSES, ADVICE, WRONG)]
    detail: str
    values: dict[str, str | int | float]
    cause: Cause | None = None
    """It says as data what `values["cause"]` says in English."""

    @property
    def is_fault(self) -> bool:
        return self.state not in (OK, ADVICE)


def diagnostic(code: str, **values: str | float) -> Diagnostic:
    state, sentence = DIAGNOSTICS[_SUBJECTS[code]][code]
    return Diagnostic(_SUBJECTS[code], code, state, sentence.format(**values), values)


def diagnostic_of_failure(code: str, failure: Explanation, **values: str) -> Diagnostic:
    """Returns a diagnostic whose sentence has the failure in place of `{cause}`."""
    return replace(diagnostic(code, cause=failure.text, **values), cause=failure.cause)


def status_of(diagnostics: Iterable[Diagnostic]) -> str:
    states = {result.state for result in diagnostics}
    return DOWN if DOWN in states else DEGRADED if DEGRADED in states else OK
