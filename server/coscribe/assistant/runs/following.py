"""A run as a stream of events. Any number of requests may follow one, on any node."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from coscribe.access.accounts import Actor
from coscribe.assistant.conversations.threads import Threads
from coscribe.assistant.conversations.views import MessageView
from coscribe.assistant.runs.report import LiveRuns
from coscribe.assistant.runs.views import Activity, RunStep
from coscribe.errors import NotFound
from coscribe.storage.conversations import STOPPED, STREAMING

_POLL_SECONDS = 0.5
"""How often the store is read for a run that this process is not doing."""
_SILENCE_SECONDS = 15


class Event(NamedTuple):
    name: str
    data: object


HEARTBEAT = Event("", None)
"""It keeps a proxy from closing a stream while the model is silent."""


class _Told:
    """What one stream has told so far, so that it sends only what is new."""

    def __init__(self) -> None:
        self._text = ""
        self._activity = Activity(plan=[], steps=[], progress=None, wait=None)

    def news(self, text: str, activity: Activity) -> Iterator[Event]:
        if not text.startswith(self._text):  # The run was interrupted, and takes a step again.
            yield Event("restart", {"text": text})
        elif text != self._text:
            yield Event("text", {"text": text.removeprefix(self._text)})
        if activity["plan"] != self._activity["plan"]:
            yield Event("plan", {"plan": activity["plan"]})
        known = _count_unchanged(self._activity["steps"], activity["steps"])
        for number, step in enumerate(activity["steps"][known:], known):
            yield Event("step", {"number": number, **step})
        if activity["progress"] and activity["progress"] != self._activity["progress"]:
            yield Event("progress", activity["progress"])
        if activity["wait"] != self._activity["wait"]:
            yield Event("wait", activity["wait"] or {})
        self._text = text
        self._activity = activity


def _count_unchanged(told: list[RunStep], steps: list[RunStep]) -> int:
    """Counts the steps that were told, up to the first that has been refused since."""
    for number, (before, now) in enumerate(zip(told, steps, strict=False)):
        if before.get("refused") != now.get("refused"):
            return number
    return len(told)


class Following:
    def __init__(self, live: LiveRuns, threads: Threads) -> None:
        self._live = live
        self._threads = threads

    async def events(self, actor: Actor, run_id: str) -> AsyncGenerator[Event]:
        """Tells all of one of the actor's runs from its start. Closing it does not stop the run."""
        yield Event("run", {"id": run_id})
        told = _Told()
        clock = asyncio.get_running_loop().time
        last_sent = clock()
        with self._live.following(run_id) as has_news:
            while not self._live.are_streams_ended:
                has_news.clear()
                events, is_over = await self._news(actor, run_id, told)
                if not events and clock() - last_sent >= _SILENCE_SECONDS:
                    events = [HEARTBEAT]
                for event in events:
                    last_sent = clock()
                    yield event
                if is_over:
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(has_news.wait(), _POLL_SECONDS)

    async def _news(self, actor: Actor, run_id: str, told: _Told) -> tuple[list[Event], bool]:
        if report := self._live.reports.get(run_id):
            return list(told.news(report.text, report.activity())), False
        try:
            answer, instructions = await self._threads.answer(actor, run_id)
        except NotFound:  # It was asked again, or its conversation was deleted.
            return [Event("done", {"stopped": True})], True
        assert answer["run"]
        events = list(told.news(answer["text"], answer["run"]))
        if answer["status"] == STREAMING:
            return events, False
        return [*events, *_ending(answer, instructions)], True


def _ending(answer: MessageView, instructions: list[Any] | None) -> Iterator[Event]:
    run = answer["run"]
    assert run
    for edit in run["edits"]:
        yield Event("edit", edit)
    for action in run["actions"]:
        if action["kind"] == "create":
            yield Event("document", {"id": action["document_id"], "title": action["title"]})
        else:
            yield Event("action", action)
    for memory in answer["memories"]:
        yield Event("memory", memory)
    if instructions is not None:
        yield Event("instructions", {"instructions": instructions})
    for notice in answer["notices"]:
        yield Event("notice", notice)
    if answer["manifest"] and "read" in answer["manifest"]:
        read = answer["manifest"]["read"]
        yield Event("citations", {"citations": answer["citations"], "read": read})
    if answer["error"]:
        yield Event("error", answer["error"])
    else:
        yield Event("done", {"stopped": True} if answer["status"] == STOPPED else {})
