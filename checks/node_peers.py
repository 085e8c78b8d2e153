"""Other people's programs that run on Node: a stock Yjs client, and an OpenID provider."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

PEERS = Path(__file__).with_name("peers")
_NODE, _NPM = (Path(sys.executable).with_name(name) for name in ("node", "npm"))


def node_command(script, *arguments):
    with (PEERS / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Tests run side by side.
        if not (PEERS / "node_modules" / "oidc-provider").exists():
            path = f"{_NODE.parent}{os.pathsep}{os.environ['PATH']}"
            install = [_NPM, "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
            subprocess.run(install, cwd=PEERS, check=True, env=os.environ | {"PATH": path})
    return [_NODE, PEERS / script, *map(str, arguments)]
