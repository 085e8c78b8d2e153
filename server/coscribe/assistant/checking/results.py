"""What a check has found of a model, how it is stored, and which path it chooses."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from coscribe.storage import choices
from coscribe.storage.store import Session

ChatPath = Literal["tools", "guided"]
"""With tools the model chooses what to change. On the guided path, code leads it."""
Fault = Literal["wrong_edit", "unwanted_edit", "no_edit", "wrong_answer"]

PASSING_PERCENT = 90
MOST_WRONG_EDITS = 1


class Miss(BaseModel):
    """A request that the model got wrong. `detail` says what was found, in English."""

    id: str
    message: str
    fault: Fault
    detail: str


class Measure(BaseModel):
    """How the model did on one path. `asked` is under `total` if the path was given up."""

    path: ChatPath
    total: int
    asked: int
    misses: list[Miss]
    median_seconds: float | None
    tokens_per_second: float | None

    @property
    def right(self) -> int:
        return self.asked - len(self.misses)

    @property
    def wrong_edits(self) -> int:
        return sum(miss.fault in ("wrong_edit", "unwanted_edit") for miss in self.misses)

    @property
    def is_complete(self) -> bool:
        return self.asked == self.total

    @property
    def has_passed(self) -> bool:
        is_mostly_right = 100 * self.right >= PASSING_PERCENT * self.total
        return self.is_complete and is_mostly_right and self.wrong_edits <= MOST_WRONG_EDITS


class Result(BaseModel):
    model: str
    checked_at: datetime
    measures: list[Measure]

    def on(self, path: ChatPath) -> Measure | None:
        return next((measure for measure in self.measures if measure.path == path), None)

    def has_passed_on(self, path: ChatPath) -> bool:
        measure = self.on(path)
        return measure is not None and measure.has_passed

    def better_path(self) -> ChatPath | None:
        """Returns None if one path was measured alone, unless the model passed with tools."""
        if self.has_passed_on("tools"):
            return "tools"
        tools = self.on("tools")
        guided = self.on("guided")
        if tools is None or guided is None:
            return None
        return "tools" if tools.is_complete and tools.right >= guided.right else "guided"


def get(session: Session, fingerprint: str) -> Result | None:
    """Returns the result of that model's last check, if it has had one."""
    stored = choices.get(session, f"check {fingerprint}")
    return Result.model_validate(stored) if stored else None


def save(session: Session, fingerprint: str, result: Result) -> None:
    choices.save(session, f"check {fingerprint}", result.model_dump(mode="json"))
