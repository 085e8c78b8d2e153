"""The small tasks that a small model does well. Its replies are checked by those who ask."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from coscribe.assistant.small_models import grammars, orders, wording
from coscribe.assistant.small_models.orders import Order
from coscribe.assistant.steps.calls import Calls
from coscribe.providers.model import OutOfRoom
from coscribe_prompts import assembler
from coscribe_prompts.assembler import Prompt
from coscribe_prompts.replies import SeveralTexts, read_rewrite

_LONGEST_SORTED = 600
_LONGEST_CHOICE = 240
_SPARE_TOKENS = 80
_ONE_LINE = "root ::= [^\\n<`]+"


class SmallModel:
    def __init__(self, calls: Calls) -> None:
        self._calls = calls

    async def sort(self, message: str) -> list[Order]:
        """Returns what the message asks for. Of a long one, the model reads both ends."""
        message = wording.without_courtesy(" ".join(message.split()))
        if len(message) > _LONGEST_SORTED:
            message = f"{message[: _LONGEST_SORTED // 2]} … {message[-_LONGEST_SORTED // 2 :]}"
        prompt = assembler.small_task("sort", {}, message)
        reply = await self._ask(prompt, orders.grammar_for(message), message)
        return orders.without_forbidden(orders.read_orders(reply), message)

    async def choose(self, passages: Sequence[str], request: str) -> int:
        """Returns the index of the passage that the request is about, or 0 if it names none."""
        letters = list(ascii_uppercase[: len(passages)])
        listed = "\n".join(
            f"{letter}. {passage[:_LONGEST_CHOICE]}"
            for letter, passage in zip(letters, passages, strict=True)
        )
        prompt = assembler.small_task("choose", {"passages": listed}, request)
        letter = (await self._ask(prompt, f"root ::= {grammars.one_of(letters)}")).strip(" .*")
        return letters.index(letter) if letter in letters else 0

    async def quote(self, text: str, request: str) -> str:
        """Returns the words of the text that the request is about, or "" if it quotes none."""
        prompt = assembler.small_task("quote", {"text": text}, request)
        grammar = f"root ::= {grammars.QUOTATION}\n{grammars.quotations(text)}"
        return await self._ask(prompt, grammar, text)

    async def new_line(self, neighbours: str, request: str, cells: int = 0) -> str:
        """Returns the line that the request adds after these, or "" if the model sent no line.

        With `cells`, it is a table's row of so many.
        """
        prompt = assembler.small_task("add", {"text": neighbours}, request)
        grammar = f'root ::= "|" ([^\\n|<]+ "|"){{{cells}}}' if cells else _ONE_LINE
        line = await self._ask(prompt, grammar, request)
        return "" if "\n" in line else line

    async def rewrite(self, text: str, instruction: str) -> str:
        """Returns the new text, or "" if the model sent none, or several."""
        tag = assembler.rewrite_tag(text)
        body = "[^\\x00]+" if "<" in text else "[^<]+ "
        grammar = f'root ::= "<{tag}>\\n" {body} "</{tag}>"'
        reply = await self._ask(assembler.rewrite(text, instruction), grammar, text)
        try:
            return read_rewrite(reply, tag, text).text
        except SeveralTexts:
            return ""

    async def _ask(self, prompt: Prompt, grammar: str, like: str = "") -> str:
        """Returns the reply, or "" if it grows far longer than the text that it should be like."""
        most_tokens = 2 * assembler.tokens(like) + _SPARE_TOKENS
        try:
            reply = await self._calls.ask(replace(prompt, grammar=grammar, most_tokens=most_tokens))
        except OutOfRoom:
            return ""
        return reply.text.strip()
