"""Turning the outcomes of a path's requests into its measure."""

from collections.abc import Sequence
from statistics import median

from coscribe.assistant.checking.results import ChatPath, Fault, Measure, Miss
from coscribe.assistant.evaluation.cases import NOT_CHANGED, Case
from coscribe.assistant.evaluation.outcomes import Outcome

_FAILURES_TO_GIVE_UP = 5
_SHORTEST_TIMED_SECONDS = 1
"""With less writing than this to time, replies came whole, and their rate is not known."""


def is_clearly_failing(outcomes: Sequence[Outcome]) -> bool:
    failures = sum(outcome.fault is not None for outcome in outcomes)
    return failures >= _FAILURES_TO_GIVE_UP and 3 * failures > len(outcomes)


def measure_of(path: ChatPath, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Measure:
    messages = {case.id: case.message for case in cases}
    misses = [
        Miss(id=outcome.id, message=messages[outcome.id], fault=_fault(outcome), detail=detail)
        for outcome in outcomes
        if (detail := outcome.fault)
    ]
    seconds = [outcome.seconds for outcome in outcomes]
    return Measure(
        path=path,
        total=len(cases),
        asked=len(outcomes),
        misses=misses,
        median_seconds=round(median(seconds), 1) if seconds else None,
        tokens_per_second=_tokens_per_second(outcomes),
    )


def _fault(outcome: Outcome) -> Fault:
    if outcome.wrong_edit:
        return "unwanted_edit" if outcome.control else "wrong_edit"
    return "no_edit" if (outcome.fault or "").startswith(NOT_CHANGED) else "wrong_answer"


def _tokens_per_second(outcomes: Sequence[Outcome]) -> float | None:
    counted = [outcome for outcome in outcomes if not outcome.estimated]
    seconds = sum(outcome.writing_seconds for outcome in counted)
    if seconds < _SHORTEST_TIMED_SECONDS:
        return None
    return round(sum(outcome.output_tokens for outcome in counted) / seconds, 1)
