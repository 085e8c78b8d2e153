"""The rule that text flows only to those who may read it.

A model's write must wait for its asker if its target has a reader who may not read one of the
documents that the model has seen. It need not wait if all its words are already in the target,
or came from the asker. The rule knows nothing of turns, so any work of a model can use it.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from coscribe.assistant.runs.vocabulary import words_of_blocks, words_of_text
from coscribe.storage.rights import readers
from coscribe.storage.rights.readers import SourceDocument
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import Store
from coscribe_document.editing.changes import Change
from coscribe_document.tree import Node


@dataclass(frozen=True, slots=True)
class Provenance:
    """Where the words that a model writes may come from."""

    asker_id: str
    sources: Collection[SourceDocument]
    """The documents of which any text has reached the model."""
    own_texts: Sequence[str]
    """The asker's message and attachments."""


@dataclass(frozen=True, slots=True)
class Gate:
    """The rule for one target. Its checks read whole texts, so they belong on a thread."""

    has_private_source: bool
    own_texts: Sequence[str]

    def holds_edit(self, target: Node, changes: Iterable[Change]) -> bool:
        """Tells whether these changes to the target must wait."""
        if not self.has_private_source:
            return False
        written = words_of_blocks(block for change in changes for block in change.after)
        return bool(written - words_of_blocks(target.content) - self._own_words())

    def holds_words(self, texts: Iterable[str], target: Node | None) -> bool:
        """Tells whether a title, a tag or a reply with these texts must wait."""
        known = words_of_blocks(target.content) if target else set()
        written = words_of_text("\n".join(texts))
        return self.has_private_source and bool(written - known - self._own_words())

    def holds_new_document(self, tree: Node, names: Iterable[str]) -> bool:
        """Tells whether a document with this text and these names must stay out of the target."""
        if not self.has_private_source:
            return False
        written = words_of_blocks(tree.content) | words_of_text("\n".join(names))
        return bool(written - self._own_words())

    def _own_words(self) -> set[str]:
        return words_of_text("\n".join(self.own_texts))


async def gate_of(store: Store, target: Subject, provenance: Provenance) -> Gate:
    """Returns the rule for a document or a project, with its readers as they are now."""
    private = await store.read(
        readers.closed_to_some_reader, target, provenance.sources, provenance.asker_id
    )
    return Gate(bool(private), provenance.own_texts)
