"""A team's documents are named, selected, filed, filtered and browsed."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.rich_store import titled
from tests.stores import query

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def add_folder(person, project, name):
    return person.post(f"/api/projects/{project}/folders", json={"name": name}).json()["id"]


def names(window):
    return window.page.get_by_role("list", name="Documents").locator("strong")


def box(window, name):
    return window.page.get_by_role("checkbox", name=f"Select {name}", exact=True)


def link(window, name):
    return window.page.get_by_role("main").get_by_role("link", name=name)


def test_thirty_documents_are_filed_at_once(window_of, author):
    project = author.project("Council")
    folder = add_folder(author, project, "2026")
    for number in range(1, 33):
        author.create(title=f"Minutes {number}")
    window = window_of(author)
    page = window.page
    bar = page.get_by_role("region", name="Selection")
    sent = []
    page.on("request", lambda request: sent.append(request.url.removeprefix(window.url)))
    page.goto("/")
    window.choose("Sort", "Title")
    expect(names(window).first).to_have_text("Minutes 1")
    expect(names(window).nth(19)).to_be_in_viewport()

    box(window, "Minutes 1").click()
    box(window, "Minutes 30").click(modifiers=["Shift"])
    expect(bar).to_contain_text("30 selected")
    window.button("Tags…", bar).click()
    page.get_by_label("Find or add a tag").fill("approved, 2026")
    window.press("Enter")
    page.get_by_label("Find or add a tag").fill("final")
    window.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("checkbox", checked=True)).to_have_count(3)
    window.press("Enter")
    expect(page.locator(".tags > span")).to_have_count(90)
    assert len(ZipFile(window.download("Markdown", "Download").path()).namelist()) == 30

    window.button("Move…", bar).click()
    question = page.get_by_role("dialog", name="Give 30 documents to the project “Council”?")
    for answer in ("Cancel", "Give"):
        page.get_by_role("option", name="Council / 2026").click()
        window.button(answer, question).click()
    expect(window.alert.last).to_contain_text("30 documents were moved to “Council / 2026”")
    filed = {name for name, shown in titled(author).items() if shown["folder_id"] == folder}
    assert filed == {f"Minutes {number}" for number in range(1, 31)}

    page.get_by_role("link", name="Council 30").click()
    link(window, "2026 30 documents").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("2026")
    box(window, "all").click()
    window.button("Delete", bar).click()
    expect(page.get_by_text("This folder is empty")).to_be_visible()
    window.button("Undo", window.alert.filter(has_text="in the trash")).click()
    expect(names(window)).to_have_count(30)
    expect(bar).to_have_count(0)
    for action in ("tag", "export", "move", "trash", "restore"):
        assert sent.count(f"/api/documents/{action}") == 1
    lists = [path for path in sent if path.partition("?")[0] == "/api/documents"]
    assert lists
    assert all("limit=" in path for path in lists)


def test_an_editor_files_by_keys_and_by_dragging_and_is_told_what_was_refused(
    window_of, author, colleague
):
    project = colleague.project("Council")
    colleague.put(f"/api/projects/{project}/shares/{author.email}", json={"role": "editor"})
    add_folder(author, project, "Archive")
    for maker, name in ((author, "Cost"), (colleague, "Budget"), (author, "Agenda")):
        maker.create(title=name, project_id=project)
    window = window_of(author)
    page = window.page
    page.goto(f"/?project={project}")

    link(window, "Agenda").focus()
    window.press("Shift+ArrowDown", "Shift+ArrowDown", "Shift+ArrowUp")
    link(window, "Budget").drag_to(link(window, "Archive"))
    expect(names(window)).to_have_text(["Cost"])
    window.button("Undo").click()
    expect(names(window)).to_have_text(["Agenda", "Budget", "Cost"])
    window.choose("Actions for Agenda", "Move…")
    expect(page.get_by_role("option")).to_have_text(["Council / Archive"])
    window.press("Escape")
    expect(window.button("Actions for Agenda")).to_be_focused()

    box(window, "Budget").click()
    window.button("Delete").click(force=True)
    expect(window.alert.last).to_contain_text("Only its owner")
    link(window, "Cost").focus()
    window.press("Ctrl+a", "Space", "Delete")
    expect(names(window)).to_have_text(["Budget", "Cost"])
    expect(window.alert.filter(has_text="“Budget” was not deleted")).to_contain_text("owner role")
    page.get_by_role("link", name="Trash").click()
    expect(page.get_by_text("Only an owner of its project can delete it")).to_be_visible()
    expect(window.button("Delete Agenda for good")).to_have_count(0)
    expect(window.button("Empty the trash")).to_be_disabled()


def test_a_long_list_comes_in_pages_and_filters_and_the_palette_reach_all_of_it(
    server, window_of, author
):
    oldest = author.create("# Statutes\n", template="report")
    author.post("/api/documents/tag", json={"ids": [oldest], "add": ["legal"]})
    # Rows alone are quicker to make than documents, and are enough for a list.
    copies = """
        WITH RECURSIVE counted(number) AS (
            SELECT 1 UNION ALL SELECT number + 1 FROM counted WHERE number < 210
        )
        INSERT INTO document (id, owner_id, schema_version, epoch, name, title, title_seq, seq,
                              edit_seq, created_at, updated_at)
        SELECT id || number, owner_id, schema_version, epoch, '', 'Note', 0, 0, 0, created_at,
               '2999-01-01 00:00:00.000000'
        FROM document, counted WHERE id = :oldest
    """
    query(server.data, copies, oldest=oldest)
    window = window_of(author, author.create("# Open\n"))
    page = window.page
    window.put_cursor(after="Open")
    window.press("Ctrl+k")
    window.type("statu")
    with page.expect_response(f"**/{oldest}/visit"):
        page.get_by_role("option", name="Statutes").click()

    page.get_by_role("link", name="All documents").click()
    expect(names(window)).to_have_count(100)
    window.button("Show more").click()
    expect(names(window)).to_have_count(200)
    box(window, "all").click()
    window.button("Select the rest too").click()
    expect(page.get_by_text("212 selected")).to_be_visible()

    window.button("Filter").click()
    page.get_by_label("Tag", exact=True).select_option("legal")
    expect(names(window)).to_have_text(["Statutes"])
    expect(page.get_by_text("1 selected")).to_be_visible()
    page.get_by_label("Created", exact=True).select_option("last-year")
    page.reload()
    expect(page.get_by_text("No document matches")).to_be_visible()
    window.button("Clear the filters").click()
    page.get_by_label("Template", exact=True).select_option(label="Report")
    expect(names(window)).to_have_text(["Statutes"])
    page.get_by_role("link", name="Recent").click()
    expect(names(window)).to_have_text(["Statutes", "Open"])


def test_a_name_reaches_a_colleagues_tab_and_the_tree_is_remembered(window_of, author, colleague):
    project = author.project("Council")
    author.put(f"/api/projects/{project}/shares/{colleague.email}", json={"role": "viewer"})
    letters = add_folder(author, project, "Letters")
    author.create(title="To the mayor", project_id=project, folder_id=letters)
    place = {"project_id": project, "folder_id": add_folder(author, project, "Minutes")}
    document = author.create("# Present\n", **place)
    window = window_of(author, document)
    reader = window_of(colleague, document)
    page = window.page
    tree = page.get_by_role("navigation", name="Documents of the project")
    expect(tree.get_by_role("link")).to_have_text(["Present"])

    def rename(shown, name):
        window.button(shown).click()
        page.get_by_role("dialog").get_by_label("Name").fill(name)
        window.press("Enter")
        expect(page.get_by_role("dialog")).to_have_count(0)

    rename("Present", "March")
    expect(reader.page).to_have_title("March · Coscribe")
    expect(reader.button("March")).to_have_count(0)
    window.type(" and absent", after="Present")
    assert window.markdown() == "# Present and absent\n"
    expect(tree.get_by_role("link")).to_have_text(["March"])
    rename("March", "")
    expect(reader.page).to_have_title("Present and absent · Coscribe")

    window.button("Letters", tree).click()
    page.reload()
    tree.get_by_role("link", name="To the mayor").click()
    expect(window.text).to_have_text("To the mayor")
    window.button("Documents of the project").click()
    page.reload()
    expect(window.button("Documents of the project")).to_have_attribute("aria-expanded", "false")
    expect(tree).to_have_count(0)


def test_a_phone_starts_the_list_near_the_top_selects_by_touch_and_has_a_drawer(window_of, author):
    project = author.project("Council")
    for name in ("Budget", "Agenda"):
        author.create(title=name, project_id=project)
    window = window_of(author, **PHONE)
    page = window.page
    page.goto(f"/?project={project}")
    expect(names(window)).to_have_count(2)
    first_row = link(window, "Agenda").bounding_box()
    assert first_row["y"] < PHONE["viewport"]["height"] / 4
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    box(window, "Agenda").tap()
    link(window, "Budget").tap()
    expect(page.get_by_text("2 selected")).to_be_visible()
    assert link(window, "Agenda").bounding_box() == first_row
    window.button("Clear the selection").tap()
    link(window, "Budget").tap()
    window.choose("Document", "Documents of the project")
    page.get_by_role("dialog", name="Council").get_by_role("link", name="Agenda").tap()
    expect(window.text).to_have_text("Agenda")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_drag_marks_only_its_target_and_asks_before_giving(window_of, author):
    project = author.project("Council")
    author.create(title="Agenda")
    window = window_of(author)
    page = window.page
    page.goto("/")
    target = page.get_by_role("navigation").get_by_role("link", name="Council")
    link(window, "Agenda").hover()
    page.mouse.down()
    place = target.bounding_box()
    page.mouse.move(place["x"] + 60, place["y"] + 15, steps=5)
    page.mouse.move(place["x"] + 70, place["y"] + 15, steps=5)
    expect(target).to_have_css("outline-style", "solid")
    assert target.evaluate("row => getComputedStyle(row, '::after').content") == "none"
    page.mouse.up()
    window.button("Give", page.get_by_role("dialog", name="Give “Agenda”")).click()
    expect(window.alert.last).to_contain_text("was moved")
    assert titled(author)["Agenda"]["project"]["id"] == project


def test_an_open_list_follows_a_colleague_but_holds_still_under_a_selection(
    window_of, author, colleague
):
    project = colleague.project("Council")
    colleague.put(f"/api/projects/{project}/shares/{author.email}", json={"role": "editor"})
    agenda = colleague.create(title="Agenda", project_id=project)
    window = window_of(author)
    page = window.page
    page.clock.install()
    page.goto(f"/?project={project}")
    box(window, "Agenda").click()
    colleague.create(title="Budget", project_id=project)
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    page.clock.fast_forward(20_000)
    window.button("Clear the selection").click()
    assert not [url for url in sent if url.endswith("/api/projects")]

    page.clock.fast_forward(20_000)
    expect(names(window)).to_have_text(["Budget", "Agenda"])
    expect(page.get_by_role("link", name="Council 2")).to_be_visible()
    colleague.patch(f"/api/documents/{agenda}", json={"title": "Programme"})
    page.clock.fast_forward(20_000)
    expect(link(window, "Programme")).to_be_visible()


def test_the_name_of_a_place_is_not_cut_for_the_buttons(window_of, author):
    project = author.project("Les Amis du Val de Saire")
    folder = add_folder(author, project, "Procès-verbaux du conseil d’administration")
    author.create(title="Mars", project_id=project)
    page = window_of(author, locale="fr-FR", viewport={"width": 1440, "height": 900}).page
    for address in (f"/?project={project}", f"/?project={project}&folder={folder}"):
        page.goto(address)
        expect(page.get_by_role("button", name="Nouveau dossier")).to_be_visible()
        title = page.get_by_role("heading", level=1)
        assert title.evaluate("title => title.scrollWidth <= title.clientWidth")
