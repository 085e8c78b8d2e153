"""Suggesting people and groups from the first letters of a name or an address."""

import asyncio
import re
import unicodedata

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.share_views import PersonStanding
from coscribe.features.sharing import queries
from coscribe.features.sharing.queries import KnownGroup, KnownPerson
from coscribe.settings import AccessSettings
from coscribe.storage.store import Store

_MOST_PEOPLE = 8
_MOST_GROUPS = 4
_WORD = re.compile(r"[^\W_]+")


class SuggestedGroup(TypedDict):
    """`members` counts them."""

    id: str
    name: str
    members: int


class Recipients(TypedDict):
    people: list[PersonStanding]
    groups: list[SuggestedGroup]


class Directory:
    """Where someone chose every account, each may find the others, and every group.

    Where anyone may sign up, a person finds only their groups and those whom they work with.
    """

    def __init__(self, store: Store, settings: AccessSettings) -> None:
        self._store = store
        self._is_open = settings.sign_up == "open"

    async def suggest(self, actor: Actor, typed: str) -> Recipients:
        """Lists those in whom each word typed starts a word, whatever its case and accents."""
        asked = _words(typed)
        if not asked:
            return Recipients(people=[], groups=[])
        people = await self._store.read(queries.known_people, actor.id, self._is_open)
        groups = await self._store.read(queries.known_groups, actor.id, self._is_open)
        return await asyncio.to_thread(_closest, asked, people, groups)


def _closest(asked: list[str], people: list[KnownPerson], groups: list[KnownGroup]) -> Recipients:
    """Names come before addresses, and disabled people last."""
    people = [person for person in people if _holds(f"{person.name} {person.email}", asked)]
    people.sort(key=lambda person: (person.disabled, _distance(person.name, asked), person.email))
    groups = [group for group in groups if _holds(group.name, asked)]
    groups.sort(key=lambda group: _distance(group.name, asked))
    return Recipients(
        people=[
            PersonStanding(email=person.email, name=person.name, disabled=person.disabled)
            for person in people[:_MOST_PEOPLE]
        ],
        groups=[
            SuggestedGroup(id=group.id, name=group.name, members=group.members)
            for group in groups[:_MOST_GROUPS]
        ],
    )


def _distance(name: str, asked: list[str]) -> tuple[bool, bool, list[str]]:
    words = _words(name)
    return not " ".join(words).startswith(" ".join(asked)), not _holds(name, asked), words


def _holds(text: str, asked: list[str]) -> bool:
    words = _words(text)
    return all(any(word.startswith(part) for word in words) for part in asked)


def _words(text: str) -> list[str]:
    if not text.isascii():
        letters = unicodedata.normalize("NFD", text.lower().replace("œ", "oe"))
        text = "".join(letter for letter in letters if unicodedata.category(letter)[0] != "M")
    return _WORD.findall(text.lower())
