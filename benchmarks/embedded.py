"""Time the embedded model's first word on a document, cold and then for a second request.

    python benchmarks/embedded.py MODEL.gguf

The model is loaded beforehand. "Cold" is a document that it has not read, although it has read
the fixed parts of its prompts. Exits with 1 if a second request takes over a fifth of that.
"""

import asyncio
import os
import sys
import tempfile
import time
from importlib.resources import files
from pathlib import Path

from coscribe.access.accounts import Actor
from coscribe.assistant.conversations.asking import NewTurn
from coscribe.assistant.evaluation.rehearsal import Rehearsal
from coscribe.cli.rehearsing import open_rehearsal
from coscribe.storage.conversations import Key
from coscribe_document.markdown import read_markdown
from coscribe_document.readers import Imported

MOST = 0.2
PAGES = 2


def sample() -> str:
    """Returns a text of about two pages, made of the documents of the built-in requests."""
    folder = files("coscribe.assistant.evaluation") / "requests"
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".md"))
    return "\n".join((folder / name).read_text("utf-8") for name in names[:PAGES])


async def seconds_to_first_word(rehearsal: Rehearsal, person: Actor, key: Key, asked: str) -> float:
    started = time.monotonic()
    run_id = await rehearsal.conversations.ask(person, key, NewTurn(asked))
    running = asyncio.create_task(rehearsal.jobs.wait([run_id]))
    events = rehearsal.following.events(person, run_id)
    times = [time.monotonic() async for event in events if event.name == "text"]
    await running
    return times[0] - started


async def measure(folder: Path) -> bool:
    async with open_rehearsal(folder) as (rehearsal, _):
        person = await rehearsal.person("Reader")

        async def ask(text: str, *messages: str) -> list[float]:
            file = Imported(read_markdown(text).tree, [], text)
            key = Key(person.id, await rehearsal.add(person, "Sample", file))
            return [await seconds_to_first_word(rehearsal, person, key, each) for each in messages]

        (start,) = await ask("Hello.", "what does it say")
        cold, second = await ask(sample(), "what is the first date in this", "who is named in it")
    print(f"The first request after a start: {start:.1f} s")
    print(f"A document of {len(sample().split())} words, cold: {cold:.1f} s")
    print(f"The second request on it: {second:.1f} s ({second / cold:.2f})")
    return second <= MOST * cold


if __name__ == "__main__":
    os.environ["COSCRIBE_MODEL"] = sys.argv[1]
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(measure(Path(scratch))))
