"""The steps of a run: the model calls tools and reads their results, until it answers."""

from dataclasses import asdict

from coscribe.assistant.context.opening import reading_size
from coscribe.assistant.runs.branches import Json
from coscribe.assistant.steps import limits, offers
from coscribe.assistant.steps.calls import EmptyReply
from coscribe.assistant.steps.first_prompt import first_prompt
from coscribe.assistant.steps.tool_calls import WHILE_REFUSED, ToolCalls
from coscribe.assistant.steps.transcript import Transcript
from coscribe.assistant.steps.work import Work
from coscribe.documents import drafts
from coscribe.jobs import recorded_errors
from coscribe.providers.model import ModelFailed, Reply
from coscribe_prompts.assembler import Message, Prompt, message_cost

_MOST_CALLS_IN_A_STEP = 100
_MOST_FAILED_STEPS = 3
"""After so many in a row in which every call failed, the model is stuck."""
_TOKENS_FOR_A_SHORT_RESULT = 60


class Loop:
    """A question takes one step, and a simple edit two: the second sees that it was made."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._tools = offers.offered(work)
        self._tool_calls = ToolCalls(work, self._tools)
        self._failed_steps = 0
        self._is_last = False

    async def run(self, earlier_steps: list[Json]) -> None:
        """Goes on from the steps that an earlier attempt has stored, if any."""
        work = self._work
        work.stage.reading = reading_size(work.calls.budget)
        transcript = self._resumed(earlier_steps) if earlier_steps else await self._opened()
        while True:
            prompt = transcript.prompt(self._is_last)
            reply = await work.ask_aloud(prompt)
            if self._is_last or not reply.calls:
                return self._conclude()
            work.report.end_paragraph()
            await self._take_step(transcript, reply)

    async def _opened(self) -> Transcript:
        declared = [offers.declaration(tool) for tool in self._tools.values()]
        conditions = {"conversation", "tools"}
        if self._work.stage.only_proposes:
            conditions.add("proposing")
        opening = await first_prompt(self._work, conditions, declared)
        return Transcript(opening, self._work.calls.budget)

    def _resumed(self, steps: list[Json]) -> Transcript:
        transcript = Transcript(Prompt(**steps[0]["opening"]), self._work.calls.budget)
        transcript.steps = [step["messages"] for step in steps]
        self._tool_calls.refusals.standing = steps[-1]["refusals"]
        self._failed_steps = steps[-1]["failed_steps"]
        self._is_last = steps[-1]["is_last"]
        return transcript

    async def _take_step(self, transcript: Transcript, reply: Reply) -> None:
        failures = self._tool_calls.failures
        self._tool_calls.refusals.begin_step()
        results = await self._results(reply, transcript.room_after(reply.message))
        has_failed = self._tool_calls.failures - failures == len(reply.calls)
        self._failed_steps = self._failed_steps + 1 if has_failed else 0
        is_told = any(WHILE_REFUSED in result["content"] for result in results)
        if self._tool_calls.refusals.standing and self._work.stage.has_changes and not is_told:
            results[-1]["content"] += f"\n{WHILE_REFUSED}"
        transcript.steps.append([reply.message, *results])
        self._is_last = self._must_wrap_up(transcript)
        steps_left = limits.MOST_STEPS - len(transcript.steps)
        remark = (
            limits.LAST_CALL if self._is_last else self._work.calls.allowance().told(steps_left)
        )
        # It goes with a result, since Mistral takes no message of the person's after one.
        results[-1]["content"] += f"\n\n{remark}"
        await self._work.journal.record_step(
            {
                "opening": asdict(transcript.opening) if len(transcript.steps) == 1 else None,
                "messages": transcript.steps[-1],
                "refusals": self._tool_calls.refusals.standing,
                "failed_steps": self._failed_steps,
                "is_last": self._is_last,
            }
        )

    async def _results(self, reply: Reply, room: int) -> list[Message]:
        results: list[Message] = []
        for number, call in enumerate(reply.calls):
            spared = _TOKENS_FOR_A_SHORT_RESULT * (len(reply.calls) - number)
            content = f"Not done: make {_MOST_CALLS_IN_A_STEP} calls at most in one step."
            if number < _MOST_CALLS_IN_A_STEP:
                content = await self._tool_calls.answer(call, room - spared, number == 0)
            results.append({"role": "tool", "tool_call_id": call.id, "content": content})
            room -= message_cost(results[-1])
        return results

    def _must_wrap_up(self, transcript: Transcript) -> bool:
        """Tells whether the next call must be the last, since there is no room for two more."""
        is_out_of_steps = len(transcript.steps) >= limits.MOST_STEPS - 1
        is_stuck = self._failed_steps >= _MOST_FAILED_STEPS
        next_tokens = transcript.prompt(is_last=False).tokens()
        return is_out_of_steps or is_stuck or not self._work.calls.can_afford(2 * next_tokens)

    def _conclude(self) -> None:
        """Makes the thread show what really happened, whatever the model has said."""
        work = self._work
        stage = work.stage
        refusals = list(self._tool_calls.refusals.standing.values())
        if refusals and not stage.has_changes:
            raise recorded_errors.revive(refusals[-1])
        if refusals:
            work.report.notice("changes_refused", len(refusals))
        elif self._is_last:
            work.report.notice("limit_reached", 0)
        if refusals or self._is_last:
            stage.reason = drafts.INCOMPLETE
        if work.sources.lacks(work.question.attached):
            # What it has written from a text that it saw only in part may be cut short.
            stage.reason = stage.reason or drafts.REVIEW
        has_kept = stage.has_changes or stage.instructions or stage.memories
        if self._is_last and not (work.report.text or has_kept):
            raise ModelFailed(
                "model_never_answered",
                "The model kept reading and never answered. Ask about one part.",
            )
        if not (work.report.text or has_kept or work.report.notices):
            raise EmptyReply("model_answer_empty", "The model sent an empty answer. Try again.")
