"""What a run shows its model of other texts than the open document."""

from collections.abc import Collection, Iterable
from itertools import chain, zip_longest

from coscribe.assistant.context.citations import Citations
from coscribe.assistant.context.shelves import Entry, Excerpt, HeldShelf, Shelf
from coscribe_document.digest import CELL_GAP
from coscribe_prompts.assembler import BYTES_PER_TOKEN, cost, delimited

_LONGEST_QUESTION = 2000
_LONGEST_ENTRY = 900
_SHORTEST_ENTRY = 100
_SEARCH_TOKENS = 3000
_REMARK_TOKENS = 25
_UNREAD_NAMED = 4


class Sources:
    """The model knows a document or an attachment by its id, and a passage by a number."""

    def __init__(self, library: Shelf | None, attached: HeldShelf) -> None:
        self.attached = attached
        self.count = 0
        """How many documents and attachments there were to read."""
        self.shown: dict[Excerpt, int] = {}
        self.unread_parts: dict[str, list[int]] = {}
        """By id, those of each text that the model has begun to read."""
        self._library = library
        self._entries: list[Entry] = []
        self._listed_ids: set[str] = set()
        self._found: list[Excerpt] = []

    @property
    def has_shelves(self) -> bool:
        """Tells whether there is a project or an attachment to gather from."""
        return self._library is not None or bool(self.attached.ids)

    @property
    def has_any(self) -> bool:
        return self.count > 0 or bool(self.shown)

    def documents_seen(self) -> set[str]:
        """Returns the ids of the documents that were listed or quoted for the model."""
        seen = self._listed_ids | {excerpt.id for excerpt in self.shown}
        return {source_id for source_id in seen if not self.attached.has(source_id)}

    def attached_text(self) -> str:
        return "\n".join(f"{each.title}\n{each.text}" for each in self.attached.excerpts)

    def catalogued_text(self) -> list[str]:
        return [" ".join([each.title, *each.outline, each.summary]) for each in self._entries]

    def citations(self) -> Citations:
        return Citations({number: excerpt for excerpt, number in self.shown.items()})

    async def gather(self, question: str) -> None:
        """Finds what the catalogue and the first passages are made from."""
        self._entries = []
        self.count = 0
        for shelf in filter(None, [self.attached, self._library]):
            entries, count = await shelf.entries()
            self._entries += entries
            self.count += count
        self._found = await self._search(self._library, question) if self._entries else []

    def catalogue(self, room: int) -> str:
        """Returns a line for each source, as long as the tokens allow."""
        size = room * BYTES_PER_TOKEN
        listed = self._entries[: max(size // _SHORTEST_ENTRY - 1, 1)]
        line_size = min(size // (len(listed) + 1), _LONGEST_ENTRY)
        lines = [_line(entry, self.attached.has(entry.id), line_size) for entry in listed]
        self._listed_ids.update(entry.id for entry in listed)
        if self.count > len(listed):
            lines.append(f"And {self.count - len(listed)} more, which a search finds.")
        return "\n".join(lines)

    def passages(self, room: int) -> str | None:
        """Shows those that best fit the question, then as much of the attachments as fits."""
        if not self.attached.excerpts:
            return self._listed(self._found, min(room, _SEARCH_TOKENS))
        room -= _REMARK_TOKENS * (1 + min(len(self._entries), _UNREAD_NAMED) // 2)
        listed = self._listed(chain(self._found, self.attached.excerpts), room)
        unread = list({each.id: None for each in self.attached.excerpts if each not in self.shown})
        remark = f"You have not been shown all of {', '.join(unread[:_UNREAD_NAMED])}."
        return "\n".join(filter(None, [listed, remark if unread else None]))

    def lacks(self, ids: Collection[str]) -> bool:
        """Tells whether some of these attachments has been neither shown nor read."""
        unshown = {each.id for each in self.attached.excerpts if each not in self.shown}
        return any(self.unread_parts.get(each) != [] for each in unshown.intersection(ids))

    async def search(self, shelf: Shelf, query: str, room: int) -> str | None:
        """Shows the passages of the shelf and of the attachments that best fit the query."""
        return self._listed(await self._search(shelf, query), min(room, _SEARCH_TOKENS))

    def show_part(self, excerpt: Excerpt, parts: int) -> str:
        """Shows a part of a text that the model has asked to read. `order` is its number."""
        unread = self.unread_parts.get(excerpt.id, range(1, parts + 1))
        self.unread_parts[excerpt.id] = [part for part in unread if part != excerpt.order]
        return _labelled(excerpt, self.shown.setdefault(excerpt, len(self.shown) + 1))

    def coverage(self) -> dict[str, int]:
        documents = len({excerpt.id for excerpt in self.shown})
        return {
            "passages": len(self.shown),
            "documents": documents,
            "of": max(self.count, documents),
        }

    async def _search(self, shelf: Shelf | None, question: str) -> list[Excerpt]:
        shelves = filter(None, [self.attached, shelf])
        rankings = [await each.search(question[:_LONGEST_QUESTION]) for each in shelves]
        return [excerpt for rank in zip_longest(*rankings) for excerpt in rank if excerpt]

    def _listed(self, excerpts: Iterable[Excerpt], room: int) -> str | None:
        chosen: dict[Excerpt, None] = {}
        for excerpt in excerpts:
            if excerpt not in chosen:
                room -= cost(_labelled(excerpt, 1000))
                if room < 0:
                    break
                chosen[excerpt] = None
        rank = {each: n for n, each in enumerate(dict.fromkeys(each.id for each in chosen))}
        ordered = sorted(chosen, key=lambda excerpt: (rank[excerpt.id], excerpt.order))
        numbers = [self.shown.setdefault(excerpt, len(self.shown) + 1) for excerpt in ordered]
        return "\n".join(map(_labelled, ordered, numbers)) or None


def _labelled(excerpt: Excerpt, number: int) -> str:
    place = " > ".join(filter(None, [excerpt.title[:100], excerpt.heading]))
    return delimited("passage", f"[{number}] {excerpt.id} {place}\n{excerpt.text}")


def _line(entry: Entry, is_attached: bool, size: int) -> str:
    def cut(text: str, most: int) -> str:
        return " ".join(text.split()).encode()[: max(most, 0)].decode(errors="ignore")

    head = cut(f"{entry.id}{' (attached)' * is_attached}: {entry.title}", size)
    left = size - len(head.encode()) - 2 * len(CELL_GAP)
    summary = cut(entry.summary, left // 2)
    outline = cut("; ".join(entry.outline), left - len(summary.encode()))
    return CELL_GAP.join(filter(None, [head, outline, summary]))
