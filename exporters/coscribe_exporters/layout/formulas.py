"""LaTeX as a tree of terms, which each format prints as its own kind of formula.

The converter's MathML is only read as data: nothing in a formula is ever evaluated.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from html import unescape
from itertools import zip_longest
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from coscribe_document.causes import ExplainedError
from coscribe_exporters.layout.elements import NOTHING, Term
from coscribe_exporters.notices import UNPRINTABLE

MAX_CHARACTERS = 10_000
MAX_DEPTH = 24

_REWRITES = (
    (r"\\(begin|end)\{(?:aligned|align|split|eqnarray\*?)\}", r"\\\1{align*}"),
    (r"\\(?:begin|end)\{(?:gathered|gather|equation|multline)\*?\}|\\no(?:number|tag)\b", " "),
)
_ACCENTS = {
    spacing: combining
    for combining, forms in {
        "\u0300": "`",
        "\u0301": "´",
        "\u0302": "^ˆ",
        "\u0303": "~˜",
        "\u0304": "¯",
        "\u0306": "˘",
        "\u0307": "˙",
        "\u0308": "¨",
        "\u030a": "˚",
        "\u030c": "ˇ",
        "\u20d6": "←",
        "\u20d7": "→",
        "\u20db": "",
    }.items()
    for spacing in forms + combining
}
_SPANS = {"mover": {"―": "‾", "‾": "‾", "⏞": "⏞"}, "munder": {"―": "_", "_": "_", "⏟": "⏟"}}
_SCRIPTS = {
    "msub": ("scripts", 0, 1, None),
    "msup": ("scripts", 0, None, 1),
    "msubsup": ("scripts", 0, 1, 2),
    "munder": ("limits", 0, 1, None),
    "mover": ("limits", 0, None, 1),
    "munderover": ("limits", 0, 1, 2),
    "mroot": ("root", 0, 1),
    "mfrac": ("fraction", 0, 1),
}
"""The kind of term, and which child gives each of its parts."""
_ALPHABETS = {
    "bold-italic": "BOLD ITALIC",
    **{
        variant: variant.upper()
        for variant in ("bold", "script", "fraktur", "double-struck", "sans-serif", "monospace")
    },
}
_NEGATION = Term("text", "⧸")
_TAKES_LIMITS = ("lim", "max", "min", "sup", "inf")
_OPENING, _CLOSING = "([{|‖", ")]}|‖"
_NEW_LINE = Term("new line")


class BadFormula(ExplainedError):
    """The message completes "The formula ..."."""


def read_formula(latex: str, display: bool) -> Term:
    if len(latex) > MAX_CHARACTERS:
        raise BadFormula("source_too_long", "is over {most:,} characters", most=MAX_CHARACTERS)
    # A few lines of macros can expand without bound.
    if found := re.search(r"\\(?:(?:re)?new(?:command|environment)|def)(?![a-zA-Z])", latex):
        raise BadFormula(
            "formula_unsupported_command",
            "uses {command:.30}, which is not supported",
            command=found[0],
        )
    braces = re.sub(r"\\.", "", latex)
    if braces.count("{") != braces.count("}"):
        raise BadFormula("formula_unbalanced", "has unbalanced braces")
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    try:
        mathml = convert_to_element(latex, display="block" if display else "inline")
    except Exception:  # The converter's errors share no base class.
        raise BadFormula("formula_not_latex", "is not LaTeX that can be read") from None
    return _Reader(display).term(mathml, 0)


class _Reader:
    def __init__(self, display: bool) -> None:
        self._display = display

    def term(self, element: Element, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise BadFormula("formula_too_deep", "is nested too deeply")
        tag = element.tag
        if tag in ("mi", "mo", "mn", "mtext") and not len(element):
            return _token(element)
        if tag == "mspace":
            width = re.fullmatch(r"(\d?\.?\d{1,4})em", element.get("width", ""))
            space = Term("space", str(float(width[1]))) if width else NOTHING
            return _NEW_LINE if element.get("linebreak") else space
        if tag == "mtable":
            return self._matrix(element, depth)
        parts = [self.term(child, depth + 1) for child in element]
        if tag in _SCRIPTS:
            return self._scripted(element, [_row([each]) for each in parts])
        body = _row(_with_fences(element, parts))
        if tag in ("math", "mrow", "mstyle", "mpadded", "mtd"):
            return body
        if tag == "msqrt":
            return Term("root", "", (body, NOTHING))
        if tag == "mphantom":
            return Term("phantom", "", (body,))
        if tag == "menclose" and element.get("notation") == "box":
            return Term("box", "", (body,))
        raise BadFormula("formula_unsupported_notation", "uses a notation that is not supported")

    def _scripted(self, element: Element, children: list[Term]) -> Term:
        kind, *places = _SCRIPTS[element.tag]
        if len(children) > 1 and element.tag.startswith("msu"):
            # After a matrix or a binomial, the converter gives the base as several children.
            scripts = 2 if element.tag == "msubsup" else 1
            children = [_row(_paired(children[:-scripts])), *children[-scripts:]]
        if len(children) != sum(place is not None for place in places):
            raise BadFormula("formula_lacks_argument", "lacks an argument")
        base, sign = children[0], children[1].text
        if span := _SPANS.get(element.tag, {}).get(sign):
            return Term(element.tag[1:], span, (base,))
        if element.tag == "mover" and element[1].tag == "mo" and sign in _ACCENTS:
            return Term("accent", _ACCENTS[sign], (base,))
        if kind == "fraction" and element.get("linethickness") == "0":
            kind = "stack"
        named = base.kind == "function" and base.text.startswith(_TAKES_LIMITS)
        if kind == "scripts" and ((named and self._display) or base.text in ("⏞", "⏟")):
            kind = "limits"
        parts = tuple(children[each] if isinstance(each, int) else NOTHING for each in places)
        return Term(str(kind), "", parts)

    def _matrix(self, table: Element, depth: int) -> Term:
        cells = [[self.term(cell, depth + 2) for cell in row] for row in table]
        longest = max(table, key=len, default=())
        aligns = "".join(cell.get("columnalign", "center")[0] for cell in longest)
        return _grid(cells, aligns)


def _token(element: Element) -> Term:
    text = UNPRINTABLE.sub("\ufffd", unescape(element.text or ""))
    if element.tag == "mtext":
        words = re.sub(r"\\([%_&#${}])", r"\1", text.replace("\u00a0", " "))
        return Term("text", words) if words else NOTHING
    if len(text) > 1 and text.startswith("\\"):
        raise BadFormula(
            "formula_unsupported_command",
            "uses {command:.30}, which is not supported",
            command=text,
        )
    if not text.strip():
        return Term("space", "0.25") if text else NOTHING
    if alphabet := _ALPHABETS.get(element.get("mathvariant", "")):
        text = "".join(_in_alphabet(each, alphabet) for each in text)
    if element.tag == "mn":
        return Term("number", text)
    if len(text) > 1:
        return Term("function" if text[0].isalpha() else "text", text)
    upright = element.get("mathvariant") == "normal" and unicodedata.category(text)[0] == "L"
    return Term("text" if upright else "symbol", text)


def _in_alphabet(letter: str, alphabet: str) -> str:
    """Unicode has its own character for a bold, a script or a double-struck letter."""
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    older = alphabet.replace("FRAKTUR", "BLACK-LETTER")
    for candidate in (f"MATHEMATICAL {alphabet} {name}", f"{older} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(candidate)
    return letter


def _with_fences(row: Element, parts: list[Term]) -> list[Term]:
    """Brackets that grow with what they hold become one term with it."""
    opens = bool(parts) and row[0].get("form") == "prefix" and row[0].get("fence") == "true"
    closes = len(parts) > 1 and row[-1].get("form") == "postfix" and row[-1].get("fence") == "true"
    if not (opens or closes):
        return _paired(parts)
    ends = [parts[0] if opens else NOTHING, parts[-1] if closes else NOTHING]
    left, right = (each if each.kind == "symbol" else NOTHING for each in ends)
    body = _row(_paired(parts[left != NOTHING : len(parts) - (right != NOTHING)]))
    return [Term("fenced", "", (left, body, right))]


def _paired(parts: list[Term]) -> list[Term]:
    """The converter leaves the brackets of a matrix or a binomial loose on each side of it."""
    paired: list[Term] = []
    for part in parts:
        paired.append(part)
        if len(paired) >= 3 and paired[-2].kind in ("matrix", "stack"):
            left, body, right = paired[-3:]
            if (
                left.kind == right.kind == "symbol"
                and left.text in _OPENING
                and right.text in _CLOSING
            ):
                paired[-3:] = [Term("fenced", "", (left, body, right))]
    return paired


def _row(parts: Iterable[Term]) -> Term:
    lines: list[list[Term]] = [[]]
    for part in parts:
        if part == _NEW_LINE:
            lines.append([])
        elif lines[-1][-1:] == [_NEGATION] and len(negated := _negated(part)) == 1:
            lines[-1][-1] = Term("symbol", negated)
        elif part != NOTHING:
            lines[-1].append(part)
    rows = [line[0] if len(line) == 1 else Term("row", "", tuple(line)) for line in lines]
    return rows[0] if len(rows) == 1 else _grid([[each] for each in rows], "c")


def _negated(sign: Term) -> str:
    return unicodedata.normalize("NFC", f"{sign.text}\u0338") if sign.kind == "symbol" else ""


def _grid(rows: list[list[Term]], aligns: str) -> Term:
    if not aligns:
        return NOTHING
    if len(rows) * len(aligns) > MAX_CHARACTERS:
        raise BadFormula("formula_matrix_too_large", "has too large a matrix")
    padded = (
        tuple(cell for cell, _ in zip_longest(row, aligns, fillvalue=NOTHING)) for row in rows
    )
    return Term("matrix", aligns, tuple(Term("row", "", cells) for cells in padded))
