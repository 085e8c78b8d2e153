"""Prepares a conversation's messages for a server, whichever provider wrote them."""

import hashlib
import json

from coscribe.providers.model import STATE, Json
from coscribe.providers.tool_calls import is_json_object

_BRIDGE = {"role": "assistant", "content": "I have read the results."}


def origin(address: str, name: str) -> str:
    """Names a model of a server. What it signed is sent back to it, and to no other."""
    return hashlib.sha256(f"{address} {name}".encode()).hexdigest()[:16]


def with_states(messages: list[Json], own_origin: str) -> list[tuple[Json, Json]]:
    """Pairs each message, as any server takes it, with the state that this model left in it.

    An assistant message with no text and no call is left out, since servers refuse it.
    """
    pairs = []
    for message in messages:
        state = message.get(STATE) or {}
        plain = {key: value for key, value in message.items() if key not in (STATE, "tool_calls")}
        if message.get("tool_calls"):
            plain["tool_calls"] = [_readable(call) for call in message["tool_calls"]]
        elif message["role"] == "assistant" and not str(message.get("content") or "").strip():
            continue
        pairs.append((plain, state if state.get("origin") == own_origin else {}))
    return pairs


def alternating(messages: list[Json]) -> list[Json]:
    """Returns the messages in the order that Mistral's models insist on.

    Only the first is a system message, the model speaks after its tools do, and the person never
    speaks twice in a row.
    """
    ordered: list[Json] = []
    for message in messages:
        if ordered and message["role"] == "system" and ordered[-1]["role"] != "system":
            message = message | {"role": "user"}
        roles = (ordered[-1]["role"] if ordered else None, message["role"])
        if roles == ("tool", "user"):
            ordered.append(_BRIDGE)
        elif roles in (("user", "user"), ("system", "system")):
            message = message | {"content": _joined(ordered.pop()["content"], message["content"])}
        ordered.append(message)
    return ordered


def size_in_bytes(request: Json) -> int:
    """Returns the size of a request's text and tools, without its images."""
    tools = json.dumps(request.get("tools") or "", ensure_ascii=False)
    return len(f"{text_of(request['messages'])}{tools}".encode())


def text_of(messages: list[Json]) -> str:
    """Returns all that the messages say, the arguments of their calls included."""
    texts = []
    for message in messages:
        texts += [part.get("text", "") for part in parts_of(message.get("content"))]
        texts += [call["function"]["arguments"] for call in message.get("tool_calls") or ()]
    return "\n".join(texts)


def parts_of(content: str | list[Json] | None) -> list[Json]:
    return content if isinstance(content, list) else [{"type": "text", "text": content or ""}]


def _joined(first: str | list[Json], second: str | list[Json]) -> str | list[Json]:
    if isinstance(first, str) and isinstance(second, str):
        return f"{first}\n\n{second}"
    return parts_of(first) + parts_of(second)


def _readable(call: Json) -> Json:
    """Servers parse past arguments, and refuse the whole request if a model garbled some."""
    if is_json_object(call["function"]["arguments"]):
        return call
    return call | {"function": call["function"] | {"arguments": "{}"}}
