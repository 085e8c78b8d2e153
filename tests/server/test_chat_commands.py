import pytest

from tests.server_process import coscribe

NOTES = "Notes\r\n=====\r\n\r\n* Meet on __Monday__.\r\n"


@pytest.fixture
def run(tmp_path, model):
    (tmp_path / "notes.md").write_bytes(NOTES.encode("utf-16"))
    data = tmp_path / "data"
    return lambda *arguments: coscribe(*arguments, "--data", data, env=model.env, cwd=tmp_path)


def test_edit_shows_a_diff_and_saves_only_when_asked(run, model, tmp_path):
    for flags, expected in [([], NOTES), (["--write"], NOTES.replace("Monday", "Friday"))]:
        model.edits(("Monday", "Friday"), text="Moved.")
        result = run("edit", "notes.md", "Move it", *flags)
        assert result.stdout.endswith("-* Meet on __Monday__.\n+* Meet on __Friday__.\n")
        assert (result.stderr, (tmp_path / "notes.md").read_bytes()) == (
            "Moved.\n",
            expected.encode("utf-16"),
        )


def test_edit_saves_a_large_removal_only_with_force(run, model, tmp_path):
    (tmp_path / "notes.md").write_text(long := f"Keep\n\n{'a' * 400}\n")
    for flags, status, expected in [([], 1, long), (["--force"], 0, "Keep\n")]:
        model.edits(("a" * 400, ""))
        result = run("edit", "notes.md", "Tidy up", "--write", *flags)
        assert (result.returncode, (tmp_path / "notes.md").read_text()) == (status, expected)


def test_edit_reports_a_failing_model_in_one_line(run, model):
    model.fails(401)
    result = run("edit", "notes.md", "Move it")
    assert (result.returncode, result.stderr.count("\n"), "key" in result.stderr) == (1, 1, True)
