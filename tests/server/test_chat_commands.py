import json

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


def test_eval_counts_successes_and_wrong_edits(run, model, tmp_path):
    move = {"document": "notes.md", "message": "Move it", "has": ["Friday"], "max_lines_changed": 1}
    ask = {
        "document": "notes.md",
        "message": "When is it?",
        "unchanged": True,
        "reply_has": ["monday"],
    }
    cases = [{"id": str(n), **case} for n, case in enumerate([move, move, move, ask, ask])]
    (tmp_path / "cases.json").write_text(json.dumps(cases))
    model.edits(("Monday", "Friday"))
    model.edits(("Monday", "Friday"), ("Notes", "Plans"))
    model.says("Done!")
    model.says("On Monday.")
    model.edits(("Monday", "Friday"))
    result = run("eval", "cases.json")
    assert result.returncode == 1
    assert result.stdout.splitlines()[1:-1] == [
        "ok   0",
        "FAIL 1: 2 lines changed; wrong edit applied",
        "FAIL 2: not changed",
        "ok   3",
        "FAIL 4: changed; wrong edit proposed",
        "Successes: 2/5, 40% (95% interval 12% to 77%)",
        "  where a change is wanted: 1/3, 33% (95% interval 6% to 79%)",
        "  where none is: 1/2, 50% (95% interval 9% to 91%)",
        "Wrong edits: 1 applied, 1 only proposed",
        "Calls: 5",
    ]
