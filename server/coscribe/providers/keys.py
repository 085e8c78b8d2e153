"""A provider's key, encrypted with a secret that is not in the store, nor in its backups."""

import hashlib
import os
from base64 import urlsafe_b64encode
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING

from coscribe.providers.model import ModelFailed
from coscribe.settings import secret_key

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

SECRET_FILE = "secret.key"


class KeyUnreadable(ModelFailed):
    code = "key_unreadable"


def seal(key: str, url: str, folder: Path) -> str:
    return _cipher(url, folder).encrypt(key.encode()).decode() if key else ""


def unseal(sealed: str, url: str, folder: Path) -> str:
    from cryptography.fernet import InvalidToken

    try:
        return _cipher(url, folder).decrypt(sealed).decode()
    except InvalidToken:
        raise KeyUnreadable(
            "key_unreadable",
            "The model's key was stored under another secret. An administrator must enter it "
            "again.",
        ) from None


def _cipher(url: str, folder: Path) -> "Fernet":
    """The address is part of it, so a key cannot be read to be sent elsewhere."""
    from cryptography.fernet import Fernet

    secret = secret_key() or _own_secret(folder / SECRET_FILE)
    return Fernet(urlsafe_b64encode(hashlib.sha256(f"{secret} {url}".encode()).digest()))


def _own_secret(path: Path) -> str:
    if not (path.exists() and path.stat().st_size):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with path.open("a") as file:
            file.write(f"{token_hex(32)}\n")
            file.flush()
            os.fsync(file.fileno())
    return path.read_text().split()[0]  # Of two processes that made one at once, the first wins.
