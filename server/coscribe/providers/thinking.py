"""Keeps out of an answer the thinking that some servers leave in a model's text.

It comes first, and ends with `</think>`. Some chat templates write `<think>` themselves, at the
end of the prompt, and nothing in the reply then tells thinking from an answer until it ends.
"""

import asyncio
import re
from collections.abc import Callable
from enum import Enum, auto

OPENING = "<think>"
CLOSING = "</think>"
_CLOSING_UNLESS_CODE = re.compile(f"(?<!`){CLOSING}")
_CLOSING_UNLESS_SPOKEN_OF = re.compile(f"(?<![`'\"“‘«( \u00a0\u202f]){CLOSING}")
_OPENING_A_LINE = re.compile(f"^ *{OPENING}", re.MULTILINE)
_THINKING_FAMILIES = re.compile("qwen|qwq|deepseek|glm|minimax|nemotron|think|reason", re.I)
_PAUSE_SECONDS = 1


class Habit(Enum):
    """What is known of how a model writes its thinking."""

    UNKNOWN = auto()
    SUSPECTED = auto()
    """Nothing has been seen yet, but others of its family write the closing tag alone."""
    NO_TAG = auto()
    BOTH_TAGS = auto()
    CLOSING_ALONE = auto()


class Habits:
    """The habits of one server's models, as their replies have shown them."""

    def __init__(self, parses_thinking: bool = False) -> None:
        self._parses_thinking = parses_thinking
        self._seen: dict[str, Habit] = {}

    def of(self, name: str) -> Habit:
        if name in self._seen:
            return self._seen[name]
        if self._parses_thinking:
            return Habit.NO_TAG
        return Habit.SUSPECTED if _THINKING_FAMILIES.search(name) else Habit.UNKNOWN

    def note(self, name: str, habit: Habit) -> None:
        self._seen[name] = habit


class Answer:
    """The text of one reply, which it passes to `on_text` once it is known not to be thinking.

    Text is held to the end of the reply while the model may be one that writes the closing tag
    alone. If nothing suggests so, it is held only until the model pauses.
    """

    def __init__(self, habit: Habit, prompt: str, on_text: Callable[[str], None]) -> None:
        self.habit = habit
        self._on_text = on_text
        self._pieces: list[str] = []
        self._told = 0
        self._start = ""
        self._tail = ""
        self._pause: asyncio.TimerHandle | None = None
        self._has_thought = False
        # A document may be about these tags, and its words must not be taken for thinking.
        is_known_to_think = habit in (Habit.BOTH_TAGS, Habit.CLOSING_ALONE)
        self._seeks_closing = is_known_to_think or not _OPENING_A_LINE.search(prompt)
        self._accepts_closing_alone = habit is Habit.CLOSING_ALONE or CLOSING not in prompt
        self._holds = (
            self._seeks_closing
            and self._accepts_closing_alone
            and habit not in (Habit.NO_TAG, Habit.BOTH_TAGS)
        )
        self._shows_habit = CLOSING not in prompt

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def add(self, piece: str) -> None:
        self.stop_waiting()
        if self._seeks_closing:
            piece = self._after_thinking(piece)
        if self._has_thought and not self._pieces:
            piece = piece.lstrip()
        if piece:
            self._pieces.append(piece)
        if self._seeks_closing and OPENING.startswith(self._start):
            return
        if not self._holds:
            self._tell()
        elif self.habit is Habit.UNKNOWN:
            self._pause = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._release)

    def thinking_comes_apart(self) -> None:
        """Notes that the server has sent thinking in a field of its own."""
        self._holds = self._accepts_closing_alone = False

    def end(self) -> None:
        """Passes on what is held, since the reply is whole. Thinking that never ends is dropped."""
        if self._is_in_thinking():
            self._pieces.clear()
        elif self._pieces and self._shows_habit and self._was_expected_to_close_alone():
            self.habit = Habit.NO_TAG
        self._tell()

    def break_off(self) -> None:
        """Passes on what is held of a reply that failed, unless it may well be thinking."""
        if self.habit is Habit.UNKNOWN and not self._is_in_thinking():
            self._tell()

    def stop_waiting(self) -> None:
        if self._pause:
            self._pause.cancel()

    def _after_thinking(self, piece: str) -> str:
        """Returns the piece, or what follows the closing tag if it has one."""
        self._start = (self._start + piece).lstrip()[: len(OPENING)]
        is_opened = self._start == OPENING
        recent = self._tail + piece
        self._tail = recent[-len(CLOSING) :]
        unsearched = max(len(recent) - len(piece) - len(CLOSING) + 1, 0)
        pattern = _CLOSING_UNLESS_CODE if is_opened else _CLOSING_UNLESS_SPOKEN_OF
        closing = pattern.search(recent, unsearched)
        if not (closing and (is_opened or self._accepts_closing_alone)):
            return piece
        if self.habit is not Habit.CLOSING_ALONE:
            self.habit = Habit.BOTH_TAGS if is_opened else Habit.CLOSING_ALONE
        self._pieces.clear()
        self._told = 0
        self._has_thought = True
        self._seeks_closing = self._holds = False
        return recent[closing.end() :]

    def _is_in_thinking(self) -> bool:
        return self._seeks_closing and self._start == OPENING

    def _was_expected_to_close_alone(self) -> bool:
        return self._seeks_closing and self.habit is not Habit.BOTH_TAGS

    def _release(self) -> None:
        self._holds = False
        self._tell()

    def _tell(self) -> None:
        for piece in self._pieces[self._told :]:
            self._on_text(piece)
        self._told = len(self._pieces)
