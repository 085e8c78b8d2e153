"""How a tool is declared: a function, its docstring, its arguments and its result."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, get_type_hints

from pydantic import BaseModel

Function = Callable[[Any, Any], Awaitable["Result"]]


class Effect(Enum):
    READS = auto()
    ADDS = auto()
    CHANGES = auto()


class Arguments(BaseModel, extra="forbid"):
    # An unknown argument may be a mistyped `propose`, and ignoring it would apply the change.
    pass


class OnDocument(Arguments):
    document_id: str


class Result(BaseModel):
    @abstractmethod
    def sources(self) -> set[str]:
        """Returns the ids of the documents and the projects of which it tells anything."""


class Done(Result):
    outcome: str

    def sources(self) -> set[str]:
        return set()


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    """It is the function's docstring, and what the model reads."""
    arguments: type[Arguments]
    result: type[Result]
    effect: Effect
    run: Function


def tool(effect: Effect) -> Callable[[Function], Tool]:
    """Makes a tool of a function that takes where it works, then its arguments as `given`."""

    def declare(run: Function) -> Tool:
        types = get_type_hints(run)
        description = " ".join((run.__doc__ or "").split())
        return Tool(run.__name__, description, types["given"], types["return"], effect, run)

    return declare
