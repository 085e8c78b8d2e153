"""Messages for a model. People's text travels as data, never in the system prompt."""

import json
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, fields, replace
from itertools import count
from typing import Any, NamedTuple

from coscribe_prompts.catalogue import REWRITE_EXAMPLES, blocks_for, tools_for

Message = dict[str, Any]

BYTES_PER_TOKEN = 3
"""Fewer than most models need for French or English, so that a request errs on the small side."""
_TOKENS_PER_IMAGE = 1200


@dataclass(frozen=True, slots=True)
class Situation:
    """What decides the blocks and tools of a prompt that shows the document."""

    drafting: bool = False
    """The reply itself is to be a new document."""
    letter: bool = False
    tools: bool = False
    editable: bool = False
    thread: bool = False
    """There is a place to keep new documents and lasting requests."""
    long: bool = False
    outline: bool = False
    instructions: bool = False
    document: bool = True
    """One is open."""
    sources: bool = False
    """There are other texts to read: attachments, or `others`."""
    others: bool = False
    """There are other documents, which may be changed."""
    memory: bool = False
    roomy: bool = False
    """The context has room for the tools that a turn can do without."""

    def conditions(self) -> set[str]:
        held = {each.name for each in fields(self) if getattr(self, each.name)}
        if not self.document:
            held -= {"editable", "long", "outline"}
        if self.drafting:
            kept = {"outline", "instructions", "letter", "sources", "memory"}
            return {"draft", "sees data"} | (held & kept)
        unread = {"unread"} if held & {"outline", "sources"} else set()
        return {"conversation", "sees data"} | held | unread


class Exchange(NamedTuple):
    """An earlier turn."""

    asked: str
    answered: str
    outcome: str = ""
    """What became of its edit."""


@dataclass(frozen=True, slots=True)
class Prompt:
    messages: list[Message]
    tools: list[dict[str, Any]]
    blocks: list[str]
    """Each one's name and version."""
    images: Sequence[str] = ()
    """Data URLs that go with the person's last message."""

    def followed_by(self, messages: Sequence[Message]) -> "Prompt":
        return replace(self, messages=[*self.messages, *messages])

    def tokens(self) -> int:
        sent = json.dumps([self.messages, self.tools], ensure_ascii=False)
        return tokens(sent) + _TOKENS_PER_IMAGE * len(self.images)

    def request(self) -> dict[str, Any]:
        messages = list(self.messages)
        if self.images:
            at = max(index for index, each in enumerate(messages) if each["role"] == "user")
            shown = [{"type": "image_url", "image_url": {"url": url}} for url in self.images]
            text = {"type": "text", "text": messages[at]["content"]}
            messages[at] = {"role": "user", "content": [text, *shown]}
        return {"messages": messages, **({"tools": self.tools} if self.tools else {})}


def tokens(text: str) -> int:
    return -(-len(text.encode()) // BYTES_PER_TOKEN)


def cost(text: str) -> int:
    """Its tokens as part of a request, where quotes and line ends are escaped."""
    return tokens(json.dumps(text, ensure_ascii=False))


def conversation(
    situation: Situation,
    data: Mapping[str, str | None],
    message: str,
    history: Sequence[Exchange] = (),
    images: Sequence[str] = (),
) -> Prompt:
    """`data` goes before the message, each item that is not None between tags of its name."""
    messages, outcome = [], ""
    for exchange in history:
        # An outcome is told by the person's side, so that the model does not learn to write one.
        messages.append(_user({"edit": outcome or None}, exchange.asked))
        messages.append({"role": "assistant", "content": exchange.answered or "OK."})
        outcome = exchange.outcome
    messages.append(_user({"edit": outcome or None, **data}, message))
    return replace(_prompt(situation.conditions(), messages), images=images)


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
    return Prompt([system, *messages], tools_for(conditions), names)


def _user(data: Mapping[str, str | None], message: str) -> Message:
    parts = [delimited(name, content) for name, content in data.items() if content is not None]
    return {"role": "user", "content": "\n\n".join([*parts, message])}
