"""A run's calls to the model: each within the context, and each noted in the manifest."""

import time
from collections.abc import Callable
from math import ceil
from typing import Any

from coscribe.assistant.steps.limits import MOST_TOKENS, Allowance, LimitReached
from coscribe.errors import WrongCall
from coscribe.providers.choice import Provider
from coscribe.providers.embedded import Embedded
from coscribe.providers.model import (
    ModelAbsent,
    ModelFailed,
    ModelRefused,
    ModelUnreachable,
    Output,
    Reply,
    Wait,
    complete,
)
from coscribe.providers.usage import Budget, Meter, Price
from coscribe_document.causes import explain
from coscribe_document.editing.replacements import UnsafeChange
from coscribe_prompts import assembler
from coscribe_prompts.assembler import BYTES_PER_TOKEN, Prompt
from coscribe_prompts.replies import Delimited, SeveralTexts, read_draft, read_rewrite

_SHORT_RETOUCH = 2000
_LONGEST_SECTION_BYTES = 6000
_SEVERAL_TEXTS = explain(
    "model_sent_several_texts", "The model sent several texts, so nothing was changed."
)


class TooLong(WrongCall):
    code = "too_long"


class EmptyReply(ModelFailed):
    pass


class Calls:
    def __init__(self, provider: Provider, meter: Meter | None, money: Budget) -> None:
        self.provider = provider
        self.on_prompt: Callable[[Prompt], None] = lambda _: None
        self.on_wait: Callable[[Wait | None], None] = lambda _: None
        self._money = money
        self._meter = meter
        context = provider.context_tokens
        self.budget = context - min(context // 4, 4096)
        """The most tokens in a request: the rest of the context is for the reply."""
        self.section_bytes = min(context // 4 * BYTES_PER_TOKEN, _LONGEST_SECTION_BYTES)
        """A text that fits with its own rewrite, which a translation may make longer."""
        self._started = time.monotonic()
        self._blocks: dict[str, None] = {}
        self._tools: list[str] = []
        self._calls: list[dict[str, Any]] = []

    def manifest(self) -> dict[str, Any]:
        """It holds no word of the document or of the conversation."""
        seconds = round(time.monotonic() - self._started, 2)
        return {
            "blocks": [*self._blocks],
            "tools": list(self._tools),
            "calls": [dict(call) for call in self._calls],
            "seconds": seconds,
        }

    def resume(self, manifest: dict[str, Any]) -> None:
        """Counts the calls that an earlier attempt at the run has made."""
        self._blocks = dict.fromkeys(manifest["blocks"])
        self._tools = list(manifest["tools"])
        self._calls = list(manifest["calls"])
        self._started -= manifest["seconds"]

    def allowance(self) -> Allowance:
        tokens = sum(call["input_tokens"] + call["output_tokens"] for call in self._calls)
        spent = sum(
            self._cost(call["model"], call["input_tokens"], call["output_tokens"])
            for call in self._calls
        )
        most = self._money.per_run
        is_priced = self._cost(self.provider.model.status().model, 1, 1) > 0
        money = most - spent if most is not None and is_priced else None
        return Allowance(MOST_TOKENS - tokens, money, self._money.currency)

    def can_afford(self, input_tokens: int) -> bool:
        cost = self._cost(self.provider.model.status().model, input_tokens, 0)
        return self.allowance().covers(input_tokens, cost)

    def _cost(self, model: str, input_tokens: int, output_tokens: int) -> float:
        price = self._money.prices.get(model, Price())
        return (input_tokens * price.input + output_tokens * price.output) / 1e6

    async def ask(
        self, prompt: Prompt, on_text: Callable[[str], None] = lambda _: None, model: str = ""
    ) -> Reply:
        if prompt.tokens() > self.budget:
            raise TooLong(
                "too_long_to_read", "This is more than the model can read at once. Send less of it."
            )
        if self._calls and not prompt.is_last and not self.can_afford(prompt.tokens()):
            raise LimitReached(
                "run_limit",
                "This needs more than one request may spend. Ask for a part of it at a time.",
            )
        if self._meter:
            await self._meter.admit()
        self.on_prompt(prompt)
        self._blocks |= dict.fromkeys(prompt.blocks)
        started = time.monotonic()
        noted: dict[str, Any] = {
            "model": model or self.provider.model.status().model,
            "input_tokens": prompt.tokens(),
            "output_tokens": 0,
            "estimated": True,
            "first_token_seconds": None,
        }
        self._calls.append(noted)
        output = Output()
        is_paid = True
        try:
            request = prompt.request() | ({"model": model} if model else {})
            if isinstance(self.provider.model, Embedded):
                request |= prompt.constraints()
            with self.provider.last_call.watch():
                reply = await complete(self.provider.model, request, on_text, output, self.on_wait)
            if reply.usage:
                noted["input_tokens"], noted["output_tokens"] = reply.usage
                noted["estimated"] = False
        except (ModelAbsent, ModelRefused, ModelUnreachable):
            is_paid = output.size > 0
            raise
        finally:
            noted["seconds"] = round(time.monotonic() - started, 2)
            noted["output_tokens"] = noted["output_tokens"] or ceil(output.size / BYTES_PER_TOKEN)
            if self._meter and is_paid:  # A call that is stopped or cut short costs too.
                await self._meter.record(
                    noted["model"],
                    noted["input_tokens"],
                    noted["output_tokens"],
                    noted["estimated"],
                )
        noted["first_token_seconds"] = round(reply.first_token_at - started, 2)
        offered = {tool["function"]["name"] for tool in prompt.tools}
        self._tools += [each.name for each in reply.calls if each.name in offered]
        return reply

    async def rewrite(self, text: str, instruction: str, retouch: bool = False) -> Delimited:
        """With no history. A short `retouch` goes to the smaller model, if one is set."""
        prompt = assembler.rewrite(text, instruction)
        if prompt.tokens() + assembler.tokens(text) > self.provider.context_tokens:
            raise TooLong(
                "too_long_to_rewrite",
                "The passage is more than the model can rewrite at once. Select less.",
            )
        is_short = retouch and len(text) <= _SHORT_RETOUCH
        reply = await self.ask(prompt, model=self.provider.small if is_short else "")
        try:
            rewritten = read_rewrite(reply.text, assembler.rewrite_tag(text), text)
        except SeveralTexts:
            raise UnsafeChange.of(_SEVERAL_TEXTS) from None
        if not rewritten.text:
            raise EmptyReply(
                "model_sent_no_text", "The model sent no text, so nothing was changed."
            )
        return rewritten

    async def draft(self, prompt: Prompt) -> Delimited:
        """Asks a model that calls no tools for a new document."""
        reply = await self.ask(prompt)
        try:
            return read_draft(reply.text)
        except SeveralTexts:
            raise ModelFailed.of(_SEVERAL_TEXTS) from None
