import json

import pytest
from playwright.sync_api import expect

TABLE = "| A   | B   |\n| --- | --- |\n| one | two |\n| six | ten |\n"
CODE_EDITOR = '<div style="font-family: Menlo, monospace; white-space: pre;"><div>{}</div></div>'

# The document, the words before the cursor, the pasted text, the document afterwards.
PASTES = [
    ("", None, "# Plan\r\n\r\n- [x] *one*\r\n\r\n" + TABLE, "# Plan\n\n- [x] *one*\n\n" + TABLE),
    ("", None, "---\ntitle: A\n---\n\nText", "---\ntitle: A\n---\n\nText\n"),
    ("Up", "Up", "---\ntitle: A\n---\n", "Up\n\n```yaml\ntitle: A\n```\n"),
    ("Wemeet", "We", " **all** ", "We **all** meet\n"),
    ("Up. Down.", "Up.", " *A*\n\n## B\n\nC", "Up. *A*\n\n## B\n\nC Down.\n"),
    ("- one\n- four", "one", "- !\n- two\n- six", "- one!\n- two\n- six\n- four\n"),
    ("See\n\n[a]: /a", "See", " [this][a]", "See [this][a]\n\n[a]: /a\n"),
    ("See", "See", " [![A](a.png)](/a)", "See [![A](a.png)](/a)\n"),
    ("See point", "point", " 1. Budget", "See point 1. Budget\n"),
    (
        "To:",
        "To:",
        " Town hall\n2 High St\n\nDear all ",
        "To: Town hall\\\n2 High St\n\nDear all&#32;\n",
    ),
    (
        "",
        None,
        "Hello,\nbring:\n- tea\n- cups\nThanks",
        "Hello,\\\nbring:\n\n- tea\n- cups\n\nThanks\n",
    ),
    ("```\nx\n```", "x", "\n# not *a* title", "```\nx\n# not *a* title\n```\n"),
]


def hold_answers(window, path):
    """The requests to `path`, which wait for their `continue_`."""
    held = []
    window.page.route(f"**/api/markdown/{path}", lambda route: held.append(route))
    return held


def settled(window, action):
    """Do it, and wait for what it asked of the server to have landed."""
    before = window.text.evaluate_handle("page => page.editor.state.doc")
    action()
    window.page.wait_for_function(
        "before => document.querySelector('.ProseMirror').editor.state.doc !== before", arg=before
    )


def test_pasted_markdown_is_formatted_and_other_text_stays_as_it_reads(writing, author):
    window = writing()
    for markdown, after, pasted, expected in PASTES:
        window.visit(author.create(f"{markdown}\n" if markdown else None))
        if after:
            window.put_cursor(after=after)
        settled(window, lambda pasted=pasted: window.paste(plain=pasted))
        assert window.markdown() == expected

    literal = "2*3*4 a_b_c C:\\new\\_x &amp; <b@example.org> $2 to $3    wide"
    window.visit(author.create()).paste(plain=literal)
    assert window.text.text_content() == literal


def test_a_code_editors_colours_are_ignored_but_not_its_language_or_a_pages_html(writing, author):
    window = writing()
    window.paste(plain="# Plan", html=CODE_EDITOR.format('<span style="color: red"># Plan</span>'))
    expect(window.text.get_by_role("heading")).to_have_text("Plan")

    program = {"text/plain": "# Add\nx = 1\n", "vscode-editor-data": json.dumps({"mode": "python"})}
    window.visit(author.create()).paste(program, html=CODE_EDITOR.format("# Add"))
    assert window.markdown() == "```python\n# Add\nx = 1\n```\n"

    window.visit(author.create()).paste(plain="# of *seats*", html="<p># of <b>*seats*</b></p>")
    expect(window.text.locator("p strong")).to_have_text("*seats*")


def test_a_paste_lands_in_its_place_while_people_type_and_is_one_undo_step(together):
    mine, theirs = together("First. Old words. Last.\n")
    held = hold_answers(mine, "read")
    mine.select("Old words.")
    mine.paste(plain="**New**\n\n## Title\n\n*words*")
    theirs.type("Very ", before="First")
    theirs.type("\n# ", after="First. ")
    theirs.type(" Bye.", after="Last.")
    expect(mine.text).to_contain_text("Bye.")
    mine.type("!", after="Very")
    held.pop().continue_()
    expect(mine.text).to_contain_text("Title")
    mine.type("?")
    assert mine.text.locator("> *").all_text_contents() == [
        "Very!? First. ",
        "New",
        "Title",
        "words Last. Bye.",
    ]
    mine.press("Ctrl+z", "Ctrl+z")
    assert mine.markdown() == "Very! First.&#32;\n\n# Old words. Last. Bye.\n"


