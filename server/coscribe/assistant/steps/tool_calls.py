"""Carrying out the calls to tools that a model has made."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from coscribe.assistant.runs.stage import OutOfDate
from coscribe.assistant.runs.views import RunStep
from coscribe.assistant.steps import chat_tools, results
from coscribe.assistant.steps.work import Work
from coscribe.documents import drafts
from coscribe.documents.change_list import first_fault
from coscribe.errors import Conflict, Forbidden, NotFound, WrongCall
from coscribe.jobs import recorded_errors
from coscribe.jobs.recorded_errors import RecordedError
from coscribe.providers.model import BadCall, ModelCut, ToolCall
from coscribe.tools import editing
from coscribe.tools.declaring import Arguments, Effect, Tool
from coscribe_document.errors import DocumentError
from coscribe_exporters.errors import BadTemplate
from coscribe_prompts.assembler import cost, delimited

WHILE_REFUSED = (
    "Unless you mend the refused call, your other changes will only be proposed, not applied."
)
_MOST_DEAD_NAMED = 10
_UNKNOWN = "?"
_WRITING_TEXT = (
    editing.edit_document,
    editing.replace_all,
    chat_tools.replace_selection,
    chat_tools.revise_document,
)


class Garbled(ModelCut):
    """A call's arguments are not JSON."""


_MISTAKES = (DocumentError, BadTemplate, BadCall, Garbled, WrongCall, NotFound, Forbidden, Conflict)
"""What a model can put right, once it is told. Any other error ends the run."""


class Refusals:
    """The writes that were refused, and that the model has not made good since.

    Only a write of the same kind to the same document does that, once the model has been told.
    """

    def __init__(self) -> None:
        self.standing: dict[str, RecordedError] = {}
        self._told: set[str] = set()

    def begin_step(self) -> None:
        self._told = set(self.standing)

    def add(self, tool: Tool | None, document_id: str, error: Exception) -> None:
        key = _key(tool, document_id)
        self.standing[key] = recorded_errors.record(error)
        self._told.discard(key)

    def make_good(self, tool: Tool, document_id: str) -> None:
        for key in self._told & {
            _key(tool, document_id),
            _key(tool, _UNKNOWN),
            _key(None, _UNKNOWN),
        }:
            self.standing.pop(key, None)


def _key(tool: Tool | None, document_id: str) -> str:
    kind = "text" if tool in _WRITING_TEXT else tool.name if tool else _UNKNOWN
    return f"{kind} {document_id}"


class ToolCalls:
    def __init__(self, work: Work, tools: Mapping[str, Tool]) -> None:
        self.refusals = Refusals()
        self.failures = 0
        """How many calls have failed, of any tool."""
        self._work = work
        self._tools = tools

    async def answer(self, call: ToolCall, room: int, is_first: bool) -> str:
        """Runs the call, and returns what the model is told of it, in `room` tokens at most."""
        work = self._work
        tool = self._tools.get(call.name)
        document_id = _UNKNOWN
        step_number = len(work.report.steps)
        work.stage.dead_citations = []
        try:
            if tool is None:
                raise BadCall(
                    "model_called_unknown_tool",
                    "The model called {tool!r:.60}, which is not one of its tools here.",
                    tool=call.name,
                )
            given = self._arguments(tool, call)
            document_id = await self._show_step(tool, given)
            caller = work if tool in chat_tools.TAKING_THE_WORK else work.stage
            result = await tool.run(caller, given)
            work.stage.source_ids |= result.sources()
            if _writes_documents(tool):
                self.refusals.make_good(tool, document_id)
            warning = _of_dead_citations(work.stage.dead_citations)
            shown = await results.shown(work, given, result, room - cost(warning), is_first)
            return shown + warning
        except drafts.NoChange:
            work.report.notice("no_change", 0)
            return "There was nothing to change: the document would stay as it is."
        except _MISTAKES as mistake:
            self.failures += 1
            self._show_refusal(tool, step_number)
            warning = ""
            if tool is None or _writes_documents(tool):
                self.refusals.add(tool, document_id, mistake)
                warning = f"\n{WHILE_REFUSED}"
            told = str(mistake)
            if isinstance(mistake, OutOfDate):
                told += f" What people have changed now reads:\n{mistake.present}"
            told = results.within(told, room - 20 - cost(warning))
            return f"Not done.\n{delimited('error', told)}{warning}"

    def _arguments(self, tool: Tool, call: ToolCall) -> Arguments:
        try:
            given: Any = json.loads(call.arguments or "{}")
        except (ValueError, RecursionError):
            raise Garbled(
                "model_reply_garbled", "The model's reply was garbled, so nothing was changed."
            ) from None
        if isinstance(given, dict):
            # Models fill the optional arguments that they do not use with null or "".
            fields = tool.arguments.model_fields
            given = {
                key: value
                for key, value in given.items()
                if value not in (None, "") or (key in fields and fields[key].is_required())
            }
            if "document_id" in fields and not given.get("document_id"):
                given["document_id"] = self._open_id()
        try:
            return tool.arguments.model_validate_json(json.dumps(given))
        except ValidationError as error:
            raise BadCall(
                "model_call_malformed",
                "The model's call was malformed: {reason}",
                reason=first_fault(error),
            ) from None

    def _open_id(self) -> str:
        if self._work.stage.open_id is None:
            raise BadCall("model_named_no_document", "The model did not say which document.")
        return self._work.stage.open_id

    async def _show_step(self, tool: Tool, given: Arguments) -> str:
        """Shows the call in the thread, and returns the id of its document if that exists."""
        stage = self._work.stage
        named = stage.open_id if tool is chat_tools.replace_selection else None
        named = getattr(given, "document_id", named)
        title = None
        with suppress(NotFound):  # The tool is about to say so.
            title = await stage.title(named) if named else None
        document_id = None if title is None else named
        if tool is not chat_tools.set_plan:
            self._work.report.add_step(
                RunStep(tool=tool.name, document_id=document_id, title=title)
            )
        return document_id or _UNKNOWN

    def _show_refusal(self, tool: Tool | None, step_number: int) -> None:
        """Marks the call's step. One whose arguments could not be read has none yet."""
        report = self._work.report
        if tool is None or tool is chat_tools.set_plan:
            return
        if len(report.steps) == step_number:
            report.add_step(RunStep(tool=tool.name, document_id=None, title=None))
        report.refuse_step(step_number)


def _of_dead_citations(dead: list[str]) -> str:
    if not dead:
        return ""
    named = ", ".join(list(dict.fromkeys(dead))[:_MOST_DEAD_NAMED])
    return (
        f"\nNo passage is numbered {named}, so that stays as plain text. If you meant to cite a "
        "source, correct it."
    )


def _writes_documents(tool: Tool) -> bool:
    keeps_a_note = tool in (chat_tools.remember_instruction, chat_tools.propose_memory)
    return tool.effect is not Effect.READS and not keeps_a_note
