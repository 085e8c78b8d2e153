"""The server refuses a change inside an emoji, so the editor must never make one."""

from playwright.sync_api import expect

_SELECT = "({ editor }, [from, to]) => editor.chain().focus().setTextSelection({ from, to }).run()"
INSIDE = 3
"""The position between the two halves of the emoji in "a😀b"."""


def test_an_emoji_is_replaced_by_one_that_shares_either_half(together):
    first, second = together("a😀b\n")
    first.select("😀")
    first.keys.insert_text("😁")
    first.select("😁")
    first.keys.insert_text("\U0001f201")
    first.put_cursor(before="\U0001f201")
    first.keys.insert_text("\U0001f202")
    assert first.markdown() == "a\U0001f202\U0001f201b\n"
    expect(second.text).to_have_text("a\U0001f202\U0001f201b")


def test_a_mark_that_would_end_inside_an_emoji_takes_all_of_it(together):
    first, second = together("a😀b 1900\n")
    first.text.evaluate(_SELECT, [1, INSIDE])
    first.tool("Bold")
    first.type("!", after="1900")
    expect(first.saved().text.locator("strong")).to_have_text("a😀")
    expect(second.text).to_have_text("a😀b 1900!")
    assert second.tree() == first.tree()


def test_typing_inside_an_emoji_is_saved(together):
    first, second = together("a😀b 1900\n")
    first.text.evaluate(f"page => page.editor.commands.insertContentAt({INSIDE}, 'x')")
    first.type("!", after="1900")
    assert first.markdown() == "a\ufffdx\ufffdb 1900!\n"
    expect(second.text).to_have_text("a\ufffdx\ufffdb 1900!")
