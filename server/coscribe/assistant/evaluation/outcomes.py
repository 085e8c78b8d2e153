"""How a case or a job ended, and the figures over many of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from coscribe.assistant.conversations.views import MessageView, ModelCall
from coscribe.jobs import recorded_errors
from coscribe.jobs.recorded_errors import RecordedError
from coscribe.providers.model import ModelAbsent, ModelUnreachable


@dataclass(frozen=True, slots=True)
class Outcome:
    id: str
    control: bool
    """The right outcome is no change."""
    fault: str | None
    wrong_edit: str | None
    """Whether a wrong edit was "applied", or only "proposed"."""
    calls: int
    input_tokens: int
    output_tokens: int
    estimated: bool
    seconds: float
    writing_seconds: float
    """The time from each call's first token to its end."""
    error: RecordedError | None
    """What ended the last run, if it failed."""

    @classmethod
    def of(
        cls,
        case_id: str,
        control: bool,
        fault: str | None,
        wrong_edit: str | None,
        answers: Sequence[MessageView],
    ) -> Self:
        """Adds up the calls and the tokens that the answers took."""
        calls = calls_of(answers)
        failure = answers[-1]["error"]
        return cls(
            id=case_id,
            control=control,
            fault=fault,
            wrong_edit=wrong_edit,
            calls=len(calls),
            input_tokens=sum(call["input_tokens"] for call in calls),
            output_tokens=sum(call["output_tokens"] for call in calls),
            estimated=any(call["estimated"] for call in calls),
            seconds=sum(answer["manifest"]["seconds"] for answer in answers if answer["manifest"]),
            writing_seconds=sum(map(_writing_seconds, calls)),
            error=dict(failure) if failure else None,
        )

    def line(self) -> str:
        wrong = f"; wrong edit {self.wrong_edit}" if self.wrong_edit else ""
        return f"FAIL {self.id}: {self.fault}{wrong}" if self.fault else f"ok   {self.id}"


def calls_of(answers: Sequence[MessageView]) -> list[ModelCall]:
    manifests = [answer["manifest"] for answer in answers]
    return [call for manifest in manifests if manifest for call in manifest["calls"]]


def error_of(answer: MessageView) -> str:
    """Returns why the run failed, or "". With no model to judge, it raises the run's error."""
    failure = answer["error"]
    if failure and failure["code"] in (ModelAbsent.code, ModelUnreachable.code):
        raise recorded_errors.revive(dict(failure))
    return failure["detail"] if failure else ""


def summary(outcomes: Sequence[Outcome]) -> list[str]:
    wrong = [each.wrong_edit for each in outcomes]
    tokens = [
        sum(each.input_tokens for each in outcomes),
        sum(each.output_tokens for each in outcomes),
    ]
    about = "about " if any(each.estimated for each in outcomes) else ""
    return [
        f"Successes: {_rate(outcomes)}",
        f"  where a change is wanted: {_rate([each for each in outcomes if not each.control])}",
        f"  where none is: {_rate([each for each in outcomes if each.control])}",
        f"Wrong edits: {wrong.count('applied')} applied, {wrong.count('proposed')} only proposed",
        f"Calls: {sum(each.calls for each in outcomes)}",
        f"Tokens: {about}{tokens[0]} in, {about}{tokens[1]} out",
    ]


def interval(right: int, count: int) -> tuple[float, float]:
    """Returns Wilson's 95 % interval for the share that is right. It stays honest on few cases."""
    if not count:
        return 0, 1
    z = 1.96
    centre = (right + z**2 / 2) / (count + z**2)
    spread = z * math.sqrt(right * (count - right) / count + z**2 / 4) / (count + z**2)
    return max(centre - spread, 0), min(centre + spread, 1)


def score(right: int, count: int) -> str:
    if not count:
        return "no case"
    low, high = interval(right, count)
    return f"{right}/{count}, {right / count:.0%} (95% interval {low:.0%} to {high:.0%})"


def _rate(outcomes: Sequence[Outcome]) -> str:
    return score(sum(each.fault is None for each in outcomes), len(outcomes))


def _writing_seconds(call: ModelCall) -> float:
    first_token = call["first_token_seconds"]
    return 0 if first_token is None else call.get("seconds", first_token) - first_token
