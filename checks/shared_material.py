"""The outside files that these checks run on. They stay in `../shared`, never in the project."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent
SHARED = Path(os.environ.get("COSCRIBE_SHARED", ROOT.parent / "shared"))
CORPUS = SHARED / "markdown" / "corpus"


def run_tool(script, *arguments):
    """One of its Python tools, which name their own dependencies. Return what it printed."""
    command = ["uv", "run", "--quiet", "--no-project", SHARED / script, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    faults = [line for line in result.stdout.splitlines() if not line.startswith("ok")]
    assert result.returncode == 0, "\n".join([*faults, result.stderr])
    return result.stdout
