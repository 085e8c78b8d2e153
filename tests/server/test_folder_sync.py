"""`coscribe sync` keeps a project and a folder in step, and loses nothing of either."""

import os
import random
import re
import shutil
import subprocess
from collections import Counter
from contextlib import suppress
from copy import copy
from itertools import count
from unicodedata import normalize
from unittest.mock import patch

import pytest

from coscribe.errors import Conflict, WrongCall
from coscribe.features.folder_sync import texts
from coscribe.features.folder_sync.state import State
from coscribe_document.editing import merge
from coscribe_document.editing.merge import EditConflict
from coscribe_document.markdown import read_markdown
from tests import synced_team
from tests.kept_files import keep
from tests.notes import files_in, write_files
from tests.server.test_document_links import exported, imported, stored_text
from tests.server.test_folders_of_notes import NOTES, photo
from tests.server_process import coscribe
from tests.sync_client import SyncClient
from tests.synced_team import PLAN, TOOLS

new_team = synced_team.new_team
team = synced_team.team


def test_the_command_shows_a_dry_run_and_leaves_git_clean(server, author, tmp_path):
    project, _ = imported(author, NOTES)
    folder = tmp_path / "notes"
    call = ("sync", folder, "--owner", author.email, "--data", server.data)
    refused = coscribe(*call, "--project", project)
    assert (refused.returncode, "--init" in refused.stderr) == (2, True)
    dry = coscribe(*call, "--project", "garden", "--init", "--dry-run")
    assert "folder   README.txt: added\n" in dry.stdout
    assert not folder.exists()
    assert coscribe(*call, "--project", "garden", "--init").returncode == 0
    assert files_in(folder) == NOTES

    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    write_files(folder, {".git/notes.md": "Not a note"})
    assert coscribe(*call).stdout == "Made 0 changes in the project and 0 in the folder.\n"
    status = subprocess.run(["git", "status", "-s"], cwd=folder, capture_output=True, text=True)
    assert "README.txt" in status.stdout
    assert ".coscribe" not in status.stdout


async def test_files_as_people_save_them_go_in_and_stay_untouched(new_team):
    files = {normalize("NFD", path): data for path, data in NOTES.items()} | {"e\u0301.md": b"E"}
    write_files(new_team.folder, files)
    assert {line.partition(": ")[2] for line in await new_team.sync()} <= {
        "added",
        "image stored for 2026/Q&A mai.md",
    }
    assert await new_team.sync() == []
    assert files_in(new_team.folder) == files
    assert exported(new_team.person, new_team.project) == NOTES | {"é.md": b"E"}
    new_team.edit("Présents : 3 °C", "3 °C", "4 °C")
    await new_team.sync()
    assert files_in(new_team.folder)["README.txt"] == "Présents : 4 °C\n".encode("cp1252")


async def test_changes_on_both_sides_are_merged_while_someone_types(team):
    team.retype("plan.md", "Monday", "Friday")
    with SyncClient(team.person, team.id("Plan"), tab="one") as typist:
        typist.type(" Room 4. ", block=1)
        typist.until_saved()
        foreseen = await team.sync(is_dry=True)
        assert "Friday" not in team.person.markdown(team.id("Plan"))
        assert "Room" not in team.text("plan.md")
        lines = await team.sync()
        assert lines == foreseen == ["project plan.md: changed", "folder plan.md: changed"]
        typist.type("At noon.", block=1)
        typist.until_saved()
    await team.sync()
    assert team.text("plan.md") == PLAN.replace("Monday.", "Friday. Room 4. At noon.")


@pytest.mark.parametrize(("side", "day"), [("folder", "Friday"), ("project", "Sunday")])
async def test_a_conflict_changes_neither_side_until_one_is_preferred(team, side, day):
    team.retype("plan.md", "Monday", "Friday")
    team.edit("Plan", "Monday", "Sunday")
    team.retype("shed/tools.md", "two", "three")
    conflict, other = await team.sync()
    assert conflict.startswith('conflict plan.md: It and its document have both changed near "Mon')
    assert other == "project shed/tools.md: changed"
    assert team.text("plan.md") == PLAN.replace("Monday", "Friday")
    assert team.text(".coscribe/conflicts/plan.md") == PLAN.replace("Monday", "Sunday")
    await team.sync(prefer=side)
    assert team.text("plan.md") == team.person.markdown(team.id("Plan"))
    assert day in team.text("plan.md")
    kept = [path.read_text() for path in team.folder.glob(".coscribe/removed/*/plan.md")]
    assert kept == [PLAN.replace("Monday", "Friday")] * (side == "project")


