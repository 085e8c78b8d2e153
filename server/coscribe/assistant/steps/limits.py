"""How much one run may do, and how that is told to its model."""

from typing import NamedTuple

from coscribe.errors import Problem

MOST_STEPS = 30
"""Each is one call to the model, which may call many tools."""
MOST_TOKENS = 2_000_000
"""Those that are read and those that are written, over all of a run's calls."""
LAST_CALL = (
    "You have reached a limit. Call no more tools: tell the person what is done, and what is left."
)


class LimitReached(Problem):
    code = "run_limit"


class Allowance(NamedTuple):
    """What a run has left. `money` is None if its model has no price, or no limit is set."""

    tokens: int
    money: float | None
    currency: str

    def covers(self, tokens: int, money: float) -> bool:
        return tokens <= self.tokens and (self.money is None or money <= self.money)

    def told(self, steps: int) -> str:
        money = "" if self.money is None else f", {max(self.money, 0):.2f} {self.currency}"
        return f"Left for this request: {steps} steps, {max(self.tokens, 0)} tokens{money}."
