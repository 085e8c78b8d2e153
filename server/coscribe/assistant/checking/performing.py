"""One attempt at a check. Each request is a stored step, so the next attempt asks only the rest."""

import asyncio
from dataclasses import asdict, dataclass
from typing import Any

from coscribe.assistant.checking import requests, results
from coscribe.assistant.checking.candidate import Candidate
from coscribe.assistant.checking.results import ChatPath, Measure, Result
from coscribe.assistant.checking.scoring import is_clearly_failing, measure_of
from coscribe.assistant.evaluation.cases import Case, run_case
from coscribe.assistant.evaluation.outcomes import Outcome
from coscribe.assistant.evaluation.rehearsal import Rehearsal, Rehearsals
from coscribe.errors import Conflict, Unavailable
from coscribe.jobs import recorded_errors
from coscribe.jobs.kinds import RunningJob
from coscribe.jobs.queries import Steps
from coscribe.providers.models import Models
from coscribe.providers.urgency import is_background
from coscribe.providers.usage import BudgetSpent
from coscribe.storage.store import Session, StorageFailed, Store
from coscribe.storage.tables import now
from coscribe_document.readers import Imported

RESULT = "result"
"""The name of the last step, which holds the result."""
_MODEL = "model"
_NOT_THE_MODELS_FAULT = (BudgetSpent.code, StorageFailed.code, Unavailable.code, "internal")


@dataclass(frozen=True, slots=True)
class Checker:
    store: Store
    models: Models
    rehearsals: Rehearsals

    async def perform(self, job: RunningJob) -> None:
        """Stores the result, or else raises what stopped the check and stores none."""
        is_background.set(True)
        provider = await self.models.current()
        await job.step(
            _MODEL, _kept, {"fingerprint": job.payload["model"] or provider.fingerprint()}
        )
        cases = await asyncio.to_thread(requests.built_in)
        attempt = _Attempt(self, job, cases, await asyncio.to_thread(requests.documents_of, cases))
        await attempt.require_same_model()
        measures = await attempt.measures(provider.tools)
        result = Result(model=provider.model.status().model, checked_at=now(), measures=measures)

        def save(session: Session) -> dict[str, Any]:
            results.save(session, job.steps[_MODEL]["fingerprint"], result)
            return result.model_dump(mode="json")

        await job.step(RESULT, save)


def path_under_way(steps: Steps) -> ChatPath | None:
    """Returns the path that a check with these steps is measuring, if it has begun one."""
    if "guided" in steps:
        return "guided"
    return "tools" if "tools" in steps else None


@dataclass(frozen=True, slots=True)
class _Attempt:
    checker: Checker
    job: RunningJob
    cases: list[Case]
    documents: dict[str, Imported]

    async def measures(self, has_tools: bool | None) -> list[Measure]:
        """Measures the path that the settings impose. Without one, tools are tried first."""
        if has_tools is False:
            return [await self._measure("guided", may_give_up=False)]
        tools = await self._measure("tools", may_give_up=has_tools is None)
        if tools.has_passed or (has_tools and tools.is_complete):
            return [tools]
        return [tools, await self._measure("guided", may_give_up=False)]

    async def require_same_model(self) -> None:
        provider = await self.checker.models.current()
        if provider.fingerprint() != self.job.steps[_MODEL]["fingerprint"]:
            raise Conflict(
                "check_other_model",
                "The server's model is not the one that this check was started for.",
            )

    async def _measure(self, path: ChatPath, may_give_up: bool) -> Measure:
        job = self.job
        outcomes: list[Outcome] = []
        model = Candidate(self.checker.models, self.checker.store, path)
        job.set_progress(0, len(self.cases))
        await job.step(path, _kept, {})
        async with self.checker.rehearsals.open(model) as rehearsal:
            for case in self.cases:
                name = f"{path} {case.id}"
                if name not in job.steps:
                    outcome = await self._ask(rehearsal, model, case)
                    job.set_progress(len(outcomes) + 1, len(self.cases))
                    await job.step(name, _kept, asdict(outcome) if outcome else {})
                if not job.steps[name]:
                    break
                outcomes.append(Outcome(**job.steps[name]))
                job.set_progress(len(outcomes), len(self.cases))
                if may_give_up and is_clearly_failing(outcomes):
                    break
        return measure_of(path, self.cases, outcomes)

    async def _ask(self, rehearsal: Rehearsal, model: Candidate, case: Case) -> Outcome | None:
        """Returns None if the model's server refuses tools."""
        outcome = await run_case(rehearsal, model, case, self.documents)
        await self.require_same_model()
        model.require_no_outage()
        if outcome.error and outcome.error["code"] in _NOT_THE_MODELS_FAULT:
            raise recorded_errors.revive(outcome.error)
        return None if model.was_refused_tools else outcome


def _kept(_: Session, value: dict[str, Any]) -> dict[str, Any]:
    return value