@pytest.mark.parametrize(
    ("base", "in_file", "in_document"),
    [
        ("| a |\n|---|\n| |\n", "| a |\n|---|\n| 120 |\n", "| a |\n|---|\n| 150 |\n"),
        ("- a\n", "- a\n- b\n- c\n", "- a\n- b\n"),
        (
            "Move me over there.\n\nOne\n\nTwo\n\nThree\n\nFour\n",
            "One\n\nTwo\n\nMove me over there.\n\nThree\n\nFour\n",
            "One\n\nTwo\n\nThree\n\nFour\n\nMove me over there.\n",
        ),
    ],
)
def test_what_would_be_joined_or_doubled_is_a_conflict(base, in_file, in_document):
    with pytest.raises(EditConflict):
        texts.merged(*(read_markdown(text).tree for text in (base, in_file, in_document)))


async def test_a_path_in_conflict_is_not_given_to_another_document(team):
    old = team.id("Plan")
    team.edit("Plan", "Monday", "Sunday")
    new = team.person.create("# April\n", project_id=team.project)
    for document, title in ((old, "March"), (new, "plan")):
        team.person.patch(f"/api/documents/{document}", json={"title": title}).raise_for_status()
    (team.folder / "plan.md").unlink()
    await team.sync()
    await team.sync(prefer="project")
    await team.sync()
    assert "Sunday" in team.person.markdown(old)
    assert ("Sunday" in team.text("March.md"), team.text("plan.md")) == (True, "# April\n")


async def test_a_new_file_links_to_the_documents_that_have_those_paths_on_disk(team):
    first, second = (team.person.create("# Minutes\n", project_id=team.project) for _ in "12")
    await team.sync()
    index = "# Index\n\n[1](Minutes.md) [2](Minutes%20%282%29.md)\n"
    write_files(team.folder, {"index.md": index})
    await team.sync()
    assert f"[1](/d/{first}) [2](/d/{second})" in stored_text(team.person, team.id("Index"))
    assert team.text("index.md") == index


async def test_a_changed_image_is_not_given_to_a_document_that_has_a_namesake(new_team):
    team = new_team
    notes = {"a.md": "# A\n\n![](p.jpg)\n", "s/b.md": "# B\n\n![](p.jpg)\n"}
    write_files(team.folder, notes | {"p.jpg": photo("red"), "s/p.jpg": photo("blue")})
    await team.sync()
    team.person.patch(f"/api/documents/{team.id('B')}", json={"project_id": team.project})
    await team.sync()
    own = team.text("b.md")
    write_files(team.folder, {"p.jpg": photo("green")})
    await team.sync()
    assert team.text("b.md") == own != notes["s/b.md"]


async def test_a_deletion_crosses_over_unless_the_other_side_has_changed(team):
    write_files(team.folder, {"a.md": "# A\n", "b.md": "# B\n", "c.md": "# C\n\nOld\n"})
    await team.sync()
    (team.folder / "shed/tools.md").unlink()
    (team.folder / "c.md").unlink()
    team.edit("C", "Old", "New")
    team.retype("b.md", "B", "B, revised")
    for heading in ("A", "B"):
        team.person.delete(f"/api/documents/{team.id(heading)}")
    assert [line.partition(":")[0] for line in await team.sync()] == [
        "folder a.md",
        "conflict b.md",
        "conflict c.md",
        "project shed/tools.md",
    ]
    assert sorted(team.trashed()) == ["a", "b", "tools"]
    assert files_in(team.folder) == {"plan.md": PLAN.encode(), "b.md": b"# B, revised\n"}


async def test_an_emptied_folder_is_refused_and_can_be_filled_again(team):
    before = files_in(team.folder)
    (team.folder / "plan.md").unlink()
    shutil.rmtree(team.folder / "shed")
    with pytest.raises(WrongCall, match="holds no Markdown file"):
        await team.sync()
    await team.sync(may_be_empty=True)
    assert (files_in(team.folder), team.trashed()) == (before, [])


