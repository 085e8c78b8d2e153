"""Code as tokens, each with the role of its colour."""

import re
from functools import cache, lru_cache
from time import thread_time
from typing import TYPE_CHECKING

from coscribe_exporters.layout.elements import Token
from coscribe_exporters.notices import Notices

if TYPE_CHECKING:
    from pygments.lexer import Lexer

MAX_BLOCK_CHARACTERS = 20_000
MAX_DOCUMENT_CHARACTERS = 500_000
MAX_DOCUMENT_SECONDS = 5
"""Of processor time, which ordinary code never nears: some lexers are quadratic or worse."""
_TOO_LONG = re.compile(r"^.{501}|(?<!\s)\s{201}", re.M)
"""A line, or a run of blanks, on which one step of a lexer could take minutes."""
_ROLES = {
    "Comment.Preproc": "keyword",
    "Comment.PreprocFile": "string",
    "Comment": "comment",
    "Generic.Deleted": "keyword",
    "Generic.Inserted": "string",
    "Generic.Heading": "function",
    "Generic.Subheading": "function",
    "Generic.Prompt": "comment",
    "Keyword.Constant": "number",
    "Keyword": "keyword",
    "Operator.Word": "keyword",
    "Literal.String": "string",
    "Literal.Number": "number",
    "Name.Attribute": "number",
    "Name.Builtin": "function",
    "Name.Class": "function",
    "Name.Decorator": "function",
    "Name.Function": "function",
    "Name.Tag": "keyword",
}
"""By Pygments' kind of token, the narrower first."""
_ALIASES = {"yml": "yaml", "jsonc": "json", "mjs": "javascript", "cjs": "javascript"}


class Highlighter:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._left = MAX_DOCUMENT_CHARACTERS
        self._seconds_left: float = MAX_DOCUMENT_SECONDS

    def tokens(self, code: str, language: str) -> list[Token]:
        """One plain token unless the block names a language that Pygments knows."""
        plain = [Token(code, None)]
        lexer = _lexer(language) if language and code.strip() else None
        if lexer is None:
            return plain
        if len(code) > min(MAX_BLOCK_CHARACTERS, self._left) or _TOO_LONG.search(code):
            return self._given_up(plain)
        self._left -= len(code)
        tokens: list[Token] = []
        deadline = thread_time() + self._seconds_left
        for index, (_, kind, text) in enumerate(lexer.get_tokens_unprocessed(code + "\n")):
            if index % 16 == 0 and thread_time() > deadline:
                self._left = 0
                return self._given_up(plain)
            role = _role(kind)
            if tokens and (tokens[-1].role == role or text.isspace()):
                tokens[-1] = Token(tokens[-1].text + text, tokens[-1].role)
            elif text:
                tokens.append(Token(text, role))
        self._seconds_left = deadline - thread_time()
        # A few lexers drop or rewrite text.
        if "".join(each.text for each in tokens) != code + "\n":
            return plain
        return [*tokens[:-1], Token(tokens[-1].text[:-1], tokens[-1].role)]

    def _given_up(self, plain: list[Token]) -> list[Token]:
        self._notices.add("plain_code", "Very long code is printed without colours.")
        return plain


@lru_cache(maxsize=256)
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name

    name = _ALIASES.get(language, language)
    return get_lexer_by_name(name) if name in _lexer_names() else None


@cache
def _lexer_names() -> frozenset[str]:
    """Asking Pygments for any other name makes it search the installed packages."""
    from pygments.lexers import get_all_lexers

    return frozenset(name for _, names, _, _ in get_all_lexers(plugins=False) for name in names)


@cache
def _role(kind: tuple[str, ...]) -> str | None:
    name = ".".join(kind)
    return next((role for prefix, role in _ROLES.items() if name.startswith(prefix)), None)
