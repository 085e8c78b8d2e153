"""Starting, following and cancelling the check. There is one at a time, and it is the server's."""

import asyncio
from contextlib import suppress

from coscribe.access.accounts import Actor
from coscribe.assistant.checking import requests, results
from coscribe.assistant.checking.performing import RESULT, Checker, path_under_way
from coscribe.assistant.checking.results import Result
from coscribe.assistant.checking.views import CheckView, StandingView, result_view
from coscribe.assistant.small_models.capability import Capability
from coscribe.features.jobs.views import JobView, job_view
from coscribe.jobs import queries
from coscribe.jobs.kinds import JobKind
from coscribe.jobs.service import Jobs, NewJob
from coscribe.providers.keys import KeyUnreadable
from coscribe.providers.model import ModelAbsent
from coscribe.providers.models import Models
from coscribe.providers.usage import Meter
from coscribe.storage.store import Store

_KIND = "model_check"
_KEY = "model"


class Checks:
    """The methods that take no actor are for the command, whose user has the store itself."""

    def __init__(
        self, store: Store, models: Models, jobs: Jobs, checker: Checker, capability: Capability
    ) -> None:
        self._store = store
        self._models = models
        self._jobs = jobs
        self._capability = capability
        jobs.register(JobKind(_KIND, checker.perform))

    async def get(self, actor: Actor) -> CheckView:
        actor.require_administrator()
        job = await self.last_job()
        is_running = job is not None and job["status"] in queries.UNFINISHED
        steps = await self._store.read(queries.steps, job["id"]) if job and is_running else {}
        view = CheckView(
            requests=len(await asyncio.to_thread(requests.built_in)),
            standing=None,
            result=None,
            job=job,
            measuring=path_under_way(steps),
        )
        with suppress(ModelAbsent, KeyUnreadable):
            provider = await self._models.current()
            result = await self._store.read(results.get, provider.fingerprint())
            view["result"] = result_view(result) if result else None
        view["standing"] = await self.standing()
        return view

    async def standing(self) -> StandingView | None:
        """Tells anyone how the chat uses the model, or returns None while there is none."""
        try:
            provider = await self._models.current()
            standing = await self._capability.of(provider)
        except (ModelAbsent, KeyUnreadable):
            return None
        return StandingView(
            path="tools" if standing.has_tools else "guided",
            imposed=provider.tools is not None,
            passed=standing.has_passed,
            trusted=standing.is_trusted,
        )

    async def start(self, actor: Actor) -> CheckView:
        """Starts a check of the model in use, unless one is under way."""
        actor.require_administrator()
        await self.add((await self._models.current()).fingerprint())
        return await self.get(actor)

    async def cancel(self, actor: Actor) -> CheckView:
        """Stops the check under way, if any. The result of an earlier one stays."""
        actor.require_administrator()
        if job := await self.last_job():
            await self._jobs.cancel(job["id"])
        return await self.get(actor)

    async def add(self, fingerprint: str | None) -> str:
        """Returns the id of the check under way, or else of a new one.

        With no fingerprint, it checks the model of whichever process takes the job.
        """
        await Meter(self._store).admit()
        return await self._jobs.add(NewJob(kind=_KIND, key=_KEY, payload={"model": fingerprint}))

    async def last_job(self) -> JobView | None:
        job = await self._store.read(queries.with_key, _KIND, _KEY)
        return job_view(job) if job else None

    async def result_of(self, job_id: str) -> Result:
        """Waits for the check, which this process runs if no other does, or raises its error."""
        return Result.model_validate((await self._jobs.result(job_id))[RESULT])