async def test_moves_on_either_side_keep_the_document_and_its_links(team):
    tools = team.id("Tools")
    (team.folder / "shed/tools.md").rename(team.folder / "Les outils.md")
    team.retype("Les outils.md", "## Rakes", "## Forks")
    team.move(team.id("Plan"), "2027")
    await team.sync()
    assert files_in(team.folder) == {
        "2027/plan.md": PLAN.replace("./shed/tools.md#rakes", "../Les%20outils.md#forks").encode(),
        "Les outils.md": TOOLS.replace("Rakes", "Forks").replace("../", "2027/").encode(),
    }
    assert exported(team.person, team.project) == files_in(team.folder)
    assert (team.id("Tools"), await team.sync()) == (tools, [])


@pytest.mark.parametrize("change", ["retype", "delete"])
async def test_a_link_to_a_renamed_heading_is_no_change_of_the_document(team, change):
    team.retype("plan.md", "./shed", "shed")  # The file will write both links in one way.
    await team.sync()
    team.edit("Tools", "## Rakes", "## Forks")
    team.edit("Plan", "Monday.", f"Monday. [Forks](/d/{team.id('Tools')}#forks)")
    await team.sync()
    if change == "delete":
        (team.folder / "plan.md").unlink()
        assert await team.sync() == ["project plan.md: put in the trash"]
    else:
        team.retype("plan.md", "[Forks]", "[Prongs]")
        team.retype("plan.md", "[tools]", "[kit]")
        assert await team.sync() == ["project plan.md: changed"]
        assert "[Prongs](" in stored_text(team.person, team.id("Plan"))


def folders_of(team):
    (project,) = team.person.get("/api/projects").json()["projects"]
    return {each["id"]: (each["parent_id"], each["name"]) for each in project["folders"]}


@pytest.mark.parametrize("name", ["barn", "Shed", "farm/barn"])
async def test_a_folder_that_is_renamed_on_disk_is_renamed_with_all_that_it_holds(team, name):
    write_files(team.folder, {"shed/loft/hay.md": "# Hay\n"})
    await team.sync()
    before = folders_of(team)
    shed = next(key for key, (_, called) in before.items() if called == "shed")
    keep(team.person, team.project, folder_id=shed)
    team.person.create("# New\n", project_id=team.project, folder_id=shed)
    os.renames(team.folder / "shed", team.folder / name)
    foreseen = await team.sync(is_dry=True)
    assert (folders_of(team), foreseen[0]) == (before, f"project {name}/: moved from shed/")
    assert await team.sync() == foreseen
    assert folders_of(team)[shed][1] == name.rpartition("/")[2]
    assert len(folders_of(team)) == 2 + name.count("/")
    inside = {f"{name}/{path}" for path in ("tools.md", "New.md", "loft/hay.md")}
    assert files_in(team.folder).keys() == {"plan.md", *inside}
    assert exported(team.person, team.project).keys() > {f"{name}/budget.xlsx", *inside}
    assert await team.sync() == []


async def test_a_folder_that_is_only_emptied_on_disk_keeps_its_name(team):
    before = folders_of(team)
    (team.folder / "barn").mkdir()
    (team.folder / "shed/tools.md").rename(team.folder / "barn/tools.md")
    await team.sync()
    assert folders_of(team).items() > before.items()


async def test_folders_that_the_project_takes_for_one_are_named(team):
    write_files(team.folder, {"SHED/seeds.md": "# Seeds\n", "Shed/plan.md": PLAN})
    (team.folder / "plan.md").unlink()
    warnings = [line for line in await team.sync() if line.startswith("warning")]
    assert [line.partition(" in the project")[0] for line in warnings] == [
        'warning Shed/plan.md: The folder "Shed" is "shed"',
        'warning SHED/seeds.md: The folder "SHED" is "shed"',
    ]


