"""A turn with a model that calls tools."""

import asyncio
from typing import TypeVar

from pydantic import BaseModel, Field, ValidationError

from coscribe.assistant import relevance
from coscribe.assistant.calls import Calls, EmptyReply
from coscribe.assistant.context import Question, fitted
from coscribe.assistant.host import Host, telling_no_change
from coscribe.assistant.long_pages import Parts
from coscribe.assistant.revising import revise
from coscribe.documents import drafts
from coscribe.documents.change_list import ChangeList, first_fault
from coscribe.features.memories import service as memories
from coscribe.features.templates.requests import FieldValues, TemplateRequest
from coscribe.providers.model import BadCall, ModelCut, ModelFailed, Reply, ToolCall
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import AmbiguousTarget, MissingTarget, Page
from coscribe_document.editing.replacements import UnsafeChange
from coscribe_exporters.errors import BadTemplate
from coscribe_prompts.assembler import Message, Prompt, Situation, delimited

Arguments = TypeVar("Arguments", bound=BaseModel)

_MOST_READS, _MOST_FACTS = 8, 3
_ROOMY_TOKENS = 5000
_LONGEST_INSTRUCTION = 300
_READING = ("read_document", "search_documents")
_KEEPING = ("remember_instruction", "propose_memory")


WORTH_A_RETRY = (MissingTarget, AmbiguousTarget, UnsafeChange, EditConflict, BadTemplate, BadCall)


class _Search(BaseModel):
    query: str


class _Elsewhere(ChangeList):
    document: str


class _Fact(BaseModel):
    text: str = Field(min_length=1, max_length=memories.LONGEST)


class _Read(BaseModel):
    document: str | None = None
    part: int | None = None
    search: str | None = None


class _Revision(BaseModel):
    instruction: str = Field(min_length=1)


class _NewDocument(BaseModel):
    title: str = ""
    markdown: str = Field(min_length=1)
    template: str | None = None
    fields: FieldValues = {}

    def look(self) -> TemplateRequest | None:
        given = self.template or self.fields
        return TemplateRequest(template=self.template, fields=self.fields) if given else None


class _Lasting(BaseModel):
    subject: str = Field(min_length=1)
    instruction: str = Field(max_length=_LONGEST_INSTRUCTION)


async def converse(
    calls: Calls, host: Host, question: Question, tools: bool, reason: str | None = None
) -> None:
    """One call, but for reading a long document, and one more try after a refused edit.

    With a `reason`, an edit is only proposed, and a new document is shared with nobody.
    """
    following: list[Message] = []
    refusal: Exception | None = None
    # In a small context the tools would crowd out the text, and a question needs few of them.
    is_roomy = calls.budget >= _ROOMY_TOKENS
    may_act = is_roomy or not reason
    for _ in range(_MOST_READS + 2):
        page = await host.page() if host.has_document else None
        situation = Situation(
            tools=tools,
            editable=host.editable and may_act,
            thread=host.keeper is not None and may_act,
            roomy=is_roomy,
            long=page is not None and len(page.text.encode()) > calls.section_bytes,
        )
        prompt = await asyncio.to_thread(fitted, situation, page, question, following, calls.budget)
        reply = await calls.ask(prompt, host.say)
        if not reply.calls:
            if refusal:
                raise refusal  # Whatever the model says now, the thread shows that nothing changed.
            if not reply.text.strip():
                raise EmptyReply("model_answer_empty", "The model sent an empty answer. Try again.")
            return
        # What it writes from a text that it has seen only in part may be cut short.
        why = reason or (drafts.REVIEW if question.sources.lacks(question.attached) else None)
        try:
            results = await _execute(calls, host, question, page, prompt, reply, why)
        except WORTH_A_RETRY as error:
            if refusal or host.has_edited:
                raise
            refusal, results = error, [f"Nothing was changed. {error}"] * len(reply.calls)
        if results is None:
            only_remembered = all(call.name in _KEEPING for call in reply.calls)
            if following or reply.text.strip() or not (only_remembered and "?" in question.message):
                return
            results = ["Noted. Now answer the question."] * len(reply.calls)
        following += _with_results(reply, results)
        if reply.text:
            host.say("\n\n")
    raise ModelFailed(
        "model_never_answered", "The model kept reading and never answered. Ask about one part."
    )


