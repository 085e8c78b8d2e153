from tests.server_process import COSCRIBE


def under(folder, wrapper):
    """A command for `Server` that runs Coscribe under another, which must keep its process id."""
    script = folder / "wrapped"
    script.write_text(f'#!/bin/sh\nexec {wrapper} {COSCRIBE} "$@"\n')
    script.chmod(0o700)
    return script
