import json

from coscribe.documents.versions.service import Versions
from coscribe.wiring import open_services
from tests.server_process import coscribe
from tests.stores import using_store
from tests.sync_client import SyncClient

SOUND = (
    "Été\r\n===\r\n\r\n* snake\\_case, `[hardBreak]`\r\n\r\n"
    "Lieu | Heures\r\n--|--\r\nLyon | 9 h<br>14 h\r\n\r\n![Plan](plan.png)\r\n\r\n## Suite\r\n"
)
DAMAGED = (
    SOUND.replace("<br>", "[hardBreak]").replace("\\_", "\\\\\\_").replace("png)\r\n\r\n", "png)")
)
TABLE = "Stock\n\n| Item | Count |\n|---|--:|\n| Flour | 3 |\n\nEnd\n"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_damaged_folder_is_repaired_to_its_original_bytes_once_asked(tmp_path):
    encodings = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
    for encoding in encodings:
        (tmp_path / f"{encoding}.md").write_bytes(DAMAGED.encode(encoding))
    (tmp_path / "sound.md").write_bytes(SOUND.encode())
    (tmp_path / "utf-8.md").chmod(0o640)
    damaged, untouched = contents(tmp_path), (tmp_path / "sound.md").stat().st_mtime_ns

    report = json.loads(coscribe("roundtrip", "check", tmp_path, "--json").stdout)
    codes = [finding["code"] for finding in report["documents"][0]["findings"]]
    assert (report["failed"], codes) == (4, ["doubled_escape", "placeholder", "glued_heading"])

    dry = coscribe("roundtrip", "repair", tmp_path)
    assert (dry.returncode, contents(tmp_path)) == (1, damaged)
    assert "-Lyon | 9 h[hardBreak]14 h\n+Lyon | 9 h<br>14 h\n" in dry.stdout

    assert coscribe("roundtrip", "repair", tmp_path, "--write").returncode == 0
    originals = {f"{each}.md": SOUND.encode(each) for each in encodings}
    assert contents(tmp_path) == originals | {"sound.md": SOUND.encode()}
    assert (tmp_path / "utf-8.md").stat().st_mode & 0o777 == 0o640
    assert (tmp_path / "sound.md").stat().st_mtime_ns == untouched
    again = coscribe("roundtrip", "repair", tmp_path, "--write")
    assert (again.returncode, again.stdout) == (0, "Repaired 0 of 5 documents.\n")


def test_what_is_gone_from_a_file_is_reported_and_the_rest_mended(tmp_path):
    (tmp_path / "a.md").write_text("# A[hardBreak]B\n\n[table]\n")
    result = coscribe("roundtrip", "repair", tmp_path, "--write")
    assert (result.returncode, (tmp_path / "a.md").read_text()) == (1, "# A<br>B\n\n[table]\n")
    assert "Line 3: [table]" in result.stdout


async def test_a_stored_table_comes_back_as_an_edit_that_can_be_undone(own_server, monkeypatch):
    """One document has it in a version, and another in its log."""
    using_store(own_server.data, monkeypatch)
    author, store = own_server.person("Author"), ("--stored", "--data", own_server.data)
    compacted, logged, other = map(author.create, (TABLE, "Stock\n\nEnd\n", DAMAGED))
    author.edit(logged, ("Stock", TABLE.removesuffix("\n\nEnd\n"))).raise_for_status()
    whole = {each: author.markdown(each) for each in (compacted, logged)}
    for document, text in whole.items():
        author.edit(document, (text.split("\n\n")[1], "[table]")).raise_for_status()
    async with open_services(own_server.data) as services:
        await services[Versions].compact(compacted)

    assert coscribe("roundtrip", "check", *store).returncode == 1
    assert coscribe("roundtrip", "repair", *store).returncode == 1
    assert not any("Flour" in author.markdown(each) for each in whole)
    with SyncClient(author, compacted) as one, SyncClient(author, logged) as two:
        result = coscribe("roundtrip", "repair", *store, "--write", "--json")
        one.until(lambda: "Flour" in one.markdown())
        two.until(lambda: "Flour" in two.markdown())
    assert (result.returncode, {each: author.markdown(each) for each in whole}) == (0, whole)
    assert "9 h<br>14 h" in author.markdown(other)
    assert coscribe("roundtrip", "check", *store).returncode == 0

    for document, repair in zip(whole, json.loads(result.stdout)["documents"], strict=False):
        author.post(f"/api/edits/{repair['edit_id']}/undo").raise_for_status()
        assert "Flour" not in author.markdown(document)
