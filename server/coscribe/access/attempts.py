"""A limit on tries, such as guesses of a password."""

import time
from collections import OrderedDict
from collections.abc import Hashable

from coscribe.errors import Problem

WINDOW_SECONDS = 300


class TooManyAttempts(Problem):
    status, code = 429, "too_many_attempts"


class Attempts:
    def __init__(self, most: int) -> None:
        self._most = most
        self._windows: OrderedDict[Hashable, tuple[float, int]] = OrderedDict()

    def count(self, key: Hashable) -> None:
        """Raise if `key` has used up its attempts."""
        moment = time.monotonic()
        while self._windows and next(iter(self._windows.values()))[0] < moment - WINDOW_SECONDS:
            self._windows.popitem(last=False)
        opened, made = self._windows.get(key, (moment, 0))
        if made >= self._most:
            raise TooManyAttempts(
                "too_many_attempts",
                "Too many attempts. Wait {minutes} minutes.",
                minutes=WINDOW_SECONDS // 60,
            )
        self._windows[key] = (opened, made + 1)

    def give_back(self, key: Hashable) -> None:
        """The last attempt was right, and does not count."""
        if window := self._windows.get(key):
            self._windows[key] = (window[0], window[1] - 1)

    def forget(self, key: Hashable) -> None:
        self._windows.pop(key, None)
