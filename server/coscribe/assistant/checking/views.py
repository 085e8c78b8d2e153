"""What an administrator is shown of a check."""

from datetime import datetime

from typing_extensions import TypedDict

from coscribe.assistant.checking.results import ChatPath, Measure, Miss, Result
from coscribe.assistant.evaluation.outcomes import interval
from coscribe.features.jobs.views import JobView


class MeasureView(TypedDict):
    """`low` and `high` bound the share of right answers, at 95 %."""

    path: ChatPath
    total: int
    asked: int
    right: int
    low: float
    high: float
    wrong_edits: int
    passed: bool
    median_seconds: float | None
    tokens_per_second: float | None
    misses: list[Miss]


class CheckResultView(TypedDict):
    model: str
    checked_at: datetime
    measures: list[MeasureView]


class StandingView(TypedDict):
    """`imposed` says that a setting decides the path. Unless it is `trusted`, edits wait."""

    path: ChatPath
    imposed: bool
    passed: bool
    trusted: bool


class StandingReply(TypedDict):
    standing: StandingView | None


class CheckView(TypedDict):
    """`standing` is null while there is no model. `job` is the last check, of any model."""

    requests: int
    standing: StandingView | None
    result: CheckResultView | None
    job: JobView | None
    measuring: ChatPath | None


def result_view(result: Result) -> CheckResultView:
    return CheckResultView(
        model=result.model,
        checked_at=result.checked_at,
        measures=[_measure_view(measure) for measure in result.measures],
    )


def _measure_view(measure: Measure) -> MeasureView:
    low, high = interval(measure.right, measure.asked)
    return MeasureView(
        path=measure.path,
        total=measure.total,
        asked=measure.asked,
        right=measure.right,
        low=round(low, 3),
        high=round(high, 3),
        wrong_edits=measure.wrong_edits,
        passed=measure.has_passed,
        median_seconds=measure.median_seconds,
        tokens_per_second=measure.tokens_per_second,
        misses=measure.misses,
    )
