"""How a case or a job ended, and the figures over many of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from coscribe.assistant.conversations.views import MessageView, ModelCall
from coscribe.jobs import recorded_errors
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
        return cls(
            id=case_id,
            control=control,
            fault=fault,
            wrong_edit=wrong_edit,
            calls=len(calls),
            input_tokens=sum(call["input_tokens"] for call in calls),
            output_tokens=sum(call["output_tokens"] for call in calls),
            estimated=any(call["estimated"] for call in calls),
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


def _rate(outcomes: Sequence[Outcome]) -> str:
    """With Wilson's 95 % interval, which stays honest on few cases."""
    count, right = len(outcomes), sum(each.fault is None for each in outcomes)
    if not count:
        return "no case"
    z = 1.96
    centre = (right + z**2 / 2) / (count + z**2)
    spread = z * math.sqrt(right * (count - right) / count + z**2 / 4) / (count + z**2)
    low, high = max(centre - spread, 0), centre + spread
    return f"{right}/{count}, {right / count:.0%} (95% interval {low:.0%} to {high:.0%})"
