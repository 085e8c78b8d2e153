"""Formulas in the language of LibreOffice's formula editor.

Given MathML alone, LibreOffice translates it to this language without the braces that keep its
meaning: what follows a fraction ends up in the denominator.
"""

from coscribe_exporters.handlers import handler_table
from coscribe_exporters.layout.elements import LARGE_OPERATORS, NOTHING, TERM_KINDS, Term

_OPERATORS = {
    **{each: each for each in "+=<>"},
    "−": "-",
    "-": "-",
    "±": "+-",
    "∓": "-+",
    "×": "times",
    "·": "cdot",
    "⋅": "cdot",
    "≤": "<=",
    "≥": ">=",
    "≠": "<>",
    "≈": "approx",
    "≡": "equiv",
    "∈": "in",
    "→": "toward",
}
_ACCENTS = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0306": "breve",
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u030a": "circle",
    "\u030c": "check",
    "\u20d7": "vec",
    "\u20db": "dddot",
}
_FENCES = {
    **{each: each for each in "()[]"},
    "{": "lbrace",
    "}": "rbrace",
    "⟨": "langle",
    "⟩": "rangle",
    "|": "lline",
    "‖": "ldline",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "": "none",
}
_CLOSING = _FENCES | {"|": "rline", "‖": "rdline"}
_ALIGNS = {"l": "alignl ", "r": "alignr "}


def starmath(term: Term) -> str:
    """Always one group in braces, so that it can stand anywhere."""
    return "{" + _HANDLERS[term.kind](term) + "}"


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "∖").replace('"', "″") + '"'


def _symbol(term: Term) -> str:
    if term.text in _OPERATORS:
        return f"{{}} {_OPERATORS[term.text]} {{}}"
    if term.text in LARGE_OPERATORS:
        return f"size *1.5 {_quoted(term.text)}"
    return f"ital {_quoted(term.text)}" if term.text.isalpha() else _quoted(term.text)


def _scripted(term: Term, below: str, above: str) -> str:
    base, *scripts = term.parts
    placed = zip((below, above), scripts, strict=True)
    return starmath(base) + "".join(f" {at} {starmath(it)}" for at, it in placed if it != NOTHING)


def _accent(term: Term) -> str:
    base = starmath(term.parts[0])
    return f"{_ACCENTS[term.text]} {base}" if term.text in _ACCENTS else f'{base} csup "←"'


def _span(term: Term) -> str:
    body = starmath(term.parts[0])
    return f"{body} {term.kind}brace {{}}" if term.text in "⏞⏟" else f"{term.kind}line {body}"


def _root(term: Term) -> str:
    radicand, index = map(starmath, term.parts)
    return f"sqrt {radicand}" if term.parts[1] == NOTHING else f"nroot {index} {radicand}"


def _fenced(term: Term) -> str:
    left, body, right = term.parts
    if left.text in _FENCES and right.text in _CLOSING:
        return f"left {_FENCES[left.text]} {starmath(body)} right {_CLOSING[right.text]}"
    return " ".join(map(starmath, term.parts))


def _matrix(term: Term) -> str:
    aligns = [_ALIGNS.get(side, "") for side in term.text]
    rows = (zip(aligns, map(starmath, row.parts), strict=True) for row in term.parts)
    return "matrix {" + " ## ".join(" # ".join(map("".join, row)) for row in rows) + "}"


_HANDLERS = handler_table(
    TERM_KINDS,
    {
        "row": lambda term: " ".join(map(starmath, term.parts)),
        "symbol": _symbol,
        "number": lambda term: _quoted(term.text),
        "function": lambda term: _quoted(term.text) + " `",
        "text": lambda term: _quoted(term.text),
        "space": lambda term: "`" * round(float(term.text) * 5),
        "fraction": lambda term: "alignc {" + " over ".join(map(starmath, term.parts)) + "}",
        "stack": lambda term: "binom " + " ".join(map(starmath, term.parts)),
        "root": _root,
        "scripts": lambda term: _scripted(term, "rsub", "rsup"),
        "limits": lambda term: _scripted(term, "csub", "csup"),
        "accent": _accent,
        "over": _span,
        "under": _span,
        "fenced": _fenced,
        "matrix": _matrix,
        "box": lambda term: f"left lline overline underline {starmath(term.parts[0])} right rline",
        "phantom": lambda term: f"phantom {starmath(term.parts[0])}",
    },
)
