"""What is typed, and what it becomes. A tilde stands for a non-breaking space."""

from playwright.sync_api import expect

from coscribe_document.tree_json import from_json

FRENCH = {
    """L'"été" ; " oui "!""": "L’«~été~»~; «~oui~»~!",
    "Quoi?! Note: à 10:30... a -- b:": "Quoi~?! Note~: à 10:30… a – b~:",
    "http://a.fr/?q='1';b a.fr?c :)": "http://a.fr/?q='1';b a.fr?c :)",
    """`a ? "b" : c` $f'$ 5" """: """a ? "b" : c f' 5" """,
}
ENGLISH = {
    """"It's 'so'"--yes--no! -- --all""": "“It’s ‘so’”--yes—no! – --all",
}


def typed(window, lines):
    window.put_cursor(after="x")
    window.type("\n" + "".join(f"{line}\n" for line in lines))
    blocks = from_json(window.tree()).content[2:-1]
    return [each.plain_text().replace("\u00a0", "~") for each in blocks]


def test_typography_follows_the_language_of_the_document(writing, author):
    window = writing("---\nlang: fr\n---\n\nx\n")
    assert typed(window, FRENCH) == list(FRENCH.values())
    window.type('"')
    window.press("Backspace")
    window.type("a!")
    window.press("Ctrl+z")
    window.type("\n``` a ? 'b'")
    assert window.markdown().endswith("\n\"a!\n\n```\na ? 'b'\n```\n")

    window.visit(author.create("---\nlang: en\n---\n\nx\n"))
    assert typed(window, ENGLISH) == list(ENGLISH.values())
    window.type("***a*** https://a.org/b, https://c.org\n1) b\n\n*** $$x$$[!tip] c")
    expect(window.text.locator("a")).to_have_text(["https://a.org/b", "https://c.org"])
    expect(window.text.locator("strong em")).to_have_text("a")
    kinds = [each.type for each in from_json(window.tree()).content[-4:]]
    assert kinds == ["orderedList", "horizontalRule", "blockMath", "callout"]
    window.choose("More", "Automatic typography")
    window.type("'s")
    assert window.markdown().endswith("> c's\n")
