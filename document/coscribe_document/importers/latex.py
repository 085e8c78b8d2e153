"""LaTeX for the pieces of a formula, and for MathML."""

import re
import unicodedata
from collections.abc import Iterable
from xml.etree.ElementTree import Element

_NAMED = (
    "±pm ∓mp ×times ÷div ·cdot ⋅cdot ≤leq ≥geq ≠neq ≈approx ≡equiv ∼sim ∝propto ∞infty ∂partial "
    "∇nabla ∑sum ∏prod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ∈in ∉notin ∋ni ⊂subset ⊆subseteq "
    "∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee →to ←leftarrow ↔leftrightarrow "
    "⇒Rightarrow ⇔Leftrightarrow …ldots ⋯cdots ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil "
    "∘circ αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ιiota κkappa "
    "λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ΓGamma "
    "ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega \\backslash ~sim"
)
_SPELLINGS = str.maketrans(
    {each[0]: f"\\{each[1:]} " for each in _NAMED.split()}
    | {each: f"\\{each}" for each in "{}%#&$_"}
    | {each: f"\\mathbb{{{unicodedata.normalize('NFKC', each)}}}" for each in "ℕℤℚℝℂ"}
    | dict.fromkeys("\u200b\u2061\u2062\u2063\u2064", "")
    | {"−": "-", "∗": "*", "′": "'", "‖": "\\|", "^": "\\hat{}"}
)
_FUNCTION = re.compile("(arc)?(sin|cos|tan)|sinh|cosh|tanh|cot|log|ln|exp|lim|min|max|det|sup|inf")
_ACCENTS = {
    sign: name
    for name, signs in {
        "hat": "^ˆ\u0302",
        "tilde": "~˜\u0303",
        "overline": "¯‾―\u0304\u0305",
        "vec": "→\u20d7",
        "dot": "˙\u0307",
        "ddot": "¨\u0308",
        "overbrace": "⏞",
        "underbrace": "⏟",
        "underline": "_\u0332",
    }.items()
    for sign in signs
}
_WITH_LIMITS = re.compile(r"\\(sum|prod|i+nt|lim|min|max|big\w+|(under|over)brace)\b")


def symbols(value: str) -> str:
    if _FUNCTION.fullmatch(name := value.strip()):
        return f"\\{name} "
    # The letters of the mathematical alphabets are plain ones in a style.
    plain = (unicodedata.normalize("NFKC", c) if c >= "\U0001d400" else c for c in value)
    return "".join(plain).translate(_SPELLINGS)


def prose(value: str) -> str:
    if _FUNCTION.fullmatch(value) or not any(map(str.isalpha, value)):
        return symbols(value)
    return command("text", re.sub(r"([{}%#&$_])", r"\\\1", re.sub(r"[\\^~]", " ", value)))


def command(name: str, *arguments: str) -> str:
    return f"\\{name}" + "".join(
        f"{{{each.strip(' ') if name != 'text' else each}}}" for each in arguments
    )


def scripted(base: str, below: str = "", above: str = "") -> str:
    base = base.strip()
    if above.strip("'") == "" and above:
        return scripted(base, below).strip() + above
    is_whole = re.fullmatch(r"\w+|.|\\[a-zA-Z]+(\{[^{}]*\})?", base) or _WITH_LIMITS.match(base)
    written = base if is_whole else f"{{{base}}}"
    for sign, script in (("_", below.strip()), ("^", above.strip())):
        if script:
            written += sign + (script if len(script) == 1 and script.isalnum() else f"{{{script}}}")
    return written + " "


def stacked(base: str, below: str = "", above: str = "") -> str:
    if _WITH_LIMITS.match(base):
        return scripted(base, below, above)
    base = command("underset", below, base) if below else base
    return command("overset", above, base) if above else base


def accented(base: str, sign: str) -> str:
    return command(_ACCENTS[sign], base) if sign in _ACCENTS else stacked(base, "", symbols(sign))


def root(base: str, degree: str) -> str:
    return command(f"sqrt[{degree.strip()}]" if degree.strip() else "sqrt", base)


def fenced(opening: str, inside: str, closing: str) -> str:
    return f"\\left{symbols(opening[:1]) or '.'} {inside} \\right{symbols(closing[:1]) or '.'} "


def matrix(rows: Iterable[Iterable[str]], kind: str = "matrix") -> str:
    lines = " \\\\ ".join(" & ".join(row) for row in rows)
    return f"\\begin{{{kind}}} {lines} \\end{{{kind}}}"


def from_mathml(element: Element) -> str:
    tag, own = element.tag, element.text or ""
    if tag == "semantics":
        source = (each.text for each in element if each.get("encoding") == "application/x-tex")
        return next(source, "") or "".join(map(from_mathml, element[:1]))
    if tag in ("mi", "mn", "mo"):
        return symbols(own.strip())
    if tag in ("mtext", "ms"):
        return prose(own)
    if tag == "mtable":
        return matrix([from_mathml(cell) for cell in row] for row in element)
    parts = [from_mathml(each) for each in element]
    first, second, third = [*parts, "", "", ""][:3]
    sign = (element[1].text or "").strip() if len(element) == 2 else ""
    match tag:
        case "mfrac" if element.get("linethickness") in ("0", "0pt", "0px"):
            return matrix([[first], [second]])
        case "mfrac":
            return command("frac", first, second)
        case "msqrt":
            return root("".join(parts), "")
        case "mroot":
            return root(first, second)
        case "msub" | "msubsup":
            return scripted(first, second, third)
        case "msup":
            return scripted(first, "", second)
        case "mover" | "munder" if sign in _ACCENTS:
            return accented(first, sign)
        case "munder" | "munderover":
            return stacked(first, second, third)
        case "mover":
            return stacked(first, "", second)
        case "mfenced":
            return fenced(element.get("open", "("), ",".join(parts), element.get("close", ")"))
        case "mphantom" | "menclose":
            return command("phantom" if tag == "mphantom" else "boxed", "".join(parts))
        case "mrow" if len(parts) > 1 and _is_fence(element[0]):
            closing = element[-1].text or " " if _is_fence(element[-1]) else ""
            inside = "".join(parts[1 : -1 if closing else None])
            return fenced((element[0].text or "").strip(), inside, closing.strip())
    return "".join(parts)


def _is_fence(element: Element) -> bool:
    return element.get("fence") == "true" and element.get("stretchy") != "false"
