import re

from playwright.sync_api import expect

COLOURED = """role => [...(CSS.highlights.get(`code-${role}`) ?? [])].map((fixed) => {
    const range = new Range();
    range.setStart(fixed.startContainer, fixed.startOffset);
    range.setEnd(fixed.endContainer, fixed.endOffset);
    return range.toString();
}).join()"""
# Words that only that library's script holds.
HEAVY = {
    "lexing": "Illegal lexeme",
    "python": "nonlocal",
    "ruby": "attr_accessor",
    "katex": "KaTeX parse error",
    "mermaid": "maxEdges",
}


def is_coloured(window, role, words):
    script = f"([role, words]) => ({COLOURED})(role) === words"
    window.page.wait_for_function(script, arg=[role, words], timeout=15_000)


def test_code_diagrams_and_formulas_load_when_needed_and_follow_the_typing(window_of, author):
    window, scripts = window_of(author, service_workers="block"), []
    window.page.on("response", lambda reply: reply.url.endswith(".js") and scripts.append(reply))

    def loaded():
        code = "".join(script.text() for script in scripts)
        return {name for name, sign in HEAVY.items() if sign in code}

    look = "---\ncoscribe:\n  overrides:\n    colors.keyword: '#aa0000'\n---\n\n"
    window.open(author, author.create(f"{look}Start\n\n```\nif x: # why\n```\n\nEnd\n"))
    assert loaded() == set()

    window.put_cursor(after="why")
    window.page.get_by_label("Language of the code").select_option(label="Python")
    is_coloured(window, "comment", "# why")
    window.type("\nreturn 12")
    is_coloured(window, "keyword", "if,return")
    assert loaded() == {"lexing", "python"}
    assert "```python\nif x: # why\nreturn 12\n```" in window.markdown()
    colour = "code => getComputedStyle(code, '::highlight(code-keyword)').color"
    code = window.text.locator("[data-type=codeBlock] code")
    assert code.evaluate(colour) == "rgb(170, 0, 0)"
    window.page.emulate_media(color_scheme="dark")
    expect(window.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert float(re.match(r"oklch\(([\d.]+)", code.evaluate(colour))[1]) > 0.7

    window.type("\n/formula\n", after="Start")
    window.type("\\frac{1}{2}")
    expect(window.text.locator(".katex")).to_be_visible()
    window.type("\\nope")
    failure = window.text.locator(".preview-failure")
    expect(failure).to_contain_text("Undefined control sequence: \\nope")
    expect(window.text.locator(".katex")).to_be_visible()
    window.press(*["Backspace"] * 5, "Escape")
    expect(failure).to_have_count(0)
    assert loaded() == {"lexing", "python", "katex"}

    window.type("\n/diagram\n", after="End")
    diagram = window.text.get_by_role("img", name="Diagram")
    expect(diagram).to_be_visible()
    window.type("\nB --> [")
    expect(failure).to_contain_text("(line 3) B --> [ Expected")
    window.press("Backspace")
    window.type("Roof")
    expect(diagram).to_have_attribute("src", re.compile("Roof"))
    assert "mermaid" in loaded()


def test_footnotes_contents_and_callouts_read_as_they_print(writing, author):
    window = writing(
        "---\nlang: fr\ncoscribe:\n  overrides:\n    headings.numbered: true\n---\n\n"
        "# Conseil\n\n[TOC]\n\n## Budget\n\nVote[^z] puis fin[^b]\n\n### Toit\n\n"
        "> [!WARNING]\n> Fuite\n\n[^b]: Dernière\n\n[^z]: Serré[^c]\n\n[^c]: Incluse\n"
    )
    contents = window.text.get_by_role("navigation", name="Table des matières")
    expect(contents.get_by_role("button")).to_have_text(["1 Budget", "1.1 Toit"])
    contents.get_by_text("Toit").click()
    window.type("Le ")
    expect(contents).to_contain_text("1.1 Le Toit")
    label = "box => getComputedStyle(box, '::before').content"
    assert window.text.get_by_role("note").evaluate(label) == '"Avertissement"'

    calls = window.text.locator("[data-type=footnoteReference]")
    numbers = "calls => calls.map((call) => call.dataset.number).join('')"
    assert calls.evaluate_all(numbers) == "132"
    calls.first.hover()
    expect(window.page.get_by_role("tooltip")).to_have_text("Serré")
    calls.nth(1).click()
    window.type(" note")
    window.button("Back to the call of footnote 3").click()
    window.type(" ici")
    window.put_cursor(after="Vote")
    window.press("Ctrl+Alt+f")
    window.type("Neuve")
    window.press("Escape")
    window.type(" clos")
    assert calls.evaluate_all(numbers) == "1243"
    markdown = window.markdown()
    label = re.search(r"Vote\[\^(\w+)\] clos\[\^z\] puis fin\[\^b\] ici", markdown)[1]
    assert f"[^{label}]: Neuve\n\n[^b]: Dernière note\n" in markdown

    window.put_cursor(before=" ici")
    window.press("Backspace")
    expect(window.alert).to_contain_text(re.compile("no longer called.*Dernière note"))
    window.button("Delete it").click()
    assert "Dernière" not in window.markdown()

    window.select("Vote\ufffc clos\ufffc")
    window.press("Ctrl+c")
    window.visit(author.create("Autre[^z]\n\n[^z]: La sienne\n"))
    window.put_cursor(before="Autre")
    window.press("Ctrl+v")
    expect(window.text).to_contain_text("Neuve")
    assert calls.evaluate_all(numbers)[:4] == "1243"
    assert re.findall(r"\]: (\w+)", window.markdown()) == ["Neuve", "Serré", "La", "Incluse"]


def test_a_long_document_is_laid_out_as_it_is_reached(writing):
    sections = "".join(f"## Part {n}\n\n{'Some words. ' * 40}End.\n\n" for n in range(100))
    window = writing(f"Start[^a]\n\n{sections}```python\npass\n```\n\nEnd\n\n[^a]: Far\n")
    code = window.text.locator("[data-type=codeBlock] code")
    assert not code.evaluate("code => code.checkVisibility({ contentVisibilityAuto: true })")
    assert window.page.evaluate(COLOURED, "keyword") == ""
    window.put_cursor(after="Start")
    window.press("Ctrl+End")
    window.type(" away")
    expect(window.text.get_by_text("Far away")).to_be_in_viewport()
    is_coloured(window, "keyword", "pass")
    window.press("Escape")
    window.type(" here")
    expect(window.text.get_by_text("Start here")).to_be_in_viewport()
    window.put_cursor(before="Part 50")  # The page stays where it is.
    window.press("ArrowLeft")
    window.type("Fifty next.")
    expect(window.text.get_by_text("Fifty next.")).to_be_in_viewport()
    around = re.search(r"(?s).{4}Fifty next.{13}", window.markdown())[0]
    assert around == "End.Fifty next.\n\n## Part 50"
