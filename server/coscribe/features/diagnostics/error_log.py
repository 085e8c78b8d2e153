"""Where the server's failures are written: standard error, and files that need no store.

Each level has its own file, so that a flood of refusals pushes no error out.
"""

import json
import logging
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Annotated

from typing_extensions import TypedDict

from coscribe import failures, metrics
from coscribe.api_types import one_of

FOLDER = "logs"
FILE_BYTES = 1_000_000
MOST_SHOWN = 200
_SHOWN_LEVELS = ("error", "warning")
_ROUTINE = "info"


class LoggedError(TypedDict):
    at: str
    level: Annotated[str, one_of(*_SHOWN_LEVELS)]
    request_id: str | None
    code: str | None
    message: str
    trace: str | None


def start(data: Path) -> None:
    """Sends all logging to the error log.

    From then on, no record is written as it came: `_message` leaves out what may quote people's
    text.
    """
    logging.raiseExceptions = False  # On a full disk, it would print the raw record.
    log = _ErrorLog()
    logging.basicConfig(handlers=[log], force=True)
    logging.captureWarnings(True)
    logging.getLogger("coscribe").setLevel(logging.INFO)
    try:
        log.keep_in(data)
    except OSError as error:
        failures.report("The error log cannot be kept in the data folder", error)


def latest(data: Path) -> list[LoggedError]:
    """Returns the latest errors and warnings, newest first."""
    entries = []
    for level in _SHOWN_LEVELS:
        lines: deque[bytes] = deque(maxlen=MOST_SHOWN)
        for name in (f"{level}.log.1", f"{level}.log"):
            with suppress(FileNotFoundError), (data / FOLDER / name).open("rb") as file:
                lines.extend(file)
        for line in lines:
            with suppress(ValueError):  # A full disk cut it short.
                entries.append(json.loads(line))
    return sorted(entries, key=lambda entry: entry["at"], reverse=True)


class _ErrorLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._terminal = logging.StreamHandler()
        self._files: dict[str, logging.Handler] = {}

    def keep_in(self, data: Path) -> None:
        for folder in (data, data / FOLDER):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for level in (*_SHOWN_LEVELS, _ROUTINE):
            path = data / FOLDER / f"{level}.log"
            self._files[level] = RotatingFileHandler(path, maxBytes=FILE_BYTES, backupCount=1)

    def emit(self, record: logging.LogRecord) -> None:
        entry = _entry(record)
        metrics.logged[entry["level"],] += 1
        head = f"{entry['at']} {entry['level'].upper()} [{entry['request_id'] or '-'}]"
        text = "\n".join(filter(None, (f"{head} {entry['message']}", entry["trace"])))
        self._terminal.handle(logging.makeLogRecord({"msg": text}))
        if file := self._files.get(entry["level"]):
            file.handle(logging.makeLogRecord({"msg": json.dumps(entry)}))


def _entry(record: logging.LogRecord) -> LoggedError:
    error = record.exc_info[1] if record.exc_info else None
    level = "warning" if record.levelno >= logging.WARNING else _ROUTINE
    return {
        "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": "error" if record.levelno >= logging.ERROR else level,
        "request_id": failures.request_id.get(),
        "code": getattr(record, "code", failures.code_of(error) if error else None),
        "message": _message(record),
        "trace": failures.trace_of(error) if error else None,
    }


def _message(record: logging.LogRecord) -> str:
    """Returns the text to log for a record.

    An exception is only named. So is a library, whose words may quote what it was given.
    """
    package = record.name.partition(".")[0]
    if package == "uvicorn":  # Its sentences are fixed, and their values come apart.
        return str(record.msg).strip()
    if package != "coscribe":
        return f"{record.name} complained in {record.funcName}, line {record.lineno}"
    values = tuple(
        failures.cause(argument) if isinstance(argument, BaseException) else argument
        for argument in record.args or ()
    )
    return str(record.msg) % values if values else str(record.msg)