def test_pastes_and_typing_keep_their_order_and_a_changed_selection_is_not_replaced(together):
    mine, theirs = together("Start: old text\n")
    held = hold_answers(mine, "read")
    mine.put_cursor(after="Start:")
    mine.paste(plain=" *one*")
    mine.paste(plain=" `two`")
    mine.type(" typed")
    mine.select("old text")
    mine.paste(plain="**new** ")
    theirs.type("er", after="old")
    expect(mine.text).to_contain_text("older")
    for route in reversed(held):
        route.continue_()
    expect(mine.text).to_contain_text("new")
    assert mine.markdown() == "Start: *one* `two` typed **new** older text\n"


@pytest.mark.parametrize("absence", ["refuses", "is silent"])
def test_text_is_pasted_as_it_is_when_the_server_is_away(writing, absence):
    window = writing()
    held = hold_answers(window, "read")
    with window.page.expect_request("**/api/markdown/read"):
        window.paste(plain="# Plan\n\n*Kept*")
    expect(window.text).to_have_text("")
    if absence == "refuses":
        held.pop().abort()
    expect(window.text.locator("p")).to_have_text(["# Plan", "*Kept*"])
    expect(window.alert).to_contain_text("Pasted without formatting")
    for route in held:
        route.abort()


@pytest.fixture
def on_plain_http(window_of, author):
    """A window without the clipboard interface that only secure pages have."""
    window = window_of(author)
    window.page.add_init_script("delete Navigator.prototype.clipboard")
    return window.open(author, author.create())


def clipboard_text(window):
    window.box.fill("")
    window.press("Ctrl+v")
    return window.box.input_value()


def copied(window, key="Ctrl+c"):
    """What another program would get, once the page has copied a second time."""
    window.page.evaluate(
        """() => {
            delete document.execCommand;
            const copy = document.execCommand.bind(document);
            window.recopied = new Promise((done) => {
                document.execCommand = (command) => done(copy(command));
            });
        }"""
    )
    window.press(key)
    window.page.evaluate("recopied")
    return clipboard_text(window)


def test_copying_and_cutting_give_markdown_and_the_editor_still_gets_its_html(on_plain_http):
    table = "| A | B |\n| --- | --- |\n| one | two |\n| six | ten |\n"
    markdown = f"# A *big* plan\n\n1. one\n2. [two](/2)\n\n{table}"
    window = on_plain_http.visit(on_plain_http.person.create(markdown))
    window.select("A big")
    assert copied(window) == "A *big*"
    window.select("ne", through="two")
    assert copied(window) == "1. ne\n2. [two](/2)"
    window.select_cells("six", "ten")
    assert copied(window) == "| six | ten |\n| --- | --- |"

    window.select("plan")
    window.press("Ctrl+a")
    assert copied(window, "Ctrl+x") == markdown.strip()
    expect(window.text).to_have_text("")
    window.page.route("**/api/markdown/read", lambda route: route.abort())
    window.text.focus()
    window.press("Ctrl+v")
    assert window.markdown() == markdown


def test_code_and_plain_words_are_copied_as_they_read_and_shift_pastes_them_so(on_plain_http):
    markdown = "Use \\*stars\\*\nand `a_b` here\n\n```py\nif x:\n    y = 2 * 3\n```\n"
    window = on_plain_http.visit(on_plain_http.person.create(markdown))
    asked = hold_answers(window, "*")
    for selected in ("x:\n    y = 2 *", "a_b", "*stars*\ufffcand"):
        window.select(selected)
        window.press("Ctrl+c")
        assert clipboard_text(window) == selected.replace("\ufffc", " ")
    window.put_cursor(after="here")
    window.press("Ctrl+Shift+v")
    expect(window.text).to_contain_text("here*stars* and")
    assert asked == []


def test_a_late_answer_never_replaces_a_newer_copy_and_a_failure_leaves_the_text(on_plain_http):
    window = on_plain_http.visit(on_plain_http.person.create("A *big* plan\n"))
    held = hold_answers(window, "write")
    window.select("A big")
    window.press("Ctrl+c")
    window.select("plan")
    window.press("Ctrl+c")
    with window.page.expect_request_finished():
        held.pop().continue_()
    assert clipboard_text(window) == "plan"

    window.page.route("**/api/markdown/write", lambda route: route.abort())
    window.select("big plan")
    window.press("Ctrl+c")
    expect(window.alert).to_contain_text("not as Markdown")
    assert clipboard_text(window) == "big plan"
