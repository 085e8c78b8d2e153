"""The real server with a short set of requests to check, and a scripted embedded model."""

import json
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.scripted_model import chunk
from tests.server_process import Server

TEXT = "# Rules\n\nThe rent is £35.\n\nTaps close in November.\n"
COUNT = 10
"""The requests numbered 0 and 1 ask for an edit, and the others for none."""
CASES = [
    {"id": f"case-{number}", "document": "rules.md", "message": f"Is rule {number} fair?"}
    | ({"has": ["£40"], "max_lines_changed": 1} if number < 2 else {"unchanged": True})
    for number in range(COUNT)
]

_SCRIPT = """#!{python}
import os, pathlib
from coscribe.assistant.checking import requests
from coscribe.providers.embedded import Embedded
from coscribe.providers.openai_compatible import OpenAICompatible
from coscribe.providers.urgency import is_background

async def stream(self, request):
    client = OpenAICompatible({url!r}, "embedded", "")
    marks = {{"user": str(os.getpid()), "is_background": is_background.get()}}
    try:
        async for chunk in client.stream(request | marks):
            yield chunk
    finally:
        await client.close()

Embedded.stream = stream
requests.FOLDER = pathlib.Path(__file__).parent
if __name__ == "__main__":
    from coscribe.cli.main import main
    main()
"""


class CheckedServer(Server):
    """Without `env`, its model is embedded, and `model` answers for it."""

    def __init__(self, folder, model, env=None):
        folder = Path(folder)
        (folder / "rules.md").write_text(TEXT, "utf-8")
        (folder / "requests.json").write_text(json.dumps(CASES))
        self.gguf = folder / "small.gguf"
        self.gguf.write_text("weights")
        command = folder / "checked.py"
        command.write_text(_SCRIPT.format(python=sys.executable, url=model.url))
        command.chmod(0o700)
        super().__init__(
            folder, {"COSCRIBE_MODEL": str(self.gguf)} if env is None else env, command
        )

    def run(self, *arguments, **env):
        """Runs a command on the server's store, with its settings."""
        command = [self.command, *map(str, arguments), "--data", self.data]
        return subprocess.run(command, capture_output=True, text=True, env=self.env | env)


class Pupil:
    """Answers the check's requests. With tools it is right, unless `deeds` says what it does.

    Without tools it changes nothing, which is right for all but two requests.
    """

    def __init__(self, model, deeds=()):
        self.deeds = dict(deeds)
        self.asked = []
        """The number of each request that came with tools."""
        self._model = model
        model.forget_replies()
        model.decides(self._answer)

    def hold(self, number):
        """Returns an event that says when that request has come, and one that lets it go on."""
        has_come, release = threading.Event(), threading.Event()

        def wait(model):
            del self.deeds[number]
            has_come.set()
            model.says("Yes.", wait=release)

        self.deeds[number] = wait
        return has_come, release

    def _answer(self, request):
        model = self._model
        if request["messages"][-1]["role"] == "tool":
            model.streams(chunk("stop"))
        elif not request.get("tools"):
            model.says("Yes.")
        else:
            number = int(re.findall(r"Is rule (\d+) fair", model.told())[-1])
            self.asked.append(number)
            self.deeds.get(number, _raise_rent if number < 2 else agree)(model)
        model.decides(self._answer)


def agree(model):
    model.says("Yes.")


def spoil(model):
    model.edits(("November", "never"))


def _raise_rent(model):
    model.edits(("£35", "£40"))


def ended(admin):
    """Waits for the check to end, and returns what the administrator then sees."""
    while (check := admin.get("/api/admin/check").json())["job"]["finished_at"] is None:
        time.sleep(0.1)
    return check


def checked(admin):
    assert admin.post("/api/admin/check").status_code == 202
    return ended(admin)
