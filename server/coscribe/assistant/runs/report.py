"""What a run has said and done so far, as its person sees it while it goes on."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from coscribe.assistant.context.sources import Sources
from coscribe.assistant.runs.views import Activity, PlanItem, Progress, RunStep
from coscribe.providers.model import Wait
from coscribe.storage.tables import Citation
from coscribe_prompts.replies import Delimited

_STEPS_KEPT = 200


class Report:
    def __init__(self, run_id: str, sources: Sources, on_change: Callable[[], None]) -> None:
        self.run_id = run_id
        self.said = ""
        self.notices: dict[str, int] = {}
        self.plan: list[PlanItem] = []
        self.steps: list[RunStep] = []
        self.manifest: Callable[[], dict[str, Any]] | None = None
        """It is None for a run that uses no model."""
        self.changes = 0
        """It goes up with each change, so that the report is stored only when it has some."""
        self._progress: Progress | None = None
        self._wait: Wait | None = None
        self._sources = sources
        self._on_change = on_change

    @property
    def text(self) -> str:
        return self.said.strip()

    def say(self, text: str) -> None:
        self.said += text
        self._changed()

    def end_paragraph(self) -> None:
        self.said = f"{self.text}\n\n"

    def say_remarks(self, reply: Delimited) -> None:
        """Shows what a model wrote around the text that it was asked for."""
        if reply.remarks:
            self.say(f"{reply.remarks}\n\n")

    def notice(self, code: str, count: int) -> None:
        self.notices[code] = self.notices.get(code, 0) + count

    def set_plan(self, plan: list[PlanItem]) -> None:
        self.plan = plan
        self._changed()

    def set_progress(self, done: int, total: int) -> None:
        self._progress = Progress(done=done, total=total)
        self._changed()

    def set_wait(self, wait: Wait | None) -> None:
        if wait != self._wait:
            self._wait = wait
            self._changed()

    def add_step(self, step: RunStep) -> None:
        self.steps = [*self.steps, step][:_STEPS_KEPT]
        self._progress = None
        self._changed()

    def refuse_step(self, number: int) -> None:
        self.steps = [
            {**step, "refused": True} if place == number else step
            for place, step in enumerate(self.steps)
        ]
        self._changed()

    def activity(self) -> Activity:
        return Activity(plan=self.plan, steps=self.steps, progress=self._progress, wait=self._wait)

    def values(self) -> dict[str, Any]:
        """Returns the columns of the answer's row. Titles are read again when it is shown."""
        manifest = self.manifest() if self.manifest else None
        if manifest and self._sources.has_any:
            manifest["read"] = self._sources.coverage()
        steps = [{**step, "title": None} for step in self.steps]
        return {
            "text": self.text,
            "notices": [{"code": code, "count": count} for code, count in self.notices.items()],
            "manifest": manifest,
            "activity": {**self.activity(), "steps": steps},
        }

    async def citations(self) -> list[Citation]:
        if not self._sources.shown:
            return []
        cited = await asyncio.to_thread(self._sources.citations().in_answer, self.text)
        return [
            Citation(
                message_id=self.run_id,
                number=number,
                document_id=None if excerpt.is_attached else excerpt.id,
                attachment_id=excerpt.id if excerpt.is_attached else None,
                heading=heading,
                quote=quote,
            )
            for number, excerpt, heading, quote in cited
        ]

    def _changed(self) -> None:
        self.changes += 1
        self._on_change()


class LiveRuns:
    """The reports of the runs that this process is doing, and the requests that follow them."""

    def __init__(self) -> None:
        self.reports: dict[str, Report] = {}
        self.are_streams_ended = False
        self._followers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    @contextmanager
    def following(self, run_id: str) -> Iterator[asyncio.Event]:
        """Yields an event that is set whenever this process has news of the run."""
        has_news = asyncio.Event()
        self._followers[run_id].add(has_news)
        try:
            yield has_news
        finally:
            self._followers[run_id].remove(has_news)
            if not self._followers[run_id]:
                del self._followers[run_id]

    def wake(self, run_id: str) -> None:
        for has_news in self._followers.get(run_id, ()):
            has_news.set()

    def end_streams(self) -> None:
        """Ends every stream short, since a server that stops would wait for them."""
        self.are_streams_ended = True
        for run_id in self._followers:
            self.wake(run_id)

    def remove(self, run_id: str) -> None:
        self.reports.pop(run_id, None)
        self.wake(run_id)