@pytest.mark.parametrize(("old", "new"), [("Monday", "Friday"), ("noon", "ten")])
async def test_an_edit_that_comes_through_git_from_another_clone_counts_once(team, old, new):
    clone = copy(team)
    clone.folder = shutil.copytree(team.folder, team.folder.with_name("clone"))
    team.retype("plan.md", "Monday", "Monday at noon")
    await team.sync()
    team.edit("Plan", old, new)
    write_files(clone.folder, files_in(team.folder))
    assert (await clone.sync())[1:] == ["folder plan.md: changed"]
    assert clone.text("plan.md") == team.text("plan.md").replace(old, new)


@pytest.mark.parametrize("last", ["Monday", "Sunday"])
async def test_an_edit_that_repeats_a_version_made_on_the_web_is_not_dropped(team, last):
    team.edit("Plan", "Monday", "Friday")
    versions = f"/api/documents/{team.id('Plan')}/versions"
    team.person.post(versions, json={"name": "Proposal"}).raise_for_status()
    team.edit("Plan", "Friday", last)
    team.retype("plan.md", "Monday", "Friday")
    (line,) = await team.sync()
    assert line.startswith("project plan.md: changed" if last == "Monday" else "conflict")
    assert "Friday" in team.text("plan.md")


@pytest.mark.parametrize("last", ["Monday", "Sunday"])
async def test_a_revert_in_a_clone_that_is_behind_is_applied_or_kept_aside(team, last):
    clone = copy(team)
    clone.folder = shutil.copytree(team.folder, team.folder.with_name("clone"))
    for old, new in (("Monday", "Friday"), ("Friday", last)):
        team.retype("plan.md", old, new)
        await team.sync()
    clone.retype("plan.md", "Monday", "Friday")
    foreseen = await clone.sync(is_dry=True)
    assert not (clone.folder / ".coscribe/removed").exists()
    assert await clone.sync() == foreseen
    assert foreseen[0].startswith("warning plan.md")
    if last == "Monday":
        assert "Friday" in stored_text(team.person, team.id("Plan"))
    else:
        (aside,) = clone.folder.glob(".coscribe/removed/*/plan.md")
        assert "Friday" in aside.read_text()


@pytest.mark.parametrize("is_trashed", [False, True])
async def test_a_link_keeps_its_spelling_once_its_file_is_kept(team, is_trashed):
    text = "# Rent\n\nSee the [lease](./lease.pdf#page=2).\n\nIt is due in May.\n"
    write_files(team.folder, {"rent.md": text})
    await team.sync()
    lease = keep(team.person, team.project, "lease.pdf")
    if is_trashed:
        team.person.delete(f"/api/files/{lease}").raise_for_status()
    assert team.person.markdown(team.id("Rent")) == text
    assert await team.sync() == []
    team.retype("rent.md", "See the", "Read our")
    write_files(team.folder, {"new.md": "# New\n\n[It](lease.pdf)\n"})
    assert await team.sync() == ["project new.md: added", "project rent.md: changed"]
    assert f"Read our [lease](/f/{lease}#page=2)" in stored_text(team.person, team.id("Rent"))
    assert (lease in stored_text(team.person, team.id("New"))) != is_trashed


@pytest.mark.parametrize("seed", range(3))
def test_an_insertion_that_both_sides_have_is_never_doubled(seed):
    chance = random.Random(seed)
    numbers = count()

    def changed(text, kinds):
        word = chance.choice(re.findall(r"w\d+x", text))
        fresh = " ".join(f"w{next(numbers)}x" for _ in range(chance.randint(1, 3)))
        return text.replace(word, chance.choice(kinds).format(word, fresh))

    adding = ["{0} {1}", "{1} {0}", "{0}\n\n{1}"]
    merges = 0
    for _ in range(60):
        base = "\n\n".join(" ".join(f"w{next(numbers)}x" for _ in range(4)) for _ in range(3))
        shared = changed(base, adding)
        sides = [changed(shared, [*adding, "{1}", "**{0}**", "{0}"]) for _ in range(2)]
        with suppress(EditConflict):
            merged = texts.merged(*(read_markdown(text).tree for text in (base, *sides)))
            words = re.findall(r"w\d+x", merged.plain_text())
            assert len(words) == len(set(words)), (base, sides)
            merges += 1
    assert merges > 20


