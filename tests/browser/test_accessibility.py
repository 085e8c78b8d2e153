from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tour import Tour

AXE = Path(__file__).parents[2] / "editor/node_modules/axe-core/axe.min.js"

# A theme changes nothing but colours, so the second one is asked about those alone.
_VIOLATIONS = """async (theme) => {
    while (document.documentElement.dataset.theme !== theme) await new Promise(setTimeout);
    for (const each of document.getAnimations())
        if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
    const runOnly = theme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((at) => `${id}: ${at.html} ${at.failureSummary}`));
}"""


def violations(page):
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        yield from (f"{theme}, {found}" for found in page.evaluate(_VIOLATIONS, theme))


@pytest.mark.timeout(600)
def test_axe_finds_nothing_serious_in_any_state_or_theme(own_server, model, new_window):
    window = new_window(own_server.url, locale="fr-FR")
    window.page.add_init_script(path=AXE)
    first_seen = {}
    for state in Tour(own_server, model, window):
        for violation in violations(window.page):
            first_seen.setdefault(violation, state)
    assert not first_seen, "\n\n".join(f"{state}, {it}" for it, state in first_seen.items())


def test_tab_stays_in_the_text_while_writing_and_panels_give_the_focus_back(writing):
    window = writing("| a |\n| - |\n| b |\n\nOne\n\n- [ ] Task\n\n```\nif\nthen\n```\n")
    task = window.text.get_by_role("checkbox")
    window.toolbar.locator("button:enabled").first.focus()
    window.press("Tab")
    expect(window.text).to_be_focused()
    window.press("Tab")
    expect(task).to_be_focused()

    window.type("\t more", after="One")
    window.type("\tx", before="if")
    window.select("xif", through="then")
    window.press("Tab", "Tab", "Shift+Tab")
    window.put_cursor(after="b")
    window.press("Escape", "Tab")
    expect(task).to_be_focused()
    assert window.markdown() == (
        "| a |\n| - |\n| b |\n\nOne more\n\n- [ ] Task\n\n```\n    xif\n  then\n```\n"
    )

    window.button("Hide the chat").press("Enter")
    expect(window.button("Chat")).to_be_focused()
    for opener, heading, heir in [
        ("Template", "Template", window.button("Template")),
        ("Version history", "Versions", window.text),
    ]:
        window.button(opener).press("Enter")
        expect(window.page.get_by_role("heading", name=heading, exact=True)).to_be_focused()
        window.press("Escape")
        expect(heir).to_be_focused()
