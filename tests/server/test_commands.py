import json
import socket
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.exported_text import exported_text
from tests.server_process import coscribe
from tests.stores import SQLITE


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in" / "2026").mkdir(parents=True)
    (tmp_path / "in" / "lettre.md").write_text("Chère *équipe*\n", "utf-8")
    (tmp_path / "in" / "2026" / "notes.v2.MD").write_text("Some __notes__\n")
    return tmp_path


def written(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def test_export_keeps_each_files_place_and_carries_on_past_a_bad_one(folder):
    (folder / "in" / "bad.md").write_bytes(b"\0\1\2\x81")
    result = coscribe("export", "in", "absent.md", "--to", "pdf,docx,odt,md", "--out", "out")
    assert (result.returncode, result.stdout) == (1, "Exported 2 documents to out; 2 failed.\n")
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == ["in/bad.md", "absent.md"]
    formats = ("docx", "md", "odt", "pdf")
    assert written(folder / "out") == [
        f"{s}.{f}" for s in ("2026/notes.v2", "lettre") for f in formats
    ]
    for each in formats:
        assert "équipe" in exported_text(each, (folder / "out" / f"lettre.{each}").read_bytes())


def test_export_replaces_nothing_unasked(folder):
    (folder / "in" / "lettre.txt").write_text("Twin")
    first = coscribe("export", "in", "--to", "md", "--out", "out")
    assert "in/lettre.txt: Its output would replace that of in/lettre.md." in first.stderr
    (folder / "out" / "lettre.md").write_text("Mine")
    again = ("export", "in/lettre.md", "--to", "md", "--out", "out")
    assert "--force" in coscribe(*again).stderr
    assert (folder / "out" / "lettre.md").read_text() == "Mine"
    assert coscribe(*again, "--force").returncode == 0
    assert (folder / "out" / "lettre.md").read_text("utf-8") == "Chère *équipe*\n"


def test_export_reads_images_only_under_the_path_given(folder):
    Image.new("RGB", (8, 8), "red").save(folder / "in" / "my logo.png")
    Image.new("RGB", (8, 8), "blue").save(folder / "private.png")
    (folder / "in" / "link.png").symlink_to(folder / "private.png")
    images = "![](../my%20logo.png) ![](../../private.png) ![](../link.png)"
    (folder / "in" / "2026" / "images.md").write_text(images)
    result = coscribe("export", "in", "--to", "docx", "--out", "out")
    names = ZipFile(BytesIO((folder / "out/2026/images.docx").read_bytes())).namelist()
    assert sum("media/" in name for name in names) == 1
    assert (result.returncode, result.stderr.count("warning")) == (0, 2)


def test_stored_documents_export_while_the_server_runs(own_server, tmp_path):
    document = own_server.person("Author").create("# Plan\n")
    coscribe(
        "export", "--stored", "--data", own_server.data, "--to", "md", "--out", tmp_path / "out"
    )
    assert (tmp_path / "out" / f"Plan {document}.md").read_text() == "# Plan\n"


def test_roundtrip_check_writes_what_comes_back_and_names_what_is_lost(folder):
    assert coscribe("roundtrip", "check", "in", "--out", "out").returncode == 0
    assert (folder / "out" / "2026" / "notes.v2.md").read_text() == "Some **notes**\n"
    (folder / "in" / "wide.md").write_text("| a |\n|---|\n| 1 | lost |\n")
    result = coscribe("roundtrip", "check", "in", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["checked"], report["failed"]) == (1, 3, 1)
    assert [each["name"] for each in report["documents"] if each["findings"]] == ["in/wide.md"]


def test_roundtrip_check_never_replaces_a_file_unasked(folder):
    (folder / "in" / "2026" / "lettre.md").write_text("Mine")
    result = coscribe("roundtrip", "check", "in", "--out", "in/2026")
    assert (result.returncode, "--force" in result.stdout) == (1, True)
    assert (folder / "in" / "2026" / "lettre.md").read_text() == "Mine"


EXPORT = "export in --out out --to"


@pytest.mark.parametrize(
    ("call", "env", "status", "says"),
    [
        (f"{EXPORT} rtf", {}, 2, "no format 'rtf'"),
        (f"{EXPORT} pdf --template fancy", {}, 2, "no template called 'fancy'"),
        (f"{EXPORT} pdf --template gone.toml", {}, 2, "gone.toml cannot be read"),
        (f"{EXPORT} pdf --set page.papr=a5", {}, 2, "page.paper"),
        (f"{EXPORT} pdf --set paper", {}, 2, "KEY=VALUE"),
        (f"{EXPORT} pdf --stored", {}, 2, "not both"),
        ("serve", {"COSCRIBE_DATABASE_URL": "mysql://db/coscribe"}, 2, "postgresql://"),
        ("serve --prot 1", {}, 2, "--port"),
        (
            "serve --port 0 --data data",
            {"COSCRIBE_MODEL_URL": "localhost"},
            2,
            "COSCRIBE_MODEL_URL",
        ),
        ("serve --port 0 --data data", {"COSCRIBE_MODEL": "gone.gguf"}, 2, "not a file"),
        ("serve --port 0 --data in/lettre.md/data", SQLITE, 1, "cannot be opened"),
        ("token create nobody@example.org --data data", {}, 1, "no account"),
        ("user add nobody --password-stdin --data data", {}, 2, "not an email address"),
    ],
)
def test_a_wrong_call_gets_one_line(folder, call, env, status, says):
    result = coscribe(*call.split(), env=env)
    assert (result.returncode, result.stderr.count("\n")) == (status, 1), result.stderr
    assert says in result.stderr


def test_a_port_in_use_gets_one_line(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = coscribe("serve", "--port", port, "--data", "data")
    assert result.stderr == f"Error: Port {port} is in use: choose another with --port.\n"


def picture(path, color="navy"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (8, 8), color).save(path)
    return path.read_bytes()


def test_markdown_comes_with_its_images_and_with_nothing_else(folder):
    plan = picture(folder / "in" / "my images" / "plan.png")
    (folder / "in" / "secret.env").write_text("KEY=1")
    text = "![a](../my%20images/plan.png) ![b](../secret.env) ![c](https://example.org/c.png)\n"
    (folder / "in" / "2026" / "notes.v2.MD").write_text(text)
    result = coscribe("export", "in", "--to", "md", "--out", "out")
    assert written(folder / "out") == ["2026/notes.v2.md", "lettre.md", "my images/plan.png"]
    assert (folder / "out" / "2026" / "notes.v2.md").read_text() == text
    assert (result.stderr.count("warning"), result.stderr.count("secret.env")) == (1, 1)

    # Alone, its image would land outside the output folder.
    coscribe("export", "in/2026/notes.v2.MD", "--to", "md", "--out", "alone")
    image, markdown = written(folder / "alone")
    assert (folder / "alone" / image).read_bytes() == plan
    assert (folder / "alone" / markdown).read_text().startswith(f"![a]({image}) ![b](../secret")


def test_two_images_of_one_name_never_share_an_output(folder):
    pictures = {name: picture(folder / name / "figure.png", name) for name in ("red", "blue")}
    for name in pictures:
        (folder / name / f"{name}.md").write_text('<img src="figure.png">\n')
    coscribe("export", *pictures, "--to", "md", "--out", "out", "--force")
    for name, data in pictures.items():
        src = (folder / "out" / f"{name}.md").read_text().split('"')[1]
        assert (folder / "out" / src).read_bytes() == data


def test_a_template_file_brings_its_logo_and_set_fills_a_field(folder):
    logo = picture(folder / "house" / "logo.png")
    toml = 'base = "letter"\r\n[logo]\r\nimage = "logo.png"\r\n'
    (folder / "house" / "style.toml").write_text(toml, "utf-16")
    call = ["in/lettre.md", "--to", "docx", "--out", "out", "--template", "house/style.toml"]
    assert coscribe("export", *call, "--set", "fields.subject=Salle des fêtes").stderr == ""
    data = (folder / "out" / "lettre.docx").read_bytes()
    assert "Salle des fêtes" in exported_text("docx", data)
    assert ZipFile(BytesIO(data)).read("word/media/image1.png") == logo


@pytest.mark.parametrize(
    "command", ["export in --to docx --template letter --out out", "roundtrip check in"]
)
def test_a_command_on_files_loads_neither_the_store_nor_the_web_server(folder, command):
    loaded = coscribe(*command.split(), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "coscribe_document" in loaded
    assert [name for name in ("sqlalchemy", "fastapi") if name in loaded] == []
