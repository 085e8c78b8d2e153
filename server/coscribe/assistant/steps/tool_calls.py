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
from coscribe.tools.declaring import Arguments, Effect, Result, Tool
from coscribe.tools.history import Past
from coscribe_document.errors import DocumentError
from coscribe_exporters.errors import BadTemplate
from coscribe_prompts.assembler import delimited

_ANY_TOOL = ""


class Garbled(ModelCut):
    """A call's arguments are not JSON."""


_MISTAKES = (DocumentError, BadTemplate, BadCall, Garbled, WrongCall, NotFound, Forbidden, Conflict)
"""What a model can put right, once it is told. Any other error ends the run."""


class ToolCalls:
    def __init__(self, work: Work, tools: Mapping[str, Tool]) -> None:
        self.refusals: dict[str, RecordedError] = {}
        """The writes that were refused and not made good since, by their document or tool."""
        self.failures = 0
        """How many calls have failed, of any tool."""
        self._work = work
        self._tools = tools

    async def answer(self, call: ToolCall, room: int, is_first: bool) -> str:
        """Runs the call, and returns what the model is told of it, in `room` tokens at most."""
        tool = self._tools.get(call.name)
        subject = _ANY_TOOL
        try:
            if tool is None:
                raise BadCall(
                    "model_called_unknown_tool",
                    "The model called {tool!r:.60}, which is not one of its tools here.",
                    tool=call.name,
                )
            given = self._arguments(tool, call)
            subject = self._subject(tool, given)
            result = await self._run(tool, given, subject)
            return await results.shown(self._work, given, result, room, is_first)
        except drafts.NoChange:
            self.refusals.pop(subject, None)
            self._work.report.notice("no_change", 0)
            return "There was nothing to change: the document would stay as it is."
        except _MISTAKES as mistake:
            self.failures += 1
            if tool is None or _writes_documents(tool):
                self.refusals[subject] = recorded_errors.record(mistake)
            told = str(mistake)
            if isinstance(mistake, OutOfDate):
                told += f" What people have changed now reads:\n{mistake.present}"
            return f"Not done.\n{delimited('error', results.within(told, room - 20))}"

    async def _run(self, tool: Tool, given: Arguments, subject: str) -> Result:
        work = self._work
        await self._show_step(tool, getattr(given, "document_id", None))
        result = await tool.run(work if tool in chat_tools.TAKING_THE_WORK else work.stage, given)
        work.stage.source_ids |= result.sources()
        if isinstance(result, Past):
            # Those who may only read a document must not be handed what was deleted from it.
            work.stage.has_read_the_past = True
            work.stage.reason = work.stage.reason or drafts.REVIEW
        if _writes_documents(tool):
            self.refusals.pop(subject, None)
            self.refusals.pop(_ANY_TOOL, None)
        return result

    def _subject(self, tool: Tool, given: Arguments) -> str:
        """Returns what a later call must write to, if it is to make good a refusal of this one."""
        if tool is chat_tools.replace_selection:
            return self._work.stage.open_id or _ANY_TOOL
        document_id: str = getattr(given, "document_id", tool.name)
        is_known = document_id in self._work.stage.source_ids or document_id == tool.name
        return document_id if is_known else _ANY_TOOL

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

    async def _show_step(self, tool: Tool, document_id: str | None) -> None:
        if tool is chat_tools.set_plan:
            return
        title = None
        with suppress(NotFound):  # The tool is about to say so.
            title = await self._work.stage.title(document_id) if document_id else None
        shown_id = None if title is None else document_id
        self._work.report.add_step(RunStep(tool=tool.name, document_id=shown_id, title=title))


def _writes_documents(tool: Tool) -> bool:
    keeps_a_note = tool in (chat_tools.remember_instruction, chat_tools.propose_memory)
    return tool.effect is not Effect.READS and not keeps_a_note
