"""Fetching an embedded model's file from Hugging Face, when an administrator asks."""

import errno
import hashlib
import logging
import re
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from coscribe.providers.catalogue import Entry
from coscribe.providers.last_call import Failure
from coscribe_document.causes import explain

_SHA_256 = re.compile("[0-9a-f]{64}")
_SPARE_BYTES = 500_000_000
"""A download leaves this much of the disk to the store, which cannot save without it."""

logger = logging.getLogger(__name__)


class _Stopped(Exception):
    pass


class _Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Download:
    """The file appears in `folder` only once it is whole and has the SHA-256 that the hub states.

    What has come is kept beside it, and the next download goes on from there. `hf_hub_download`
    would do neither: it starts afresh at each call, and over HTTP it checks only the size.
    """

    def __init__(self, entry: Entry, folder: Path) -> None:
        self.size = entry.size
        self.received = partial_bytes(entry, folder)
        self.failure: Failure | None = None
        self._entry = entry
        self._folder = folder
        self._is_stopping = False
        # A daemon, so that stopping the server never waits for gigabytes.
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Ends the download at its next piece, and keeps what has come."""
        self._is_stopping = True

    def _run(self) -> None:
        try:
            self._folder.mkdir(exist_ok=True)
            # One that was told to stop may still be writing, and nodes may share the folder.
            with FileLock(self._folder / f".{self._entry.file_name}.lock"):
                if not (self._is_stopping or (self._folder / self._entry.file_name).exists()):
                    self._fetch()
        except Exception as error:
            if self._is_stopping:
                return
            self.failure = _failure(error, self._folder)
            logger.error(
                "The model was not downloaded. %s (%s)",
                self.failure.explanation.text,
                type(error).__name__,
            )

    def _fetch(self) -> None:
        from huggingface_hub import get_hf_file_metadata, hf_hub_url

        url = hf_hub_url(self._entry.repository, self._entry.file_name)
        stated = get_hf_file_metadata(url)
        if not (stated.size and stated.etag and _SHA_256.fullmatch(stated.etag)):
            said = explain(
                "download_no_checksum",
                "Hugging Face gave no checksum for the file, so it was not downloaded.",
            )
            raise _Failed(Failure("refused", said))
        partial = self._folder / f"{self._entry.file_name}.{stated.etag[:16]}.partial"
        for earlier in _partials(self._entry, self._folder):
            if earlier != partial or earlier.stat().st_size > stated.size:
                earlier.unlink()
        self.size = stated.size
        self.received = partial_bytes(self._entry, self._folder)
        _require_room(self._folder, self.size - self.received)
        self._append(url, partial)
        _verify(partial, stated.etag)
        partial.replace(self._folder / self._entry.file_name)

    def _append(self, url: str, partial: Path) -> None:
        from huggingface_hub.file_download import http_get
        from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]
        from tqdm import tqdm

        download = self

        class Progress(tqdm):  # type: ignore[type-arg]
            def __init__(self, initial: int = 0, **_: Any) -> None:
                super().__init__(disable=True)
                download.received = initial

            def update(self, n: float | None = 1) -> None:
                if download._is_stopping:
                    raise _Stopped
                download.received += int(n or 0)

        with partial.open("ab") as file:
            http_get(
                url,
                file,
                resume_size=file.tell(),
                headers=build_hf_headers(),
                expected_size=self.size,
                tqdm_class=Progress,
            )


def partial_bytes(entry: Entry, folder: Path) -> int:
    """Returns how much an unfinished download has left on disk."""
    with suppress(FileNotFoundError):  # It has just finished.
        return sum(partial.stat().st_size for partial in _partials(entry, folder))
    return 0


def remove(entry: Entry, folder: Path) -> None:
    """Deletes the model's file, and whatever an unfinished download has left."""
    for file in (folder / entry.file_name, *_partials(entry, folder)):
        file.unlink(missing_ok=True)


def _partials(entry: Entry, folder: Path) -> list[Path]:
    return list(folder.glob(f"{entry.file_name}.*.partial"))


def _require_room(folder: Path, missing_bytes: int) -> None:
    needed = missing_bytes + _SPARE_BYTES
    free = shutil.disk_usage(folder).free
    if missing_bytes and free < needed:
        said = explain(
            "download_no_room",
            "The download needs {needed} GB free in {folder}, which has {free} GB.",
            needed=round(needed / 1e9, 1),
            folder=folder,
            free=round(free / 1e9, 1),
        )
        raise _Failed(Failure("disk", said))


def _verify(partial: Path, sha_256: str) -> None:
    with partial.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if found != sha_256:
        partial.unlink()
        said = explain(
            "download_corrupt",
            "The file arrived damaged: its checksum is not the one that Hugging Face states. "
            "It was deleted, so download it again.",
        )
        raise _Failed(Failure("corrupt", said))


def _failure(error: BaseException, folder: Path) -> Failure:
    if isinstance(error, _Failed):
        return error.failure
    link: BaseException | None = error
    while link:
        if status := getattr(getattr(link, "response", None), "status_code", None):
            return Failure(
                "refused",
                explain(
                    "download_refused",
                    "Hugging Face refused the download (HTTP {status}).",
                    status=status,
                ),
            )
        if isinstance(link, OSError) and (link.filename or link.errno == errno.ENOSPC):
            return Failure(
                "disk",
                explain(
                    "download_not_written",
                    "The file cannot be written in {folder}: {reason}.",
                    folder=folder,
                    reason=link.strerror,
                ),
            )
        link = link.__cause__
    return Failure(
        "unreachable",
        explain("download_unreachable", "Hugging Face cannot be reached, or the connection broke."),
    )
