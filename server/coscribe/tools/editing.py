"""Tools that write: they change a document's text or its look, or make a new one."""

import re
from datetime import datetime
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import BaseModel, Field, WithJsonSchema

from coscribe.documents import drafts
from coscribe.documents.change_list import MOST_CHANGES, ChangeBody
from coscribe.documents.edit_views import ChangeDescription, DiffPart
from coscribe.documents.service import Place
from coscribe.features.library.creating import LONGEST_TITLE
from coscribe.features.templates.requests import FieldValues, ParameterValues, TemplateRequest
from coscribe.tools.declaring import Arguments, Effect, OnDocument, Result, tool
from coscribe.tools.places import folder_id
from coscribe.tools.workspace import Edited, Workspace
from coscribe_document.editing import replace_all as replacing
from coscribe_document.editing.page import Page
from coscribe_document.errors import TooLarge
from coscribe_document.tree import Node
from coscribe_exporters.template import template_names

LONGEST_PHRASE = 1000
_MOST_REPLACED = 1_000_000
"""The characters that one replacement may take out of a document and put in, together."""
_CHANGES_SHOWN = 20
_LONGEST_SHOWN = 300

Propose = Annotated[bool, Field(description="Only suggest it, for a person to accept.")]

# Some servers make a model write keys in the order in which they are declared.
_CHANGE_KEYS = {
    "find": "A quote to replace.",
    "through": "With find, for a long passage: a quote of its end.",
    "section": "A heading: it and all under it is replaced.",
    "replace": "The new Markdown. Empty to delete.",
    "insert": "New blocks, list items or table rows.",
    "after": "A quote from the block, item or row that they follow.",
    "before": "A quote from the one that they precede.",
    "append": "Markdown for the end of the document, or of the section named by under.",
    "under": 'A heading to look under. Tell twins apart as "Parent > Heading".',
}
_CHANGES_SCHEMA: dict[str, Any] = {
    "type": "array",
    "items": {
        "type": "object",
        "properties": {
            key: {"type": "string", "description": meaning} for key, meaning in _CHANGE_KEYS.items()
        },
    },
}


class NewEdit(OnDocument):
    changes: Annotated[
        list[ChangeBody],
        Field(min_length=1, max_length=MOST_CHANGES),
        WithJsonSchema(_CHANGES_SCHEMA),
    ]
    propose: Propose = False


class Difference(BaseModel):
    removed: str
    added: str


class Edit(Result):
    document_id: str
    edit_id: str | None
    status: str = Field(description="applied, proposed, undone or rejected")
    outcome: str = Field(description="What happened, to tell the person.")
    changes: list[Difference] = Field(description="The first that the edit holds, cut short.")
    now_reads: list[str] = Field(description="The same changes' new words, among their neighbours.")
    url: str

    def sources(self) -> set[str]:
        return {self.document_id}


def told(workspace: Workspace, document_id: str, edited: Edited) -> Edit:
    diffs = [_with_look(change) for change in edited.changes[:_CHANGES_SHOWN]]
    return Edit(
        document_id=document_id,
        edit_id=edited.edit_id,
        status=edited.status,
        outcome=edited.outcome,
        changes=[
            Difference(removed=_words(diff, " … ", "removed"), added=_words(diff, " … ", "added"))
            for diff in diffs
        ],
        now_reads=[_words(diff, "", "same", "added") for diff in diffs],
        url=workspace.url_of(document_id),
    )


def _with_look(change: ChangeDescription) -> list[DiffPart]:
    """Returns the change's diff, after what it does to the template's settings and fields."""
    settings = [
        DiffPart(op=op, text=f"{setting['key']}: {text}\n")
        for setting in change.get("look", [])
        for op, text in (("removed", setting["before"]), ("added", setting["after"]))
        if text
    ]
    return [*settings, *change["diff"]]


def _words(diff: list[DiffPart], gap: str, *ops: str) -> str:
    text = gap.join(part["text"] for part in diff if part["op"] in ops)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


@tool(Effect.CHANGES)
async def edit_document(workspace: Workspace, given: NewEdit) -> Edit:
    """Change a document. All the changes aim at the text as it is before the call, and apply
    together or not at all. Each is {find, replace}, {insert, after}, {insert, before}, {append} or
    {section, replace}. Quotes are Markdown copied from the document: short, but long enough to
    appear only once. To delete a line, an item or a row, find all of its words and replace them
    with "". Start a new item with a marker; any number will do. A numbered list renumbers itself,
    so never change its other items' numbers."""
    changes = [change.text_change() for change in given.changes]
    draft = drafts.replacing(changes)
    quoted = drafts.quoted_words(changes)
    edited = await workspace.edit(given.document_id, draft, given.propose, quoted)
    return told(workspace, given.document_id, edited)


class Phrases(Arguments):
    find: str = Field(min_length=1, max_length=LONGEST_PHRASE, pattern=r"^[^\r\n]*\S[^\r\n]*$")
    replace: str = Field(max_length=LONGEST_PHRASE, pattern=r"^[^\r\n]*$")
    match_case: bool = True
    whole_words: bool = True