def test_one_word_can_be_put_in_two_neighbouring_cells():
    rows = ("| | |", "| yes | |", "| | yes |", "| yes | yes |")
    *sides, both = (read_markdown(f"| a | b |\n|---|---|\n{row}\n").tree for row in rows)
    assert texts.merged(*sides) == both


def test_a_merge_compares_each_side_with_the_base_once():
    trees = [read_markdown(text).tree for text in ("a b c", "x b c", "a b y")]
    with patch.object(merge, "align", wraps=merge.align) as align:
        assert texts.merged(*trees).plain_text() == "x b y"
    assert align.call_count == 2


async def test_two_documents_can_exchange_their_names(team):
    for name in ("One", "Two"):
        team.person.create(f"# {name}\n\nFirst called {name}\n", project_id=team.project)
    await team.sync()
    for old, new in (("One", "Three"), ("Two", "One"), ("Three", "Two")):
        team.edit(old, f"# {old}", f"# {new}")
    await team.sync()
    assert (team.text("One.md"), await team.sync()) == ("# One\n\nFirst called Two\n", [])


async def test_a_new_file_never_gives_way_to_a_new_document(team):
    write_files(team.folder, {"Rota.md": "# Rota\n\nMine\n"})
    rota = team.person.create("# Rota\n\nTheirs\n", project_id=team.project)
    (line,) = await team.sync()
    assert line.startswith("conflict Rota.md")
    assert ("Mine" in team.text("Rota.md"), "Theirs" in team.person.markdown(rota)) == (True, True)


async def test_images_go_both_ways(team):
    write_files(team.folder, {"shed/rake.jpg": photo("red"), "2027/rake.jpg": photo("green")})
    team.retype("shed/tools.md", "There", "![](rake.jpg) There")
    plan = team.id("Plan")
    src = team.person.post(f"/api/documents/{plan}/assets", files={"file": photo("red")}).json()[
        "src"
    ]
    team.edit("Plan", "Monday.", f"Monday. ![]({src})")
    await team.sync()
    assert src in files_in(team.folder)
    write_files(team.folder, {"shed/rake.jpg": photo("blue")})
    assert await team.sync() == ["project shed/rake.jpg: image stored for shed/tools.md"]

    team.move(team.id("Tools"), "2027")
    await team.sync()
    assert "![](images/" in team.text("2027/tools.md")
    team.retype("2027/tools.md", "two", "three")
    assert await team.sync() == ["project 2027/tools.md: changed"]
    assert exported(team.person, team.project)["2027/rake.jpg"] == photo("blue")
    assert files_in(team.folder)["2027/rake.jpg"] == photo("green")


async def test_a_file_that_cannot_be_trusted_leaves_its_document_alone(team, tmp_path):
    write_files(tmp_path, {"outside.md": "Secret"})
    (team.folder / "link.md").symlink_to(tmp_path / "outside.md")
    write_files(team.folder, {"shed/tools.md": b"\0"})
    team.retype("plan.md", "We meet", "<<<<<<< HEAD\nWe\n=======\nThey\n>>>>>>> main\nmeet")
    assert [line.partition(" ")[0] for line in await team.sync()] == ["failed"] * 3
    assert exported(team.person, team.project) == {
        "plan.md": PLAN.encode(),
        "shed/tools.md": TOOLS.encode(),
    }


async def test_a_sync_has_the_rights_of_its_account_and_runs_alone(team, colleague):
    team.person.put(
        f"/api/projects/{team.project}/shares/{colleague.email}", json={"role": "editor"}
    )
    (team.folder / "shed/tools.md").unlink()
    (line,) = await team.sync(by=colleague)
    assert (line.partition(":")[0], team.trashed()) == ("failed shed/tools.md", [])
    with State(team.folder, is_dry=False).held(team.project), pytest.raises(Conflict):
        await team.sync()
    team.project = team.person.project("Another")
    with pytest.raises(WrongCall, match="another project"):
        await team.sync()


async def test_a_folder_that_lost_its_state_is_paired_again(team):
    team.retype("plan.md", "Monday", "Friday")
    await team.sync()
    shutil.rmtree(team.folder / ".coscribe")
    team.edit("Tools", "two", "three")
    assert await team.sync() == ["folder shed/tools.md: changed"]


