"""Formulas in MathML."""

from coscribe_exporters.handlers import handler_table
from coscribe_exporters.layout.elements import NOTHING, TERM_KINDS, Term
from coscribe_exporters.markup import escape

_ALIGNS = {"l": "left", "r": "right"}


def mathml(term: Term) -> str:
    """What a `math` element holds."""
    return _HANDLERS[term.kind](term)


def _element(name: str, *parts: Term, attributes: str = "") -> str:
    return f"<{name}{attributes}>{''.join(map(mathml, parts))}</{name}>"


def _token(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(text)}</{name}>"


def _symbol(term: Term) -> str:
    if term.text.isalpha():
        return _token("mi", term.text)
    return _token("mo", term.text, ' stretchy="false"')


def _scripted(term: Term, names: tuple[str, str, str]) -> str:
    base, below, above = term.parts
    if above == NOTHING:
        return _element(names[0], base, below)
    return _element(names[1], base, above) if below == NOTHING else _element(names[2], *term.parts)


def _marked(term: Term) -> str:
    name, accent = ("munder", "accentunder") if term.kind == "under" else ("mover", "accent")
    mark = _token("mo", term.text, ' stretchy="true"' * (term.kind != "accent"))
    return f'<{name} {accent}="true">{mathml(term.parts[0])}{mark}</{name}>'


def _root(term: Term) -> str:
    radicand, index = term.parts
    return _element("msqrt", radicand) if index == NOTHING else _element("mroot", radicand, index)


def _fenced(term: Term) -> str:
    left, body, right = term.parts
    opening, closing = (
        _token("mo", fence.text, f' fence="true" form="{form}" stretchy="true"')
        for fence, form in ((left, "prefix"), (right, "postfix"))
    )
    return f"<mrow>{opening}<mrow>{mathml(body)}</mrow>{closing}</mrow>"


def _matrix(term: Term) -> str:
    aligns = [f' columnalign="{_ALIGNS.get(side, "center")}"' for side in term.text]
    rows = (
        "".join(
            _element("mtd", cell, attributes=align)
            for cell, align in zip(row.parts, aligns, strict=True)
        )
        for row in term.parts
    )
    return f"<mtable>{''.join(f'<mtr>{row}</mtr>' for row in rows)}</mtable>"


_HANDLERS = handler_table(
    TERM_KINDS,
    {
        "row": lambda term: _element("mrow", *term.parts),
        "symbol": _symbol,
        "number": lambda term: _token("mn", term.text),
        "function": lambda term: _token("mi", term.text),
        "text": lambda term: _token("mtext", term.text.replace(" ", "\u00a0")),
        "space": lambda term: f'<mspace width="{term.text}em"/>',
        "fraction": lambda term: _element("mfrac", *term.parts),
        "stack": lambda term: _element("mfrac", *term.parts, attributes=' linethickness="0"'),
        "root": _root,
        "scripts": lambda term: _scripted(term, ("msub", "msup", "msubsup")),
        "limits": lambda term: _scripted(term, ("munder", "mover", "munderover")),
        "accent": _marked,
        "over": _marked,
        "under": _marked,
        "fenced": _fenced,
        "matrix": _matrix,
        "box": lambda term: _element("menclose", *term.parts, attributes=' notation="box"'),
        "phantom": lambda term: _element("mphantom", *term.parts),
    },
)
