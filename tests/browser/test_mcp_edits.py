import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.mcp_client import assistant_of


def call(person, tool, **arguments):
    async def calling():
        async with assistant_of(person) as assistant:
            return await assistant.call(tool, **arguments)

    with ThreadPoolExecutor(1) as thread:  # Playwright holds this thread's event loop.
        return thread.submit(asyncio.run, calling()).result()


def test_the_official_client_edits_an_open_document_and_a_large_removal_waits(writing, author):
    notes = "Keep this. " * 60 + "End."
    window = writing(f"The vote is on Monday.\n\n{notes}\n")

    def edit(find, replace):
        changes = [{"find": find, "replace": replace}]
        return call(author, "edit_document", document_id=window.document, changes=changes)

    moved = edit("Monday", "Friday")
    expect(window.text).to_contain_text("The vote is on Friday.")
    window.type(" final", after="The")
    window.saved()
    call(author, "undo_edit", edit_id=moved["edit_id"])
    expect(window.text).to_contain_text("The final vote is on Monday.")

    assert edit(notes, "")["status"] == "proposed"
    expect(window.text.locator(".proposed-removal")).to_contain_text("Keep this.")
    choices = window.text.get_by_role("group", name="Suggestion by Program (Author)")
    expect(choices.get_by_role("button")).to_have_text(["Reject", "Accept"])
    window.button("Accept", choices).click()
    expect(window.text).not_to_contain_text("Keep this.")
    assert window.markdown() == "The final vote is on Monday.\n"
