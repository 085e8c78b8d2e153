"""A formula as the document that ODF embeds for it."""

from coscribe_exporters import mathml as terms
from coscribe_exporters.layout.elements import Formula
from coscribe_exporters.markup import DECLARATION, escape
from coscribe_exporters.odt.starmath import starmath


def mathml(formula: Formula) -> str:
    display = "block" if formula.display else "inline"
    return (
        f'{DECLARATION}<math xmlns="http://www.w3.org/1998/Math/MathML" display="{display}">'
        f'<semantics>{terms.mathml(formula.term)}<annotation encoding="StarMath 5.0">'
        f"{escape(starmath(formula.term))}</annotation></semantics></math>"
    )