class Killed(BaseException):
    """Nothing in the sync catches it, so it leaves the folder as a kill would."""


def dying_at(monkeypatch, step, is_after):
    """Makes the sync die just before or just after one of its renamings of a file."""
    replace = os.replace
    steps = count()

    def dying(*paths):
        is_last = next(steps) == step
        if is_after or not is_last:
            replace(*paths)
        if is_last:
            raise Killed

    monkeypatch.setattr(os, "replace", dying)


@pytest.mark.parametrize("is_after", [False, True])
async def test_a_sync_that_dies_at_any_step_neither_loses_nor_doubles(team, monkeypatch, is_after):
    for step in count():
        team.retype("plan.md", "keys", f"keys f{step}x")
        team.edit("Plan", "We meet", f"We meet p{step}x")
        with monkeypatch.context() as patched:
            dying_at(patched, step, is_after)
            try:
                await team.sync()
                break
            except Killed:
                pass
        team.retype("plan.md", "keys", f"keys g{step}x")
        team.edit("Plan", "We meet", f"We meet q{step}x")
        assert not [line for line in await team.sync() if "changed" not in line.split()[-1]]
        for text in (team.text("plan.md"), stored_text(team.person, team.id("Plan"))):
            assert [text.count(f"{side}{step}x") for side in "fgpq"] == [1] * 4
    assert step > 5


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_SYNCS", "2"))))
async def test_random_work_on_both_sides_loses_nothing(new_team, seed):
    team = new_team
    chance = random.Random(seed)
    numbers = count()
    live = set()

    def words(number):
        made = [f"w{next(numbers)}x" for _ in range(number)]
        live.update(made)
        return " ".join(made)

    def note():
        return f"# N{next(numbers)}\n\n{words(6)}\n\n- {words(4)}\n- {words(4)}\n\n{words(6)}\n"

    def change(text):
        """Returns a word of the text, and what is to stand in its place."""
        word = chance.choice([each for each in text.split() if each in live])
        kind = chance.choice(["replace", "add", "add a line"])
        if kind == "replace":
            live.remove(word)
            return word, words(1)
        return word, word + {"add": " ", "add a line": "\n\n"}[kind] + words(2)

    def in_folder():
        path = chance.choice(sorted(files_in(team.folder)))
        if (luck := chance.random()) < 0.15:
            write_files(team.folder, {f"f{next(numbers)}.md": note()})
        elif luck < 0.3:
            moved = chance.choice(["", "a/", "b/"]) + f"m{next(numbers)}.md"
            write_files(team.folder, {moved: team.text(path)})
            (team.folder / path).unlink()
        else:
            team.retype(path, *change(team.text(path)))

    def documents():
        listed = team.person.get("/api/documents").json()["documents"]
        return [each["id"] for each in sorted(listed, key=lambda each: each["created_at"])]

    def in_project():
        document = chance.choice(documents())
        if (luck := chance.random()) < 0.15:
            team.person.create(note(), project_id=team.project)
        elif luck < 0.3:
            team.move(document, chance.choice("ab"))
        else:
            before = team.person.markdown(document)
            typed = {"before": before, "after": before.replace(*change(before))}
            team.person.post(f"/api/documents/{document}/source", json=typed).raise_for_status()

    write_files(team.folder, {f"{name}.md": note() for name in "abc"})
    await team.sync()
    for _ in range(6):
        for _ in range(5):
            chance.choice([in_folder, in_project])()
        lines = await team.sync()
        assert not [line for line in lines if line.startswith("failed")]
        sides = [files_in(team.folder), exported(team.person, team.project)]
        in_files, in_documents = (
            Counter(b" ".join(each.values()).decode().split()) for each in sides
        )
        assert live <= in_files.keys() | in_documents.keys()
        if any(line.startswith("conflict") for line in lines):
            side = chance.choice(["folder", "project"])
            assert not [line for line in await team.sync(prefer=side) if line.startswith("conf")]
            live.intersection_update(in_files if side == "folder" else in_documents)
        else:
            assert sides[0].keys() == sides[1].keys()
            assert {(in_files[word], in_documents[word]) for word in live} == {(1, 1)}
        assert await team.sync() == []
