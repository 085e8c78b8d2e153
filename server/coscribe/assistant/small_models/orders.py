"""What a message asks for, as a small model sorts it."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

from coscribe.assistant.small_models import grammars
from coscribe.assistant.small_models.grammars import QUOTATION, one_of

MOST_ORDERS = 3
LASTING_SUBJECTS = ("language", "address", "style")


class Kind(StrEnum):
    """Each is spelt as in the examples of the prompt."""

    QUESTION = auto()
    REMARK = auto()
    DRAFT = auto()
    MEMORISE = auto()
    ALWAYS = auto()
    OTHER = auto()
    UPDATE = auto()
    REPLACE = auto()
    ADD = auto()
    DELETE = auto()
    TICK = auto()
    UNTICK = auto()
    PROOFREAD = auto()
    REWORD = auto()
    TRANSLATE = auto()
    FORMAT = auto()
    UNFORMAT = auto()
    LIST = auto()
    MOVE = auto()
    TOTAL = auto()


_BARE = (Kind.QUESTION, Kind.REMARK, Kind.DRAFT, Kind.OTHER)
_PAIRED = (Kind.REPLACE, Kind.MOVE)
_NO_EDITS = (*_BARE, Kind.MEMORISE, Kind.ALWAYS)
_FRENCH_VERBS = (
    r"(?:supprim|enl[eè]v|effac|retir|vir|chang|modifi|touch|remplac|d[eé]plac|r?ajout|corrig"
    r"|tradui|(?:d[eé])?coch)\w*"
)
_FORBIDDING = re.compile(
    r"\b(?:(?:don.?t|do not|never|no need to)(?: \w+)?? (?:delete|remove|cut|change|touch|replace"
    r"|move|add|fix|correct|translate|(?:un)?tick|rewrite|shorten)"
    rf"|{_FRENCH_VERBS} (?:surtout )?(?:pas|rien|jamais)"
    rf"|pas (?:(?:la peine|besoin) d. ?|les? |la )?{_FRENCH_VERBS})"
    r"\b(?:(?! but | mais )[^,;.!?])*",
    re.IGNORECASE,
)
_KEEPING = re.compile(r"\b(?:keep|garde[rz]?|gardant|conserve[rz]?)\b[^,;.!?]*", re.IGNORECASE)
"""After a first order, "but keep the date" is a part of it."""


class Order(NamedTuple):
    kind: Kind
    subject: str = ""
    """The words of the message that say what it is about."""
    goal: str = ""
    """Those that name the replacement, or the place to move to."""


def grammar_for(message: str) -> str:
    """Returns the grammar of the orders, in which the model can quote this message and no more."""
    plain = [kind for kind in Kind if kind not in (*_NO_EDITS, *_PAIRED)]
    rules = [
        f"root ::= {one_of(_BARE)} | lasting | fact | edits",
        f'lasting ::= "{Kind.ALWAYS}: " {one_of(LASTING_SUBJECTS)}',
        f'fact ::= "{Kind.MEMORISE}: " {QUOTATION}',
        f'edits ::= (plain | paired) ("\\n" (plain | paired)){{0,{MOST_ORDERS - 1}}}',
        f'plain ::= {one_of(plain)} ": " {QUOTATION}',
        f'paired ::= {one_of(_PAIRED)} ": " {QUOTATION} " -> " {QUOTATION}',
    ]
    return "\n".join([*rules, grammars.quotations(message)])


def without_forbidden(orders: list[Order], message: str) -> list[Order]:
    """Drops an order whose subject stands only in a clause such as "don't delete the date"."""
    allowed = _FORBIDDING.sub("", message)
    kept: list[Order] = []
    for order in orders:
        if order.subject in allowed or order.subject not in message:
            kept.append(order)
            allowed = _KEEPING.sub("", allowed)
    return kept or [Order(Kind.REMARK)]


def read_orders(reply: str) -> list[Order]:
    """Returns at least one. A reply that names no kind is taken for a question."""
    orders = []
    for line in reply.strip().splitlines()[:MOST_ORDERS]:
        name, _, words = line.partition(":")
        subject, _, goal = words.partition(" -> ")
        name = name.strip(" *`.").lower()
        if name in tuple(Kind):
            orders.append(Order(Kind(name), subject.strip(), goal.strip()))
    return list(dict.fromkeys(orders)) or [Order(Kind.QUESTION)]
