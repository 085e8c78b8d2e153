"""Messages for a model. People's text travels as data, never in the system prompt."""

import re
from collections.abc import Sequence
from itertools import count

from coscribe_prompts.library import REWRITE_EXAMPLES, blocks_for

Message = dict[str, str]


def conversation(
    history: Sequence[Message], document: str, selection: str | None, message: str, tools: bool
) -> list[Message]:
    parts = [delimited("document", document)]
    if selection:
        parts.append(delimited("selection", selection))
    question = {"role": "user", "content": "\n\n".join([*parts, message])}
    return [_system("conversation", "tools" if tools else "no tools"), *history, question]


def rewrite(passage: str, instruction: str) -> list[Message]:
    """The examples are what lets a very small model answer with the text alone."""
    messages = [_system("rewrite")]
    for example in REWRITE_EXAMPLES:
        messages.append(_rewrite_request(example["text"], example["instruction"]))
        messages.append({"role": "assistant", "content": example["result"]})
    return [*messages, _rewrite_request(passage, instruction)]


def rewritten_text(passage: str, reply: str) -> str:
    """The reply to `rewrite`, without the tags or the fence that a model may put around it."""
    tag = _free_tag("text", passage)
    text = reply.strip().removeprefix(f"<{tag}>").removesuffix(f"</{tag}>").strip()
    fenced = re.fullmatch(r"```(?:markdown|md|text)?\n((?:(?!```).)*)\n```", text, re.DOTALL)
    return fenced[1] if fenced and "```" not in passage else text


def delimited(name: str, content: str) -> str:
    """`content` between tags that it does not contain, and so cannot close."""
    tag = _free_tag(name, content)
    return f"<{tag}>\n{content.rstrip()}\n</{tag}>"


def _free_tag(name: str, content: str) -> str:
    taken = set(re.findall(rf"</\s*{name}(\d*)", content, re.IGNORECASE))
    return name + next(suffix for n in count() if (suffix := str(n or "")) not in taken)


def _system(*conditions: str) -> Message:
    blocks = blocks_for(set(conditions))
    return {"role": "system", "content": "\n\n".join(block.text for block in blocks)}


def _rewrite_request(passage: str, instruction: str) -> Message:
    return {"role": "user", "content": f"{delimited('text', passage)}\n{instruction}"}