class Replacing:
    """A draft that replaces every occurrence of a phrase, and counts them."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self.count = 0

    def __call__(self, page: Page) -> Node:
        phrases = self._phrases
        text, find = (_compared(each) for each in (page.tree.plain_text(), phrases.find))
        if text.count(find) * (len(phrases.find) + len(phrases.replace)) > _MOST_REPLACED:
            raise TooLarge(
                "too_much_to_replace",
                "This is too much to replace at once. Look for a rarer text, or a shorter one.",
            )
        tree, self.count = replacing.replace_all(
            page.tree,
            phrases.find,
            phrases.replace,
            match_case=phrases.match_case,
            whole_words=phrases.whole_words,
        )
        return tree


def _compared(text: str) -> str:
    """Makes alike at least all that a replacement takes for the same."""
    return re.sub(r"[\s'’ʼ‘]+", " ", normalize("NFC", text).casefold()).strip()


class Replacement(Phrases, OnDocument):
    propose: Propose = False


class Replaced(Edit):
    count: int


@tool(Effect.CHANGES)
async def replace_all(workspace: Workspace, given: Replacement) -> Replaced:
    """Replace every occurrence of some plain text in a document, keeping its formatting. The
    addresses of links stay. There is no need to read the document first."""
    draft = Replacing(given)
    edited = await workspace.edit(given.document_id, draft, given.propose)
    return Replaced(**dict(told(workspace, given.document_id, edited)), count=draft.count)


_TEMPLATES = f"{', '.join(template_names())}, or one that the person saved."
_FIELDS = (
    "What the template prints, by name, as it is to print. letter: recipient, place, date, "
    "subject, sender, signature. minutes: date, place, present, absent. protocol: reference, "
    "version, date, author. Others: title, subtitle, organisation, author, date."
)
_PARAMETERS = (
    'As {"colors.headings": "red"}; null removes one. '
    "colors.text|headings|links|highlight|muted|rules|shading; fonts.body|headings|code; "
    "sizes.body|title|heading1|heading2|heading3|code|small (pt); "
    "margins.top|bottom|left|right (mm); page.paper|orientation; "
    "text.line_spacing|paragraph_spacing|justify; headings.numbered; cover.show; "
    "contents.show|depth; quotes.boxed; sheet.fields (list); letter.window (left, right); "
    "header.left|center|right and footer.left|center|right (text with {title}, {page_of_pages} "
    "or a {field}); pdf.archive|accessible; language."
)


class NewLook(OnDocument):
    template: str | None = Field(default=None, max_length=200, description=_TEMPLATES)
    parameters: ParameterValues = Field(default={}, description=_PARAMETERS)
    fields: FieldValues = Field(default={}, description=_FIELDS)
    reset: bool = Field(default=False, description="Back to the template's own look.")
    propose: Propose = False


@tool(Effect.CHANGES)
async def change_look(workspace: Workspace, given: NewLook) -> Edit:
    """Change how a document looks and prints: its template, parameters or fields. Give only what
    changes."""
    asked = TemplateRequest(
        template=given.template, set=given.parameters, fields=given.fields, reset=given.reset
    )
    edited = await workspace.restyle(given.document_id, asked, given.propose)
    return told(workspace, given.document_id, edited)


class NewDocument(Arguments):
    title: str = Field(
        default="",
        max_length=LONGEST_TITLE,
        description="Its name if the text has no heading. Alone, its heading.",
    )
    markdown: str = Field(default="", description="The text, without what the template prints.")
    template: str | None = Field(default=None, max_length=200, description=_TEMPLATES)
    fields: FieldValues = Field(
        default={}, description=f"{_FIELDS} A letter's sender and signature are filled for you."
    )
    project_id: str | None = None
    folder: str | None = Field(default=None, max_length=2000, description="An existing one.")


class ToolNotice(BaseModel, from_attributes=True):
    """Something that could not be carried over as it was."""

    code: str
    message: str


class Made(Result):
    id: str
    title: str
    project: dict[str, str] | None = None
    role: str | None = None
    updated_at: datetime | None = None
    outcome: str
    url: str
    warnings: list[ToolNotice]

    def sources(self) -> set[str]:
        return set()


@tool(Effect.ADDS)
async def create_document(workspace: Workspace, given: NewDocument) -> Made:
    """Make a new document. In a project, its members can read it too."""
    project_id = given.project_id or workspace.project_id
    place = Place(project_id, await folder_id(workspace, project_id, given.folder))
    has_look = given.template or given.fields
    look = TemplateRequest(template=given.template, fields=given.fields) if has_look else None
    made = await workspace.create(given.title, given.markdown, look, place)
    told_of_it = {**made._asdict(), "url": workspace.url_of(made.id)}
    return Made.model_validate({**(made.stored or {}), **told_of_it})
