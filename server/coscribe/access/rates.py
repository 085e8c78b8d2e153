"""How often one person may ask for something. Each node counts for itself."""

import time
from collections import OrderedDict


class Rate:
    """`most` at once, and as many again in every `seconds`."""

    def __init__(self, what: str, most: int, seconds: int) -> None:
        self.what = what
        self._seconds, self._cost = seconds, seconds / most
        self._rested_at: OrderedDict[str, float] = OrderedDict()
        """When each person will have their whole allowance again."""

    def take(self, person: str) -> float:
        """Count one and return 0, or else the seconds to wait."""
        moment = time.monotonic()
        while self._rested_at and next(iter(self._rested_at.values())) < moment:
            self._rested_at.popitem(last=False)
        rested_at = max(self._rested_at.get(person, moment), moment) + self._cost
        if (wait := rested_at - moment - self._seconds) > 0:
            return wait
        self._rested_at[person] = rested_at
        self._rested_at.move_to_end(person)
        return 0


class Rates:
    """Apart, so that a runaway script does not stop its owner's typing."""

    def __init__(self) -> None:
        self.requests = Rate("requests", 6000, 60)
        self.typing = Rate("requests to sync", 6000, 60)
        self.files = Rate("imports and exports", 1200, 60)
        self.whole_data = Rate("downloads of all your data", 20, 3600)
        self.chat = Rate("chat messages", 300, 300)
