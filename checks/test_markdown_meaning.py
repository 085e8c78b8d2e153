from checks.shared_material import CORPUS, SHARED, run_tool
from tests.server_process import coscribe


def judged(before, after):
    """The judge's count, on what comes back from the tree alone."""
    coscribe("roundtrip", "check", before, "--out", after)
    return run_tool("markdown/judge.py", "compare", before, after).splitlines()[-1]


def test_the_specification_keeps_its_meaning(tmp_path):
    run_tool("markdown/judge.py", "unpack", tmp_path / "examples")
    assert judged(tmp_path / "examples", tmp_path / "out").startswith("same meaning 675/675")


def test_the_real_files_keep_their_meaning(tmp_path):
    assert judged(CORPUS, tmp_path).startswith("same meaning 40/40")


def test_the_faults_reported_against_other_editors_are_not_ours(tmp_path):
    reports = SHARED / "markdown" / "reports"
    assert judged(reports, tmp_path).startswith("same meaning 9/9")
    # What the judge cannot see.
    for name in ("front-matter", "math-backslash", "wiki-link"):
        assert (tmp_path / f"{name}.md").read_bytes() == (reports / f"{name}.md").read_bytes()
    assert len((tmp_path / "cell-line-break.md").read_text().splitlines()) == 3
