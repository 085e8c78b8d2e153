"""markdown-it's inline parser, with our extensions. A character picks the rules to try."""

import re
from collections.abc import Callable, Sequence

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from coscribe_document.markdown.block_rules import VerbatimLinks
from coscribe_document.markdown.definitions import Definitions
from coscribe_document.markdown.html_reader import read_inline_element
from coscribe_document.markdown.syntax import FOOTNOTE_REFERENCE, MATH, URL_TAIL
from coscribe_document.tree import Node, node

# One character class comes first, because the engine scans for that much faster.
_SPECIAL = re.compile(r"[\n\\`*_~\[\]<&$!:](?:(?<![!:])|(?<=!)\[|(?<=:)//)")
_HARD_BREAK = node("hardBreak")
_BREAK = re.compile(r"<br */?>", re.I)
_ELEMENT = re.compile(r"<(?:img\b[^<>]*>|(span|sup|a) data-type=[^<>]*>[^<>]*</\1>)", re.I)
_MAX_NESTED_BRACKETS = 20


def inline_tokens(text: str, definitions: Definitions) -> list[Token]:
    """A token of type "node" holds a finished node in `meta`."""
    environment = {"references": definitions.links, "definitions": definitions}
    return _PARSER.inline.parse(text, _PARSER, environment, [])


def _push(state: StateInline, silent: bool, found: Node, end: int) -> bool:
    if not silent:
        token = state.push("node", "", 0)
        token.meta["node"], token.content = found, state.src[state.pos : end]
    state.pos = end
    return True


def _skip_text(state: StateInline, silent: bool, end: int) -> bool:
    if not silent:
        state.append_pending(state.src[state.pos : end])
    state.pos = end
    return True


def _math(state: StateInline, silent: bool) -> bool:
    match = MATH.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    latex = match["display"] or match["inline"]
    found = node("inlineMath", latex=latex, display=bool(match["display"]))
    return _push(state, silent, found, match.end())


def _footnote_reference(state: StateInline, silent: bool) -> bool:
    match = FOOTNOTE_REFERENCE.match(state.src, state.pos, state.posMax)
    if not match or not (label := state.env["definitions"].footnote(match[1])):
        return False
    return _push(state, silent, node("footnoteReference", label=label), match.end())


def _element(state: StateInline, silent: bool) -> bool:
    if match := _BREAK.match(state.src, state.pos, state.posMax):
        return _push(state, silent, _HARD_BREAK, match.end())
    match = _ELEMENT.match(state.src, state.pos, state.posMax)
    if not match or not (found := read_inline_element(match[0])):
        return False
    return _push(state, silent, found, match.end())


def _bare_url(state: StateInline, silent: bool) -> bool:
    match = URL_TAIL.match(state.src, state.pos, state.posMax)
    return match is not None and _skip_text(state, silent, match.end())


_RULES: dict[str, Sequence[Callable[[StateInline, bool], bool]]] = {
    "\n": [rules_inline.newline],
    "\\": [rules_inline.escape],
    "`": [rules_inline.backtick],
    "*": [rules_inline.emphasis.tokenize],
    "_": [rules_inline.emphasis.tokenize],
    "~": [rules_inline.strikethrough.tokenize],
    "[": [rules_inline.link, _footnote_reference],
    "]": [],
    "!": [rules_inline.image],
    "<": [_element, rules_inline.autolink, rules_inline.html_inline],
    "&": [rules_inline.entity],
    "$": [_math],
    ":": [_bare_url],
}


def _step(state: StateInline, silent: bool) -> bool:
    rules = _RULES.get(state.src[state.pos])
    if rules is None:
        special = _SPECIAL.search(state.src, state.pos, state.posMax)
        return _skip_text(state, silent, special.start() if special else state.posMax)
    for rule in rules:  # noqa: SIM110 (the hottest loop of the reader)
        if rule(state, silent):
            return True
    return False


def _parser() -> MarkdownIt:
    # Past `maxNesting`, brackets are read as text: nothing is dropped.
    options = {"strikethrough_single_tilde": True, "maxNesting": _MAX_NESTED_BRACKETS}
    parser = VerbatimLinks("commonmark", options)
    parser.inline.ruler.enableOnly("text")
    parser.inline.ruler.at("text", _step)
    parser.inline.ruler2.enableOnly(["balance_pairs", "strikethrough", "emphasis"])
    parser.inline.parse("x", parser, {}, [])  # Builds its tables now, before threads can race to.
    return parser


_PARSER = _parser()
