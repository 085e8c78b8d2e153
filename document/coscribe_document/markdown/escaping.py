"""Keeps text from being read as syntax, with as few backslashes as will usually do.

People search this text, and other tools give `[[wiki]]` or a bare address a meaning that
a backslash would break. The writer reads its result back, and can ask for `escape_all`.
"""

import re
from itertools import chain, pairwise

from markdown_it.common.entities import entities as NAMED_ENTITIES
from markdown_it.common.utils import isPunctChar, isWhiteSpace

from coscribe_document.markdown.definitions import Definitions
from coscribe_document.markdown.html_tags import entities
from coscribe_document.markdown.syntax import MATH, TABLE_OF_CONTENTS, URL_TAIL

_SUSPECT = re.compile(r"[\\`*_~\[\]<&$:](?:(?<=\*)\*+|(?<=_)_+|(?<=~)~+)?")
_NOT_PLAIN = re.compile(r"[\\`*_~\[\]<&$\n\r]")
_ANY_SIGN = re.compile(r"[\\`*_~\[\]<&$!#|]")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{1,32}));")
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_ACTIVE = re.compile(r"`|\\(?![^\W_]| )|<(?! )|\](?=\()")
_BLOCK_START = re.compile(
    r"\d{1,9}(?=[.)](?:[ \t]|\Z))"
    r"|(?=>|<[A-Za-z/!?]|#{1,6}(?:[ \t]|\Z)|[-+*](?:[ \t]|\Z)"
    r"|[-=:| \t]*+(?<![ \t:|])[:| \t]*\Z|\[[^\]]*\]:|\$\$\s*\Z)"
)
_PLAIN_DESTINATION = re.compile(r"(?!<)(?:[^\0- \x7f()]|\([^\0- \x7f()]*\))+")


def is_plain(text: str) -> bool:
    return _NOT_PLAIN.search(text) is None


def flanks(inside: str, outside: str) -> bool:
    """CommonMark's condition for a delimiter between these two characters to count."""
    if isWhiteSpace(ord(inside)):
        return False
    return not isPunctChar(inside) or isWhiteSpace(ord(outside)) or isPunctChar(outside)


def escape_text(text: str, definitions: Definitions, in_brackets: bool, edges: str) -> str:
    """`edges` has a character for each end: a space at a line's end, else any letter."""
    escaped: list[int] = []
    delimiters: dict[str, list[int]] = {"*": [], "_": [], "~": []}
    pairing: set[str] = set()
    position, last_angle = 0, text.rfind(">")
    while suspect := _SUSPECT.search(text, position):
        (start, position), sign = suspect.span(), suspect[0][0]
        if sign == ":":
            url = URL_TAIL.match(text, start)
            position = url.end() if url else position
        elif sign in delimiters:
            before, after = text[start - 1] if start else edges[0], text[position : position + 1]
            opens, closes = flanks(after or edges[1], before), flanks(before, after or edges[1])
            in_word = sign == "_" and start and before.isalnum() and after.isalnum()
            if (opens or closes) and not in_word:
                delimiters[sign] += range(start, position)
                # Delimiters that can only open are harmless, with none to close them.
                pairing.update(sign if closes or not after else "")
        elif sign == "<" and start > last_angle:
            continue
        elif (in_brackets and sign in "[]") or _is_active(text, start, definitions):
            escaped.append(start)
    cuts = sorted(chain(escaped, *(delimiters[sign] for sign in pairing)))
    if cuts:
        text = "\\".join(text[start:stop] for start, stop in pairwise([0, *cuts, len(text)]))
    return _without_line_ends(text)


def _is_active(text: str, at: int, definitions: Definitions) -> bool:
    if text[at] == "&":
        return _is_entity(_ENTITY.match(text, at))
    if text[at] == "$":
        return MATH.match(text, at) is not None
    if text[at] != "[":
        return _ACTIVE.match(text, at) is not None
    if not (label := _LABEL.match(text, at)):
        return False
    is_footnote = label[1].startswith("^") and definitions.footnote(label[1][1:])
    return bool(is_footnote or definitions.link(label[1]) or text == TABLE_OF_CONTENTS)


def _is_entity(match: re.Match[str] | None) -> bool:
    return match is not None and (match[1] is None or match[1] in NAMED_ENTITIES)


def escape_all(text: str) -> str:
    return _without_line_ends(_ANY_SIGN.sub(r"\\\g<0>", text))


def escape_line_start(escaped: str) -> str:
    """For text that starts a line of a paragraph."""
    start = _BLOCK_START.match(escaped)
    return f"{start[0]}\\{escaped[start.end() :]}" if start else escaped


def keep_first_space(escaped: str) -> str:
    return entities(escaped[0]) + escaped[1:] if _is_trimmed(escaped[:1]) else escaped


def keep_last_space(escaped: str) -> str:
    if not _is_trimmed(escaped[-1:]):
        return escaped
    kept = escaped[:-1]
    is_escaping = (len(kept) - len(kept.rstrip("\\"))) % 2
    return kept + "\\" * is_escaping + entities(escaped[-1])


def _is_trimmed(character: str) -> bool:
    # Control characters have no entity, and nothing trims them from a paragraph.
    return character in (" ", "\t", "\ufeff") or (character.isspace() and character > "\x9f")


def escape_literal(value: str, signs: str = "") -> str:
    """For an address, a title or a fence's info, where only escapes and entities count."""
    value = re.sub(r"\\(?![^\W_])", r"\\\\", value)
    for sign in signs:
        value = value.replace(sign, "\\" + sign)
    # Some parsers decode entities before backslashes here, so `\&` would not do.
    value = _ENTITY.sub(lambda m: "&amp;" + m[0][1:] if _is_entity(m) else m[0], value)
    return _without_line_ends(value)


def write_target(href: str, title: str | None) -> str:
    """An address and its title, as a link or a definition holds them."""
    if _PLAIN_DESTINATION.fullmatch(href):
        address = escape_literal(href)
    else:
        address = f"<{escape_literal(href, '<>')}>"
    return address + ' "' + escape_literal(title, '"') + '"' if title else address


def _without_line_ends(text: str) -> str:
    return text.replace("\n", "&#10;").replace("\r", "&#13;")
