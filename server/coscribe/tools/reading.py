"""Tools that read a document, and that do sums for a model."""

import asyncio

from pydantic import Field

from coscribe.errors import WrongCall
from coscribe.tools.declaring import Arguments, Effect, OnDocument, Result, tool
from coscribe.tools.long_pages import Parts
from coscribe.tools.workspace import Workspace
from coscribe_document import arithmetic

_ROWS_SHOWN = 100


class Reading(OnDocument):
    part: int | None = Field(default=None, description="A part's number, from the outline.")
    search: str = Field(
        default="", max_length=1000, description="Words, to get the part that fits best."
    )


class Text(Result):
    document_id: str
    markdown: str
    part: int | None = Field(
        default=None, description="The one that `markdown` is; null for the whole."
    )
    parts: int = 1
    outline: str | None = Field(
        default=None, description="The numbers of the parts, and their headings."
    )

    def sources(self) -> set[str]:
        return {self.document_id}


@tool(Effect.READS)
async def read_document(workspace: Workspace, given: Reading) -> Text:
    """Read a document in Markdown. A long one comes as its outline and its first part: ask for
    another by `part` or by `search`."""
    page = await workspace.page(given.document_id)
    if len(page.text.encode()) <= workspace.reading.whole_bytes:
        return Text(document_id=given.document_id, markdown=page.text)

    def read() -> Text:
        parts = Parts(page, workspace.reading.parts_budget)
        number = parts.choose(given.part, given.search)
        if not parts.has(number):
            raise WrongCall.untranslated(parts.read(number))
        return Text(
            document_id=given.document_id,
            markdown=parts.text(number),
            part=number,
            parts=parts.count,
            outline=None if given.part or given.search else parts.outline(),
        )

    return await asyncio.to_thread(read)


class Column(OnDocument):
    column: str = Field(max_length=200, description="Its header.")
    table: str = Field(
        default="", max_length=200, description="A quote from the table, or the heading above it."
    )
    times: str = Field(
        default="", max_length=200, description="A column to multiply each row by, if any."
    )


class Sums(Result):
    document_id: str
    sum: str
    mean: str
    smallest: str
    largest: str
    count: int
    rows: list[tuple[str, str]] = Field(description="The first that were counted.")
    left_out: list[tuple[str, str]] = Field(description="Totals, and rows with no number.")

    def sources(self) -> set[str]:
        return {self.document_id}


@tool(Effect.READS)
async def sum_column(workspace: Workspace, given: Column) -> Sums:
    """Get the exact sum, mean and extremes of a table's column, leaving out its total rows."""
    page = await workspace.page(given.document_id)
    summary = await asyncio.to_thread(
        arithmetic.summarise_column, page, given.column, table=given.table, times=given.times
    )
    summary = summary._replace(
        rows=summary.rows[:_ROWS_SHOWN], left_out=summary.left_out[:_ROWS_SHOWN]
    )
    return Sums(document_id=given.document_id, **summary._asdict())


class Expressions(Arguments):
    expressions: list[str] = Field(
        min_length=1, max_length=100, description='As "(12.5 + 3) * 1.2".'
    )


class Values(Result):
    values: list[str]

    def sources(self) -> set[str]:
        return set()


@tool(Effect.READS)
async def calculate(workspace: Workspace, given: Expressions) -> Values:
    """Work out arithmetic exactly."""
    return Values(
        values=await asyncio.to_thread(list, map(arithmetic.calculate, given.expressions))
    )
