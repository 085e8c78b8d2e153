"""What goes wrong with a document, as errors and notices that a person can act on."""

from dataclasses import dataclass
from typing import ClassVar


class DocumentError(Exception):
    """The message is one sentence; `code` lets an interface translate it.

    Subclasses take the message as their only argument, so they cross process boundaries.
    """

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
