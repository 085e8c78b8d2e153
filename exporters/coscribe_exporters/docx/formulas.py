"""Formulas in Office Math, which Word's equation editor opens."""

import unicodedata
from collections.abc import Sequence

from coscribe_exporters.handlers import handler_table
from coscribe_exporters.layout.elements import LARGE_OPERATORS, NOTHING, TERM_KINDS, Formula, Term
from coscribe_exporters.markup import attribute, escape

_RELATIONS = frozenset("=<>≤≥≠≈≡+−-,")
_LITERALS = frozenset("|&#^_%~`[]()\\")
"""Written as text: LibreOffice would read them as syntax, and fail on [0, 1) or on |x|."""
_ALIGNS = {"l": "left", "r": "right"}


def office_math(formula: Formula) -> str:
    math = f"<m:oMath>{_argument(formula.term)}</m:oMath>"
    return f"<m:oMathPara>{math}</m:oMathPara>" if formula.display else math


def _print(term: Term) -> str:
    return _HANDLERS[term.kind](term)


def _element(name: str, properties: dict[str, str], **parts: Term) -> str:
    settings = "".join(f'<m:{key} m:val="{attribute(each)}"/>' for key, each in properties.items())
    # An empty argument would show as a box to fill in.
    hidden = {"sub": "subHide", "sup": "supHide", "deg": "degHide"}
    arguments = "".join(
        f"<m:{key}>{'' if hidden.get(key) in properties else _argument(part)}</m:{key}>"
        for key, part in parts.items()
    )
    return f"<m:{name}><m:{name}Pr>{settings}</m:{name}Pr>{arguments}</m:{name}>"


def _argument(term: Term) -> str:
    return _row([term]) or _NO_OPERAND


def _symbol(term: Term) -> str:
    return _run(term.text, "<m:nor/>" if term.text in _LITERALS else "")


def _is_operator(term: Term) -> bool:
    return term.kind == "symbol" and (term.text in "*/-" or unicodedata.category(term.text) == "Sm")


def _run(text: str, properties: str = "") -> str:
    return (
        f"<m:r>{properties and f'<m:rPr>{properties}</m:rPr>'}"
        '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
        f'<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'
    )


def _is_large_operator(term: Term) -> bool:
    base = term.parts[0] if term.kind in ("scripts", "limits") else term
    return base.kind == "symbol" and base.text in LARGE_OPERATORS


def _row(parts: Sequence[Term]) -> str:
    """A sum or an integral holds what follows it, up to the next sign or operator."""
    printed, index = [], 0
    while index < len(parts):
        part, index = parts[index], index + 1
        if not _is_large_operator(part):
            # LibreOffice shows an error in place of an operator that lacks an operand.
            before = _is_operator(part) and (index == 1 or _is_operator(parts[index - 2]))
            after = _is_operator(part) and index == len(parts)
            signs = part.text in ("+", "−", "-", "±")
            printed.append(
                _NO_OPERAND * (before and not signs) + _print(part) + _NO_OPERAND * after
            )
            continue
        start = index
        while index < len(parts) and not (
            parts[index].text in _RELATIONS or _is_large_operator(parts[index])
        ):
            index += 1
        printed.append(_large_operator(part, Term("row", "", tuple(parts[start:index]))))
    return "".join(printed)


def _large_operator(term: Term, operand: Term) -> str:
    base, below, above = term.parts or (term, NOTHING, NOTHING)
    properties = {"chr": base.text, "limLoc": "undOvr" if term.kind == "limits" else "subSup"}
    properties |= {
        key: "1" for key, part in (("subHide", below), ("supHide", above)) if part == NOTHING
    }
    return _element("nary", properties, sub=below, sup=above, e=operand)


def _scripts(term: Term) -> str:
    base, below, above = term.parts
    if _is_large_operator(term):
        return _large_operator(term, NOTHING)
    if above == NOTHING:
        return _element("sSub", {}, e=base, sub=below)
    if below == NOTHING:
        return _element("sSup", {}, e=base, sup=above)
    return _element("sSubSup", {}, e=base, sub=below, sup=above)


def _limits(term: Term) -> str:
    base, below, above = term.parts
    if _is_large_operator(term):
        return _large_operator(term, NOTHING)
    if above == NOTHING:
        return _element("limLow", {}, e=base, lim=below)
    under = base if below == NOTHING else Term("limits", "", (base, below, NOTHING))
    return _element("limUpp", {}, e=under, lim=above)


def _root(term: Term) -> str:
    radicand, index = term.parts
    return _element("rad", {"degHide": "1"} if index == NOTHING else {}, deg=index, e=radicand)


def _span(term: Term) -> str:
    side, other = ("top", "bot") if term.kind == "over" else ("bot", "top")
    if term.text in "⏞⏟":
        return _element(
            "groupChr", {"chr": term.text, "pos": side, "vertJc": other}, e=term.parts[0]
        )
    return _element("bar", {"pos": side}, e=term.parts[0])


def _fenced(term: Term) -> str:
    left, body, right = term.parts
    return _element("d", {"begChr": left.text, "endChr": right.text}, e=body)


def _matrix(term: Term) -> str:
    columns = "".join(
        f'<m:mc><m:mcPr><m:count m:val="1"/><m:mcJc m:val="{_ALIGNS.get(side, "center")}"/>'
        "</m:mcPr></m:mc>"
        for side in term.text
    )
    rows = "".join(
        f"<m:mr>{''.join(f'<m:e>{_argument(cell)}</m:e>' for cell in row.parts)}</m:mr>"
        for row in term.parts
    )
    return f"<m:m><m:mPr><m:mcs>{columns}</m:mcs></m:mPr>{rows}</m:m>"


_NO_OPERAND = _run("\u200b", "<m:nor/>")
_HANDLERS = handler_table(
    TERM_KINDS,
    {
        "row": lambda term: _row(term.parts),
        "symbol": _symbol,
        "number": lambda term: _run(term.text),
        "function": lambda term: _run(f"{term.text}\u2009", '<m:sty m:val="p"/>'),
        "text": lambda term: _run(term.text, "<m:nor/>"),
        "space": lambda term: _run("\u2009" * round(float(term.text) * 5), "<m:nor/>"),
        "fraction": lambda term: _element("f", {}, num=term.parts[0], den=term.parts[1]),
        "stack": lambda term: _element(
            "f", {"type": "noBar"}, num=term.parts[0], den=term.parts[1]
        ),
        "root": _root,
        "scripts": _scripts,
        "limits": _limits,
        "accent": lambda term: _element("acc", {"chr": term.text}, e=term.parts[0]),
        "over": _span,
        "under": _span,
        "fenced": _fenced,
        "matrix": _matrix,
        "box": lambda term: _element("borderBox", {}, e=term.parts[0]),
        "phantom": lambda term: _element("phant", {"show": "0"}, e=term.parts[0]),
    },
)
