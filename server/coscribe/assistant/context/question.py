"""A message, with all that is known of where and by whom it was sent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from coscribe.assistant.context.history import History
from coscribe_document.editing.passages import Passage


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    message: str
    action: str | None
    """The instruction of a ready action, for which the message is only a label."""
    passage: Passage | None
    """What is selected, or what a comment is about."""
    attached: Sequence[str]
    """The ids of the attachments that came with this message."""
    history: History
    instructions: Mapping[str, str]
    """What the person asked for from now on, by subject."""
    standing: str
    """The project's instructions."""
    memories: Sequence[str]
    templates: Sequence[str]
    """The names of the saved ones that the asker may use."""
    place: str
    """It tells the model of the open document and of the project."""
    tells_of_project: bool
    """The project has instructions or folders, which only its members may know of."""
    now: str
    """It tells the model the date, and who asks."""
    today: str
    """The date alone, which unlike the time can stand in the lasting start of a prompt."""
    locale: str | None
    """The language of the person's interface."""

    @property
    def asked(self) -> str:
        return self.action or self.message
