"""Fetching the embedded model's file from Hugging Face, when an administrator asks."""

import errno
import logging
import threading
from pathlib import Path
from typing import Any

from coscribe.providers.last_call import Failure
from coscribe_document.causes import explain

REPOSITORY = "mistralai/Ministral-3-3B-Instruct-2512-GGUF"
FILE_NAME = "Ministral-3-3B-Instruct-2512-Q4_K_M.gguf"
SIZE = 2_147_023_008

logger = logging.getLogger(__name__)


class Download:
    """The file appears in `folder` only once it is whole."""

    def __init__(self, folder: Path) -> None:
        self.size = SIZE
        self.received = 0
        self.failure: Failure | None = None
        self._folder = folder
        # A daemon, so that stopping the server never waits for gigabytes.
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def _run(self) -> None:
        try:
            self._fetch()
        except Exception as error:
            self.failure = _failure(error, self._folder)
            logger.error(
                "The model was not downloaded. %s (%s)",
                self.failure.explanation.text,
                type(error).__name__,
            )

    def _fetch(self) -> None:
        from huggingface_hub import hf_hub_download
        from tqdm import tqdm

        download = self

        class Progress(tqdm):  # type: ignore[type-arg]
            def __init__(self, total: int | None = None, initial: int = 0, **_: Any) -> None:
                super().__init__(disable=True)
                download.size, download.received = total or SIZE, initial

            def update(self, n: float | None = 1) -> None:
                download.received += int(n or 0)

        self._folder.mkdir(exist_ok=True)
        hf_hub_download(REPOSITORY, FILE_NAME, local_dir=self._folder, tqdm_class=Progress)


def _failure(error: BaseException, folder: Path) -> Failure:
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
