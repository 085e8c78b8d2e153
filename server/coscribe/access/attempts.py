"""A limit on guessing passwords."""

import time
from collections import OrderedDict
from collections.abc import Hashable

from coscribe.errors import Problem

MOST_ATTEMPTS = 10
WINDOW_SECONDS = 300


class TooManyAttempts(Problem):
    status, code = 429, "too_many_attempts"


class Attempts:
    def __init__(self) -> None:
        self._windows: OrderedDict[Hashable, tuple[float, int]] = OrderedDict()

    def count(self, key: Hashable) -> None:
        """Raise if `key` has used up its attempts."""
        moment = time.monotonic()
        while self._windows and next(iter(self._windows.values()))[0] < moment - WINDOW_SECONDS:
            self._windows.popitem(last=False)
        opened, made = self._windows.get(key, (moment, 0))
        if made >= MOST_ATTEMPTS:
            raise TooManyAttempts(f"Too many attempts. Wait {WINDOW_SECONDS // 60} minutes.")
        self._windows[key] = (opened, made + 1)

    def forget(self, key: Hashable) -> None:
        self._windows.pop(key, None)
