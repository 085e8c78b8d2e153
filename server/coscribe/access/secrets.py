"""Passwords, and the random secrets of sessions, tokens and links. None is stored as it is."""

import asyncio
import hashlib
from secrets import token_hex

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from coscribe.errors import WrongCall
from coscribe_document.tree import whole_characters

SHORTEST_PASSWORD = 8
_HASHER = PasswordHasher()


class WeakPassword(WrongCall):
    code = "weak_password"


def new_secret() -> str:
    """Hexadecimal, since one that starts with "-" would read as an option in a shell."""
    return token_hex(32)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


async def hash_password(password: str) -> str:
    if whole_characters(password) != password:
        raise WrongCall.untranslated("The password is not in this system's encoding.")
    if len(password) < SHORTEST_PASSWORD:
        raise WeakPassword(
            "password_too_short",
            "A password needs at least {least} characters.",
            least=SHORTEST_PASSWORD,
        )
    return await asyncio.to_thread(_HASHER.hash, password)


async def is_password(password: str, hashed: str) -> bool:
    """With no hash it is false, and takes as long."""
    try:
        if hashed:
            return await asyncio.to_thread(_HASHER.verify, hashed, password)
        await asyncio.to_thread(_HASHER.hash, password)
    except VerificationError:
        pass
    return False
