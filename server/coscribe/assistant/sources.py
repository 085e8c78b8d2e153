"""What a turn shows the model of other texts, and which passages its answer cites."""

import asyncio
import re
from collections.abc import Collection, Iterable
from itertools import chain, zip_longest
from typing import NamedTuple

from coscribe.assistant import relevance
from coscribe.assistant.long_pages import Parts
from coscribe.assistant.shelves import Entry, Excerpt, HeldShelf, Shelf
from coscribe.providers.model import BadCall
from coscribe_document.digest import CELL_GAP, digest
from coscribe_document.editing.page import Page
from coscribe_document.markdown import read_markdown
from coscribe_prompts.assembler import BYTES_PER_TOKEN, cost, delimited

CITED = re.compile(r"\[(\d{1,4}(?: ?[,;] ?\d{1,4})*)\](?!\()")
_LONGEST_QUESTION, _LONGEST_ENTRY, _SHORTEST_ENTRY, _QUOTE = 2000, 900, 80, 80
_SEARCH_TOKENS, _REMARK_TOKENS = 3000, 25


class Cited(NamedTuple):
    number: int
    id: str
    attached: bool
    heading: str
    quote: str
    """The start of the line that the answer seems to rest on."""


class Sources:
    """The model knows a document by a short handle, and a passage by a number."""

    def __init__(self, library: Shelf | None = None, attached: HeldShelf | None = None) -> None:
        self._library = library
        self._attached = attached if attached and attached.excerpts else None
        self._handles: dict[str, str] = {}
        self._entries: dict[str, tuple[Entry, Shelf]] = {}
        self._count = 0
        self._found: list[Excerpt] = []
        self._opened: set[str] = set()
        self.shown: dict[Excerpt, int] = {}
        self.is_gathered = False
        """False while the turn has shown the model no context, as in a plain rewrite."""

    @property
    def has_any(self) -> bool:
        return bool(self._entries)

    @property
    def has_documents(self) -> bool:
        return any(shelf is self._library for _, shelf in self._entries.values())

    def documents_seen(self) -> set[str]:
        """Returns the ids of the documents that were listed, quoted or opened for the model."""
        seen = self._opened | {excerpt.id for excerpt in self.shown}
        entries = self._entries.values()
        return seen & {entry.id for entry, shelf in entries if shelf is self._library}

    def attached_text(self) -> str:
        excerpts = self._attached.excerpts if self._attached else []
        return "\n".join(f"{excerpt.title}\n{excerpt.text}" for excerpt in excerpts)

    async def gather(self, question: str) -> None:
        self.is_gathered = True
        for shelf in self._shelves():
            entries, count = await shelf.entries()
            self._count += count
            for each in entries:
                self._handle(each, shelf)
        self._found = await self._search(question) if self._entries else []

    def catalogue(self, room: int) -> str:
        """A line each, as long as the tokens allow."""
        size = room * BYTES_PER_TOKEN
        listed = list(self._entries.items())[: max(size // _SHORTEST_ENTRY - 1, 1)]
        each_size = min(size // (len(listed) + 1), _LONGEST_ENTRY)
        lines = [_line(handle, entry, each_size) for handle, (entry, _) in listed]
        self._opened.update(entry.id for _, (entry, _) in listed)
        rest = self._count - len(listed)
        return "\n".join(lines + [f"And {rest} more, which a search finds."] * (rest > 0))

    def passages(self, room: int) -> str | None:
        """Those that best fit the question, then as much of the attachments as fits."""
        if not self._attached:
            return self._listed(self._found, min(room, _SEARCH_TOKENS))
        listed = self._listed(chain(self._found, self._attached.excerpts), room - _REMARK_TOKENS)
        unread = {self._handles[e.id]: None for e in self._attached.excerpts if e not in self.shown}
        remark = f"\nYou have not been shown all of {', '.join(list(unread)[:8])}." * bool(unread)
        return (listed or "") + remark

    def lacks(self, ids: Collection[str]) -> bool:
        """Whether some of these attachments has not been shown."""
        excerpts = self._attached.excerpts if self._attached else []
        return any(each.id in ids and each not in self.shown for each in excerpts)

    async def search(self, query: str, room: int) -> str:
        found = self._listed(await self._search(query), min(room, _SEARCH_TOKENS))
        return delimited("passages", found) if found else "Nothing was found."

    async def read(self, handle: str, part: int | None, search: str, budget: int) -> str:
        entry, page = await self.page(handle)
        cut = await asyncio.to_thread(Parts, page, budget)
        number = await asyncio.to_thread(cut.choose, part, search)
        if not cut.has(number):
            return cut.read(number)
        excerpt = Excerpt(entry.id, entry.title, number, cut.heading(number), cut.text(number))
        outline = delimited("outline", cut.outline()) if part is None else ""
        shown = self._labelled(excerpt, self.shown.setdefault(excerpt, len(self.shown) + 1))
        return f"Part {number} of {cut.count}:\n{shown}\n{outline}"

    async def page(self, handle: str, to_change: bool = False) -> tuple[Entry, Page]:
        if (found := self._entries.get(handle.strip().upper())) is None:
            raise BadCall(
                "no_such_handle",
                "There is no document {handle!r:.40}: give its handle, such as D1.",
                handle=handle,
            )
        if to_change and found[1] is self._attached:
            raise BadCall("attachment_read_only", "An attachment cannot be changed.")
        self._opened.add(found[0].id)
        return found[0], await found[1].page(found[0].id)

    def cited(self, answer: str) -> list[Cited]:
        """A number that was never shown is no citation."""
        sentences: dict[int, str] = {}
        for each in CITED.finditer(answer):
            for number in re.findall(r"\d+", each[1]):
                sentences.setdefault(int(number), answer[max(each.start() - 300, 0) : each.start()])
        return [
            Cited(
                number,
                excerpt.id,
                self._handles[excerpt.id].startswith("A"),
                excerpt.heading,
                _quote(excerpt, sentences[number]),
            )
            for excerpt, number in self.shown.items()
            if number in sentences
        ]

    def coverage(self) -> dict[str, int]:
        documents = len({each.id for each in self.shown})
        return {"passages": len(self.shown), "documents": documents, "of": self._count}

    def _shelves(self) -> list[Shelf]:
        return [each for each in (self._attached, self._library) if each]

    def _handle(self, entry: Entry, shelf: Shelf) -> None:
        if entry.id not in self._handles:
            count = sum(each is shelf for _, each in self._entries.values())
            handle = f"{'A' if shelf is self._attached else 'D'}{count + 1}"
            self._handles[entry.id], self._entries[handle] = handle, (entry, shelf)

    async def _search(self, question: str) -> list[Excerpt]:
        rankings = []
        for shelf in self._shelves():
            rankings.append(await shelf.search(question[:_LONGEST_QUESTION]))
            for each in rankings[-1]:
                self._handle(Entry(each.id, each.title), shelf)
        return [each for rank in zip_longest(*rankings) for each in rank if each]

    def _listed(self, excerpts: Iterable[Excerpt], room: int) -> str | None:
        chosen: dict[Excerpt, None] = {}
        for each in excerpts:
            if each not in chosen:
                if (room := room - cost(self._labelled(each, 1000))) < 0:
                    break
                chosen[each] = None
        ordered = sorted(chosen, key=lambda each: (self._handles[each.id], each.order))
        numbers = [self.shown.setdefault(each, len(self.shown) + 1) for each in ordered]
        return "\n".join(map(self._labelled, ordered, numbers)) or None

    def _labelled(self, excerpt: Excerpt, number: int) -> str:
        place = " > ".join(filter(None, [excerpt.title[:100], excerpt.heading]))
        return delimited(
            "passage", f"[{number}] {self._handles[excerpt.id]} {place}\n{excerpt.text}"
        )


def _line(handle: str, entry: Entry, size: int) -> str:
    def cut(text: str, most: int) -> str:
        return " ".join(text.split()).encode()[: max(most, 0)].decode(errors="ignore")

    head = cut(f"{handle}: {entry.title}", size)
    left = size - len(head.encode()) - 2 * len(CELL_GAP)
    summary = cut(entry.summary, left // 2)
    outline = cut("; ".join(entry.outline), left - len(summary.encode()))
    return CELL_GAP.join(filter(None, [head, outline, summary]))


def _quote(excerpt: Excerpt, claim: str) -> str:
    text = excerpt.text
    if excerpt.is_markdown:
        text = "\n".join(
            each.text for each in digest(read_markdown(text, fragment=True).tree).pieces
        )
    lines = text.splitlines() or [""]
    scores = relevance.scores(claim, lines)
    cells = lines[scores.index(max(scores))].split(CELL_GAP)
    return max(cells, key=len)[:_QUOTE].strip()
