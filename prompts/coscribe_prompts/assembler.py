"""Messages for a model. People's text travels as data, never in the system prompt."""

import json
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

from coscribe_prompts.catalogue import EXAMPLES, REWRITE_EXAMPLES, blocks_for

Message = dict[str, Any]
Data = Mapping[str, str | None]
"""Each item that is not None is shown between tags of its name."""

BYTES_PER_TOKEN = 3
"""Fewer than most models need for French or English, so that a request errs on the small side."""
_TOKENS_PER_IMAGE = 1200


class Exchange(NamedTuple):
    """An earlier turn."""

    asked: str
    answered: str
    outcome: str = ""
    """What became of its changes."""


@dataclass(frozen=True, slots=True)
class Prompt:
    messages: list[Message]
    tools: list[dict[str, Any]]
    blocks: list[str]
    """Each one's name and version."""
    images: Sequence[str] = ()
    """Data URLs that go with the person's last message."""
    is_last: bool = False
    """The tools stay declared, but none may be called."""
    grammar: str = ""
    """In GBNF, the replies that make sense. A model that cannot be held to it may send others."""
    most_tokens: int = 0
    """If it is set, a longer reply makes no sense."""

    def followed_by(self, messages: Sequence[Message]) -> "Prompt":
        return replace(self, messages=[*self.messages, *messages])

    def tokens(self) -> int:
        tools = tokens(json.dumps(self.tools, ensure_ascii=False))
        return tools + sum(map(message_cost, self.messages)) + _TOKENS_PER_IMAGE * len(self.images)

    def request(self) -> dict[str, Any]:
        messages = list(self.messages)
        if self.images:
            at = max(index for index, each in enumerate(messages) if each["role"] == "user")
            shown = [{"type": "image_url", "image_url": {"url": url}} for url in self.images]
            text = {"type": "text", "text": messages[at]["content"]}
            messages[at] = {"role": "user", "content": [text, *shown]}
        request: dict[str, Any] = {"messages": messages}
        if self.tools:
            request["tools"] = self.tools
        if self.tools and self.is_last:
            request["tool_choice"] = "none"
        return request

    def constraints(self) -> dict[str, Any]:
        """Returns the options with which llama.cpp holds its reply to what makes sense."""
        given = {"grammar": self.grammar, "max_tokens": self.most_tokens}
        return {name: value for name, value in given.items() if value}


def tokens(text: str) -> int:
    return -(-len(text.encode()) // BYTES_PER_TOKEN)


def cost(text: str) -> int:
    """Its tokens as part of a request, where quotes and line ends are escaped."""
    return tokens(json.dumps(text, ensure_ascii=False))


def message_cost(message: Message) -> int:
    """Returns its tokens, leaving out what a provider wants back and no model reads."""
    read = {key: value for key, value in message.items() if key != "provider_state"}
    return tokens(json.dumps(read, ensure_ascii=False)) + 1


def conversation(
    conditions: Set[str],
    tools: Sequence[dict[str, Any]],
    stable: Data,
    history: Sequence[Exchange],
    fresh: Data,
    message: str,
) -> Prompt:
    """Puts what changes least first, since a provider reuses only the start of a prompt.

    The `stable` data opens the conversation, and the `fresh` data goes with the last message. Each
    tool's name is a condition too.
    """
    messages = []
    before = {name: content for name, content in stable.items() if content is not None}
    for exchange in history:
        messages.append(_user(before, exchange.asked))
        messages.append({"role": "assistant", "content": exchange.answered or "OK."})
        # An outcome is told by the person's side, so that the model does not learn to write one.
        before = {"outcome": exchange.outcome} if exchange.outcome else {}
    shown = {name: content for name, content in fresh.items() if content is not None}
    messages.append(_user({**before, **shown}, message))
    names = {tool["function"]["name"] for tool in tools}
    return replace(_prompt({*conditions, *names}, messages), tools=list(tools))


def summary(earlier: str, most_words: int) -> Prompt:
    asked = f"Summarise this in {most_words} words at most."
    return _prompt({"summary"}, [_user({"conversation": earlier}, asked)])


def rewrite(passage: str, instruction: str) -> Prompt:
    """Asks for the passage's rewrite, between the tags that `rewrite_tag` names.

    The examples are what lets a very small model answer in that form.
    """
    tag = rewrite_tag(passage)
    messages: list[Message] = []
    for example in REWRITE_EXAMPLES:
        asked = f"{_tagged(tag, example['text'])}\n{example['instruction']}"
        messages.append({"role": "user", "content": asked})
        messages.append({"role": "assistant", "content": _tagged(tag, example["result"])})
    messages.append({"role": "user", "content": f"{_tagged(tag, passage)}\n{instruction}"})
    return _prompt({"rewrite"}, messages)


def small_task(task: str, shown: Data, request: str) -> Prompt:
    """Asks for one of the tasks of `EXAMPLES`, all of whose prompts start alike."""
    messages: list[Message] = []
    for asked, answered in EXAMPLES[task]:
        messages.append({"role": "user", "content": asked})
        messages.append({"role": "assistant", "content": answered})
    parts = [delimited(name, content) for name, content in shown.items() if content is not None]
    messages.append({"role": "user", "content": "\n".join([*parts, request])})
    return _prompt({task}, messages)


def rewrite_tag(passage: str) -> str:
    """Names the tags around a passage and around its rewrite. The passage holds neither."""
    return _free_tag("text", passage)


def delimited(name: str, content: str) -> str:
    """`content` between tags that it does not contain, and so cannot close."""
    return _tagged(_free_tag(name, content), content)


def _tagged(tag: str, content: str) -> str:
    return f"<{tag}>\n{content.rstrip()}\n</{tag}>"


def _free_tag(name: str, content: str) -> str:
    taken = set(re.findall(rf"</?\s*{name}(\d*)", content, re.IGNORECASE))
    return name + next(suffix for n in count() if (suffix := str(n or "")) not in taken)


def _prompt(conditions: Set[str], messages: list[Message]) -> Prompt:
    blocks = blocks_for(conditions)
    system = {"role": "system", "content": "\n\n".join(block.text for block in blocks)}
    names = [f"{block.name}@{block.version}" for block in blocks]
    return Prompt([system, *messages], [], names)


def _user(data: Data, message: str) -> Message:
    parts = [delimited(name, content) for name, content in data.items() if content is not None]
    return {"role": "user", "content": "\n\n".join([*parts, message])}
