"""What models cost, and the monthly budget."""

import logging
from datetime import date
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from coscribe import metrics
from coscribe.errors import Problem
from coscribe.storage import choices, usage
from coscribe.storage.store import Store
from coscribe.storage.tables import Usage, now

BUDGET = "budget"
WARNING_SHARE = 0.8

Money = Annotated[float, Field(ge=0, le=1e9)]

logger = logging.getLogger(__name__)


class BudgetSpent(Problem):
    status, code = 402, "budget_spent"


class Price(BaseModel, extra="forbid"):
    """Of a million tokens."""

    input: Money = 0
    output: Money = 0


class Budget(BaseModel, extra="forbid"):
    monthly: Money | None = None
    per_run: Money | None = 2
    """The most that one request to the chat may cost."""
    currency: str = Field(default="EUR", pattern="^[A-Z]{3}$")
    prices: dict[str, Price] = Field(default={}, max_length=100)


class Spending(NamedTuple):
    budget: Budget
    spent: float
    """Since the first of the month, in UTC."""

    @property
    def share(self) -> float:
        monthly = self.budget.monthly
        return 0 if monthly is None else self.spent / monthly if monthly else 1


async def spending(store: Store) -> Spending:
    budget = Budget.model_validate(await store.read(choices.get, BUDGET))
    return Spending(budget, await store.read(usage.cost_since, _today().replace(day=1)))


class Meter:
    """It counts the calls made for one person, or for the server itself."""

    def __init__(self, store: Store, account_id: str = "") -> None:
        self._store = store
        self._account_id = account_id

    async def admit(self) -> None:
        if (await spending(self._store)).share >= 1:
            raise BudgetSpent(
                "budget_spent",
                "This month's budget for the model is spent. You can still write and export.",
            )

    async def record(
        self, model: str, input_tokens: int, output_tokens: int, estimated: bool = False
    ) -> None:
        """Counts one call. Its tokens are `estimated` if the server did not count them."""
        before = await spending(self._store)
        price = before.budget.prices.get(model, Price())
        used = Usage(
            day=_today(),
            account_id=self._account_id,
            model=model,
            calls=1,
            estimated=estimated,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cost=(input_tokens * price.input + output_tokens * price.output) / 1e6,
        )
        metrics.model_calls[model,] += 1
        metrics.model_tokens[model, "input"] += input_tokens
        metrics.model_tokens[model, "output"] += output_tokens
        metrics.model_cost[model,] += used.cost
        await self._store.write(usage.add, used)
        share = before._replace(spent=before.spent + used.cost).share
        if any(before.share < each <= share for each in (WARNING_SHARE, 1)):
            logger.warning("%d %% of this month's budget for the model is spent.", 100 * share)


def _today() -> date:
    return now().date()