async def _execute(
    calls: Calls,
    host: Host,
    question: Question,
    page: Page | None,
    prompt: Prompt,
    reply: Reply,
    reason: str | None,
) -> list[str] | None:
    """The calls' results if the model needs them; None if the turn is over."""
    offered = {tool["function"]["name"] for tool in prompt.tools}
    if unknown := [call.name for call in reply.calls if call.name not in offered]:
        raise BadCall(
            "model_called_unknown_tool",
            "The model called {tool!r:.60}, which is not one of its tools here.",
            tool=unknown[0],
        )

    def each(name: str, shape: type[Arguments]) -> list[Arguments]:
        return [_parsed(call, shape) for call in reply.calls if call.name == name]

    if any(call.name in _READING for call in reply.calls):
        budget = question.reading_budget(calls.budget)
        return [
            await _read(call, question, page, budget)
            if call.name in _READING and index < 2
            else "Not done: read two parts at most, then call it again."
            for index, call in enumerate(reply.calls)
        ]
    # All arguments are read before anything is done, and the edit, which may be refused, is first.
    changes = [change for one in each("edit_document", ChangeList) for change in one.text_changes()]
    revisions, lasting = each("revise_document", _Revision), each("remember_instruction", _Lasting)
    documents, facts = each("create_document", _NewDocument), each("propose_memory", _Fact)
    elsewhere = each("propose_edit", _Elsewhere)
    looks = [await host.look_change(asked) for asked in each("change_look", TemplateRequest)]
    if len(revisions) + len(elsewhere) + bool(changes or looks) > 1 or len(documents) > 1:
        raise BadCall("one_edit_a_turn", "A turn makes one edit and one document at most.")
    with telling_no_change(host):
        if changes or looks:
            text = drafts.replacing(changes, seen=page) if changes else None
            await host.edit(drafts.changing_template(looks, text), reason)
        for other in elsewhere:
            entry, seen = await question.sources.page(other.document, to_change=True)
            await host.propose_elsewhere(entry, seen, drafts.replacing(other.text_changes()))
        for revision in revisions:
            await revise(calls, host, revision.instruction, reason)
    if keeper := host.keeper:
        for document in documents:
            await keeper.create(
                document.title, document.markdown, document.look(), private=bool(reason)
            )
        for request in lasting:
            # After a mere question, it may come from a document, and must not become an order.
            if not reason or relevance.stems(request.instruction) & relevance.stems(
                question.message
            ):
                await keeper.remember(request.subject, request.instruction)
        for fact in facts[:_MOST_FACTS]:
            await keeper.propose_memory(fact.text)
    return None


async def _read(call: ToolCall, question: Question, page: Page | None, budget: int) -> str:
    if call.name == "search_documents":
        return await question.sources.search(_parsed(call, _Search).query, budget // 3)
    wanted = _parsed(call, _Read)
    part, search = wanted.part or None, wanted.search or ""
    if page is None or (wanted.document and question.sources.has_any):
        return await question.sources.read(wanted.document or "", part, search, budget)
    cut = await asyncio.to_thread(Parts, page, budget)
    return delimited("document", cut.read(await asyncio.to_thread(cut.choose, part, search)))


def _parsed(call: ToolCall, shape: type[Arguments]) -> Arguments:
    try:
        return shape.model_validate_json(call.arguments)
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise ModelCut(
                "model_reply_garbled", "The model's reply was garbled, so nothing was changed."
            ) from None
        raise BadCall(
            "model_call_malformed",
            "The model's call was malformed: {reason}",
            reason=first_fault(error),
        ) from None


def _with_results(reply: Reply, results: list[str]) -> list[Message]:
    answers = [
        {"role": "tool", "tool_call_id": call.id, "content": result}
        for call, result in zip(reply.calls, results, strict=True)
    ]
    return [reply.message, *answers]
