"""Grammars in llama.cpp's GBNF, under which a model can only choose or quote."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[\w€£$](?:\S*[\w€£$%°/])?|%")
_MOST_WORDS = 150
QUOTATION = "quotation"
"""The name of the rule that `quotations` defines."""


def literal(text: str) -> str:
    escaped = re.sub(r'["\\\x00-\x1f]', lambda sign: f"\\x{ord(sign[0]):02x}", text)
    return f'"{escaped}"'


def one_of(choices: Iterable[str]) -> str:
    return f"({' | '.join(map(literal, choices))})"


def quotations(text: str) -> str:
    """Returns the rules by which a `QUOTATION` is any run of whole words of the text's start."""
    found = list(_WORD.finditer(text))[:_MOST_WORDS]
    rules = []
    for number, word in enumerate(found):
        rule = f"w{number} ::= {literal(word[0])}"
        if number + 1 < len(found):
            gap = re.sub(r"\s+", " ", text[word.end() : found[number + 1].start()])
            rule += f" ({literal(gap)} w{number + 1})?"
        rules.append(rule)
    starts = " | ".join(f"w{number}" for number in range(len(found))) or '""'
    return "\n".join([f"{QUOTATION} ::= {starts}", *rules])
