"""The frames of a socket: y-websocket's types, and ours. docs/api.md describes them."""

import json
import math
from functools import lru_cache
from typing import Any

SYNC, AWARENESS, AUTH, QUERY_AWARENESS = 0, 1, 2, 3
CONTROL, NUMBERED_UPDATE, OWN_EDIT, EDIT_REPORT = 100, 101, 102, 103
GUARDED_UPDATE, LOGGED_UPDATE, RECOVERED_TEXT = 104, 105, 106
STEP_1, STEP_2, UPDATE = 0, 1, 2
DENIED = 0
_UPDATE = bytes((SYNC, UPDATE))
_LOGGED_UPDATE = bytes((LOGGED_UPDATE,))

CLOSE_RESTART, CLOSE_TRY_LATER = 1012, 1013
CLOSE_REFUSED, CLOSE_SIGNED_OUT, CLOSE_NO_ACCESS = 4400, 4401, 4403
CLOSE_OTHER_EPOCH, CLOSE_OTHER_SCHEMA = 4409, 4426


class Refused(Exception):
    """The socket is closed, with this code and reason."""

    def __init__(self, reason: str, code: int = CLOSE_REFUSED) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason.encode()[:120].decode(errors="ignore")  # All that a frame can hold.
        self.closing = (code, self.reason)


class Reader:
    """Reads lib0's encoding, and raises Refused past the end."""

    __slots__ = ("_data", "_position")

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0

    @property
    def at_end(self) -> bool:
        return self._position >= len(self._data)

    @property
    def position(self) -> int:
        return self._position

    def byte(self) -> int:
        self._position += 1
        try:
            return self._data[self._position - 1]
        except IndexError:
            raise Refused("The message is cut short.") from None

    def number(self) -> int:
        data, at = self._data, self._position
        try:
            value = data[at]
            if value > 0x7F:
                value, shift = value & 0x7F, 7
                while (byte := data[at := at + 1]) > 0x7F:
                    value |= (byte & 0x7F) << shift
                    if (shift := shift + 7) > 63:
                        raise Refused("A number is too long.")
                value |= byte << shift
        except IndexError:
            raise Refused("The message is cut short.") from None
        self._position = at + 1
        return value

    def take(self, count: int) -> bytes:
        self._position += count
        if self._position > len(self._data):
            raise Refused("The message is cut short.")
        return self._data[self._position - count : self._position]

    def block(self) -> bytes:
        count = self.number()
        taken = self._data[self._position : self._position + count]
        if len(taken) < count:
            raise Refused("The message is cut short.")
        self._position += count
        return taken

    def string(self) -> str:
        try:
            return self.block().decode()
        except UnicodeDecodeError:
            raise Refused("A string is not UTF-8.") from None


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=_finite, parse_float=_finite)
    except (ValueError, RecursionError):
        raise Refused("A value is not JSON.") from None


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(number)
    return value


def encode(*parts: int | bytes | str) -> bytes:
    """Numbers as they are; bytes and strings after their length."""
    out = []
    for part in parts:
        if isinstance(part, int):
            out.append(varint(part))
        else:
            data = part.encode() if isinstance(part, str) else part
            out += (varint(len(data)), data)
    return b"".join(out)


@lru_cache(maxsize=8192)
def varint(number: int) -> bytes:
    """The same clients and lengths come again and again."""
    return (
        bytes((number & 0x7F | 0x80,)) + varint(number >> 7) if number > 0x7F else bytes((number,))
    )


def update(data: bytes) -> bytes:
    return _UPDATE + varint(len(data)) + data


def logged_update(seq: int, data: bytes) -> bytes:
    return _LOGGED_UPDATE + varint(seq) + varint(len(data)) + data


def control(kind: str, **fields: object) -> bytes:
    return encode(CONTROL, json.dumps({"type": kind, **fields}))


def saved(number: int, seq: int | None) -> bytes:
    """The same as `control("saved", …)`, but quicker, since one answers each keystroke."""
    if seq is None:
        text = b'{"type": "saved", "n": %d}' % number
    else:
        text = b'{"type": "saved", "n": %d, "seq": %d}' % (number, seq)
    return b"%c%c%b" % (CONTROL, len(text), text)


def is_control(frame: bytes, kind: str) -> bool:
    """For a frame that `control` made."""
    return frame[0] == CONTROL and json.dumps({"type": kind})[:-1].encode() in frame
