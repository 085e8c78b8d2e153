"""How often one person may ask for something. Each node counts for itself."""

import time
from collections import OrderedDict

from coscribe_document.causes import Explanation, explain


class Rate:
    """`most` at once, and as many again in every `seconds`."""

    def __init__(self, what: Explanation, most: int, seconds: int) -> None:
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
        self.requests = Rate(explain("rate_requests", "requests"), 6000, 60)
        self.typing = Rate(explain("rate_sync", "requests to sync"), 6000, 60)
        self.files = Rate(explain("rate_files", "imports and exports"), 1200, 60)
        self.whole_data = Rate(explain("rate_whole_data", "downloads of all your data"), 20, 3600)
        self.sites = Rate(explain("rate_sites", "requests to published sites"), 1200, 60)
        self.registrations = Rate(explain("rate_registrations", "registrations"), 100, 3600)
        self.oauth = Rate(explain("rate_oauth", "requests for tokens"), 600, 60)
        self.chat = Rate(explain("rate_chat", "chat messages"), 300, 300)
