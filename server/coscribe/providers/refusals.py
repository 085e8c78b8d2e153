"""What a person is told when a model's server fails, and whether to try again."""

import html
import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

from coscribe.providers.model import (
    KeyRefused,
    ModelBusy,
    ModelCut,
    ModelFailed,
    ModelHasNoTools,
    ModelRefused,
    ModelUnreachable,
)
from coscribe_document.causes import Explanation, explain
from coscribe_document.tree import whole_characters

Refusal = TypeVar("Refusal", bound=ModelRefused)

_LONGEST_REASON = 500
_SHORTEST_SECRET = 6
_WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body|h1|title|\?xml|!--)", re.I)
_TITLE = re.compile(r"<(?:title|h1)[^<>]*>([^<]*)<", re.I)
_MASKED_KEY = re.compile(r"[\w-]*\*{4,}[\w-]*")
_NO_CREDIT = re.compile("insufficient_quota|insufficient balance", re.I)
_NO_TOOLS = re.compile(
    r"does not support (tools|tool (use|call)|function call)"  # Ollama, DeepSeek
    r"|(tools|tool calling|function calling)\W? (is|are) not (supported|enabled)"  # Groq, Gemini
    r"|no endpoints found that support tool use"  # OpenRouter
    r"|--enable-auto-tool-choice"  # vLLM
    r"|requires --jinja",  # llama.cpp
    re.I,
)


def refusal(status: int, headers: Mapping[str, str], body: str, key: str) -> ModelRefused:
    """Returns the error for an HTTP failure. It holds the server's reason, and never the key."""
    wait = _seconds(headers.get("retry-after", ""))
    error = _named(status, wait, body, key)
    error.http_status = status
    error.wait = wait
    error.may_pass = (
        (status in (408, 429) or status >= 500)
        and headers.get("x-should-retry") != "false"
        and not isinstance(error, ModelHasNoTools)
        and not _NO_CREDIT.search(body)
    )
    return error


def failure_in_stream(body: str, key: str) -> ModelFailed:
    """Returns the error for a failure that a server reports after it has begun to answer."""
    error = ModelFailed("model_failed", "The model failed: {reason}", reason=_reason(body, key))
    code = str(_details(body).get("code"))
    error.may_pass = bool(re.fullmatch(r"429|5\d\d|server_error|rate_limit_exceeded", code))
    return error


def unreachable(address: str) -> ModelUnreachable:
    return ModelUnreachable(
        "model_unreachable",
        "The model at {address} cannot be reached. Check that it is running.",
        address=address,
    )


def not_a_stream(address: str) -> ModelFailed:
    return ModelFailed(
        "model_sent_something_else",
        "The server at {address} sent something other than a model's reply, such as a web page. "
        "Check the address, and any proxy or sign-in page on the way.",
        address=address,
    )


def lacking_version(address: str) -> ModelFailed:
    """Returns the error for a reply that is no stream, from a URL that names no API version."""
    return ModelFailed(
        "model_did_not_stream",
        "The server at {address} did not stream a reply. Its URL should end in /v1.",
        address=address,
    )


def silence() -> ModelCut:
    return ModelCut(
        "model_stopped_answering", "The model stopped answering, so nothing was changed."
    )


def garbled() -> ModelCut:
    return ModelCut("model_reply_garbled", "The model's reply was garbled, so nothing was changed.")


def _named(status: int, wait: float | None, body: str, key: str) -> ModelRefused:
    words = _words(body, key)
    if status == 429 or (status == 503 and wait is not None):
        return _quoting(ModelBusy(wait), words)
    if _WEB_PAGE.match(body):
        return ModelRefused(
            "model_sent_web_page",
            "A web page came in place of the model's reply, with the status {status}: {reason} "
            "Check the address, and any proxy on the way.",
            status=status,
            reason=f"{words.rstrip('.')}." if words else _reason(body, key),
        )
    if status in (401, 403):
        refused = KeyRefused(
            "key_refused", "The model's server refused the key. An administrator must check it."
        )
        return _quoting(refused, words)
    if _NO_TOOLS.search(words):
        return _quoting(
            ModelHasNoTools("model_has_no_tools", "The model cannot call tools."), words
        )
    return ModelRefused(
        "model_refused",
        "The model's server answered {status}: {reason}",
        status=status,
        reason=_reason(body, key),
    )


def _quoting(error: Refusal, words: str) -> Refusal:
    """Adds the server's words in quotation marks, which keep them out of the error log."""
    if words:
        error.summary = error.explanation
        error.explanation = explain(
            "model_server_said",
            '{problem} The server said: "{reason}"',
            problem=error.summary,
            reason=words,
        )
        error.args = (error.explanation.text,)
    return error


def _seconds(retry_after: str) -> float | None:
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None


def _reason(body: str, key: str) -> str | Explanation:
    return _words(body, key) or explain("no_reason_given", "it gave no reason.")


def _words(body: str, key: str) -> str:
    """Returns the server's own words on one line: of a web page, its title."""
    if _WEB_PAGE.match(body):
        title = _TITLE.search(body)
        words = html.unescape(title[1]) if title else ""
    else:
        details = _details(body)
        words = str(details.get("message") or details.get("detail") or body)
        upstream = details.get("metadata")  # OpenRouter's own message says only who failed.
        if isinstance(upstream, dict) and upstream.get("raw"):
            words += f": {_words(str(upstream['raw']), key)}"
    if key:
        # A server that wants no key is often given a letter or two, which any word may hold.
        edge = r"\b" if len(key) < _SHORTEST_SECRET else ""
        words = re.sub(f"{edge}{re.escape(key)}{edge}", "[key]", words)
    words = " ".join(whole_characters(words).split())[:_LONGEST_REASON]
    return _MASKED_KEY.sub("[key]", words)


def _details(body: str) -> dict[str, Any]:
    """Returns the object that describes the error. Gemini puts it in a list."""
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    if isinstance(found, list) and found:
        found = found[0]
    if isinstance(found, dict):
        found = found.get("error") or found
    return found if isinstance(found, dict) else {"message": found}
