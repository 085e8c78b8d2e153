"""A turn on a file, or on any text: the edit is made in memory."""

from collections.abc import Callable

from coscribe.assistant.shelves import Entry
from coscribe.documents import drafts
from coscribe.features.templates.requests import TemplateRequest
from coscribe_document.editing.changes import apply_changes
from coscribe_document.editing.page import Page
from coscribe_document.markdown import MarkdownView
from coscribe_document.readers import Imported
from coscribe_exporters.template import load_template
from coscribe_exporters.template_changes import TemplateChange


class FileHost:
    editable = has_document = True
    keeper = None

    def __init__(
        self, file: Imported, on_progress: Callable[[int, int], None] | None = None
    ) -> None:
        self._view = MarkdownView(file.source)
        self.current = Page(file.tree, self._view)
        self.reason: str | None = None
        """Why the edit in `current` wants a person's review."""
        self.proposed_elsewhere: list[str] = []
        self.has_edited = False
        self.said = ""
        self.notices: dict[str, int] = {}
        self._on_progress = on_progress

    async def page(self) -> Page:
        return self.current

    async def look_change(self, asked: TemplateRequest) -> TemplateChange:
        template = load_template(asked.template.lower()) if asked.template else None
        return TemplateChange(template, asked.reset, asked.parameters, asked.fields)

    async def edit(self, draft: drafts.Draft, reason: str | None = None) -> None:
        changes = drafts.checked_changes(self.current, draft)
        large = drafts.removes_much(self.current.tree, changes, None)
        self.reason = drafts.LARGE_REMOVAL if large else reason
        tree = apply_changes(self.current.tree, changes)
        self.current, self.has_edited = Page(tree, self._view), True

    async def propose_elsewhere(self, entry: Entry, seen: Page, draft: drafts.Draft) -> None:
        drafts.checked_changes(seen, draft)
        self.proposed_elsewhere.append(entry.id)

    def say(self, text: str) -> None:
        self.said += text

    def progress(self, done: int, total: int) -> None:
        if self._on_progress:
            self._on_progress(done, total)

    def notice(self, code: str, count: int) -> None:
        self.notices[code] = count
