"""An administrator chooses an embedded model, checks it, and reads what follows."""

from playwright.sync_api import expect

from coscribe.providers.catalogue import CATALOGUE
from tests.browser.test_accessibility import AXE, violations
from tests.checked_server import COUNT, CheckedServer, Pupil, spoil


def test_an_administrator_chooses_a_size_checks_it_and_deletes_the_other(
    tmp_path, model, window_of
):
    with CheckedServer(tmp_path, model, {}) as server:
        folder = server.data / "models"
        folder.mkdir()
        for model_id in ("ministral-3-3b", "granite-3.3-2b"):
            (folder / CATALOGUE[model_id].file_name).write_text("weights")
        window = window_of(server.person("Admin", admin=True))
        page = window.page
        main = page.get_by_role("main")
        page.add_init_script(path=AXE)
        page.goto("/?view=model")

        released = page.get_by_role("radio", name="Ministral 3 3B")
        expect(released).to_be_checked()
        expect(page.locator("label", has=released)).to_contain_text("We have never run it.")
        page.get_by_role("radio", name="Granite 3.3 2B").check()
        window.button("Save").click()
        window.button("Delete Ministral 3 3B").click()
        window.button("Delete", within=page.get_by_role("dialog")).click()
        expect(main).not_to_contain_text("Model files that are not in use")
        assert [file.name for file in folder.iterdir()] == [CATALOGUE["granite-3.3-2b"].file_name]

        expect(main).to_contain_text("all its edits are proposals")
        admin = server.person("Admin")
        writer = window_of(admin, admin.create("Text"))
        expect(writer.chat).to_contain_text("Edits wait for you")
        expect(writer.chat).to_contain_text("List the decisions")
        expect(writer.chat).not_to_contain_text("since Monday")
        has_come, release = Pupil(model).hold(5)
        window.button("Check this model").click()
        assert has_come.wait(60)
        expect(main).to_contain_text(f"of {COUNT} done")
        window.button("Cancel the check").click()
        expect(window.button("Check this model")).to_be_visible()
        release.set()

        Pupil(model, {0: lambda model: model.fails(429)})
        window.button("Check this model").click()
        expect(window.alert).to_contain_text("stopped before its end", timeout=60_000)

        Pupil(model, {4: spoil})
        window.button("Check this model").click()
        expect(main).to_contain_text("This model has passed.", timeout=60_000)
        expect(main).to_contain_text("9 of 10 (90%)95% interval: 60 to 98%")
        page.get_by_text("1 failed request").click()
        expect(main).to_contain_text("Is rule 4 fair?It made an edit where none was wanted.")
        assert list(violations(page)) == []
