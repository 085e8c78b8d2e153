import random
import unicodedata

import pytest

from coscribe_document.tree import node
from coscribe_exporters.export import export
from tests.builders import doc, n, p
from tests.exporters.documents import FORMULAS, math
from tests.exporters.files import PRINTED, find, printed

TOKENS = (
    r"x 2 + = ( ) [ \{ | { } ^ _ & \\ \frac \sqrt \left( \right) \left. \sum \hat \text{a} \, ' é "
    r"\begin{matrix} \end{matrix} \begin{aligned} \end{aligned} \underbrace \mathbb \binom \not #"
)


def test_formulas_are_editable_in_word_and_in_libreoffice():
    tree = doc(n("codeBlock", r"\frac{a}{b} + \sqrt{c}", language="math"))
    word, odt = export(tree, "docx").data, export(tree, "odt").data
    parts = ("m:f/m:num", "m:f/m:den", "m:rad/m:e")
    assert [find(word, "word/document.xml", f"string(//{each})") for each in parts] == list("abc")
    assert find(odt, "content.xml", "//draw:object/@xlink:href") == ["./Object 1"]
    assert find(odt, "Object 1/content.xml", "string(//*[name()='mfrac'])") == "ab"
    source = find(odt, "Object 1/content.xml", "string(//*[@encoding='StarMath 5.0'])")
    assert '{{ital "a"} over {ital "b"}}' in source


def test_alphabets_and_negations_keep_their_meaning():
    tree = doc(math(r"\mathbf{Ab} \not= \mathcal{LM} \text{5\%}"))
    assert printed(tree, "docx")[0] == "𝐀𝐛≠ℒℳ5%"


def test_a_formula_is_text_in_a_pdf_and_is_never_run():
    tree = doc(p(node("inlineMath", latex=r'x^2 \text{#read("data.json") #panic()}')))
    text, codes = printed(tree, "pdf")
    assert 'x2#read("data.json")#panic()' in unicodedata.normalize("NFKC", text).replace(" ", "")
    assert codes == []


@pytest.mark.parametrize("format", PRINTED)
@pytest.mark.parametrize("latex", [r"\frac{a", r"\frac{a}", r"\unheard{x}", r"\def\a{\a\a}\a"])
def test_a_formula_that_cannot_be_read_keeps_its_source(format, latex):
    text, codes = printed(doc(math(latex), p(node("inlineMath", latex=latex))), format)
    assert (text.count(latex), codes) == (2, ["bad_formula"])


@pytest.mark.parametrize("format", PRINTED)
def test_no_run_of_latex_stops_an_export(format):
    rng = random.Random(1)
    noise = (" ".join(rng.choices(TOKENS.split(), k=rng.randint(1, 7))) for _ in range(400))
    deep = (r"\sqrt" * depth + "{x}" for depth in (20, 23, 2000))
    text, codes = printed(doc(*map(math, [*FORMULAS, *noise, *deep]), "End"), format)
    assert "End" in text
    assert 0 < codes.count("bad_formula") < 350
