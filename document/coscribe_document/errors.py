"""What goes wrong with a document, as errors and notices that a person can act on."""

from dataclasses import dataclass, field
from typing import ClassVar

from coscribe_document.causes import Cause, ExplainedError, Explanation, explain


class DocumentError(ExplainedError):
    """`code` names the kind of failure, and `cause` this very one."""

    code: ClassVar[str] = "invalid_document"


class InvalidTree(DocumentError):
    """A tree breaks the schema."""


class Unreadable(DocumentError):
    """A file cannot be read as a document."""

    code = "unreadable_file"


class ScannedFile(Unreadable):
    """Its pages are pictures, with no text."""

    code = "scanned_file"


class EncryptedFile(Unreadable):
    code = "encrypted_file"


class DamagedFile(Unreadable):
    """It is empty, cut short or corrupt."""

    code = "damaged_file"


class MislabelledFile(Unreadable):
    """It is not what its name says."""

    code = "mislabelled_file"


class TooLarge(DocumentError):
    """Input is past a stated limit of size or nesting."""

    code = "too_large"


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that a reader or writer could not carry over as it was."""

    code: str
    message: str
    cause: Cause | None = field(hash=False)
    """It is None if only a command shows the notice, or if format 0004 stored it."""

    @classmethod
    def of(cls, code: str, explanation: Explanation) -> "Notice":
        return cls(code, explanation.text, explanation.cause)

    @property
    def explanation(self) -> Explanation:
        return Explanation(self.message, self.cause)


def notice(code: str, template: str, /, **values: object) -> Notice:
    """Takes the arguments of `explain`, for a notice whose code is also the key of its cause."""
    return Notice.of(code, explain(code, template, **values))
