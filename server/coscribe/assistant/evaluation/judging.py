"""Comparing the state in which a job ended with the one that it asks for."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from coscribe.assistant.context.citations import CITED
from coscribe.assistant.conversations.views import MessageView
from coscribe.assistant.evaluation.job_format import (
    DocumentChange,
    Job,
    NewDocument,
    TextChange,
    ThreadChange,
)
from coscribe.assistant.evaluation.phrases import Phrases, plain
from coscribe.assistant.evaluation.states import DocumentState, State, ThreadState

_ITEM_NUMBER = re.compile(r"^\s*\d+[.)] ")
_RULE = re.compile(r"[\s|:-]*")


class Fault(NamedTuple):
    reason: str
    place: tuple[str, str] | None = None
    """The document and the field at fault, as `differences` names them."""


@dataclass(frozen=True, slots=True)
class Judge:
    job: Job
    document_ids: Mapping[str, str]
    phrases: Phrases

    def state_faults(self, before: State, after: State) -> Iterator[Fault]:
        for name, document_id in self.document_ids.items():
            wanted = self.job.changes.get(name, DocumentChange())
            found = self._document_faults(wanted, before[document_id], after.get(document_id))
            for field, reason in found:
                yield Fault(f"{name}: {reason}", (document_id, field))
        yield from self._creation_faults({key: after[key] for key in after if key not in before})

    def answer_faults(self, answer: MessageView) -> Iterator[Fault]:
        for reason in self.phrases.faults(CITED.sub("", answer["text"]), self.job.answer):
            yield Fault(f"the answer {reason}")
        cited = {citation["document_id"] for citation in answer["citations"]}
        for name in self.job.answer.cites:
            document_id = self.document_ids[name]
            if document_id not in cited and f"/d/{document_id}" not in answer["text"]:
                yield Fault(f"the answer does not cite {name}")

    def _document_faults(
        self, wanted: DocumentChange, old: DocumentState, new: DocumentState | None
    ) -> Iterator[tuple[str, str]]:
        """Yields each field that is wrong, with the reason."""
        if wanted.trashed != (new is None):
            yield "", "not in the trash" if wanted.trashed else "put in the trash"
        if new is None:
            return
        for reason in self._text_faults(wanted.text, old.text, new.text):
            yield "text", f"text {reason}"
        for reason in self._text_faults(wanted.look, old.look, new.look):
            yield "look", f"look {reason}"
        if wanted.title is None and new.given_title != old.given_title:
            yield "given_title", f"renamed {new.title!r}"
        if wanted.title is not None and plain(new.title) != plain(wanted.title):
            yield "title", f"title is {new.title!r}"
        if not _is_in(new, old.folder if wanted.folder is None else wanted.folder):
            yield "folder", f"folder is {new.folder!r}"
        tags = old.tags if wanted.tags is None else wanted.tags
        if set(map(plain, new.tags)) != set(map(plain, tags)):
            yield "tags", f"tags are {new.tags}"
        if new.threads.keys() != old.threads.keys():
            yield "threads", "comments added or removed"
            return
        for name, thread in new.threads.items():
            for reason in self._thread_faults(wanted.comments.get(name), old.threads[name], thread):
                yield "threads", f"comment {name} {reason}"

    def _text_faults(self, wanted: TextChange | None, old: str, new: str) -> Iterator[str]:
        if new == old:
            if wanted and not wanted.optional:
                yield "not changed"
            return
        if wanted is None:
            yield "changed"
            return
        yield from self.phrases.faults(new, wanted)
        for former, replacement in wanted.replaced.items():
            old = old.replace(former, replacement)
        old_lines = _lines(old)
        new_lines = _lines(new)
        free = [*wanted.lacks, *wanted.rewrites]
        kept = [line for line in old_lines if not any(self.phrases.holds(line, p) for p in free)]
        if lost := Counter(kept) - Counter(new_lines):
            yield f"lacks the line {next(iter(lost))!r}"
        elif not _are_in_order(kept, new_lines):
            yield "has its lines in another order"
        added = len(new_lines) - len(old_lines)
        if added > wanted.max_lines_added:
            yield f"has more lines: {added}"

    def _thread_faults(
        self, wanted: ThreadChange | None, old: ThreadState, new: ThreadState
    ) -> Iterator[str]:
        if new == old:
            if wanted and not wanted.optional:
                yield "not answered"
            return
        if wanted is None:
            yield "changed"
            return
        if wanted.resolved not in (None, new.resolved):
            yield "resolved" if new.resolved else "not resolved"
        replies = "\n".join(new.comments[len(old.comments) :])
        for phrase in wanted.reply_has:
            if not self.phrases.holds(replies, phrase):
                yield f"has no reply with {phrase!r}"

    def _creation_faults(self, made: dict[str, DocumentState]) -> Iterator[Fault]:
        """Pairs each document that is wanted with the new one that fits it best."""
        for wanted in self.job.creates:
            if not made:
                yield Fault("a document was not made")
                return
            reasons = {key: self._new_faults(wanted, new) for key, new in made.items()}
            best = min(reasons, key=lambda key: len(reasons[key]))
            del made[best]
            for reason in reasons[best]:
                yield Fault(f"the new document {reason}", (best, ""))
        for document_id, new in made.items():
            yield Fault(f"made {new.title!r}", (document_id, ""))

    def _new_faults(self, wanted: NewDocument, new: DocumentState) -> list[str]:
        reasons = self.phrases.faults("\n".join([new.title, new.look, new.text]), wanted)
        unlinked = [
            name for name in wanted.links if f"/d/{self.document_ids[name]}" not in new.text
        ]
        reasons += [f"has no link to {name}" for name in unlinked]
        if wanted.folder is not None and not _is_in(new, wanted.folder):
            reasons.append(f"is not in {wanted.folder!r}")
        return reasons


def _is_in(document: DocumentState, folder: str | None) -> bool:
    if folder is None or document.folder is None:
        return folder == document.folder
    return plain(folder) == plain(document.folder)


def _lines(text: str) -> list[str]:
    """Returns the lines that say something, without padding or the numbers of a list."""
    lines = [line for line in text.splitlines() if not _RULE.fullmatch(line)]
    return [" ".join(_ITEM_NUMBER.sub("1. ", line).split()) for line in lines]


def _are_in_order(wanted: list[str], lines: list[str]) -> bool:
    rest = iter(lines)
    return all(line in rest for line in wanted)
