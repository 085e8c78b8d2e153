"""Servers on loopback that follow each provider's documented shapes, and refuse what it refuses.

All play the same model. It calls the first tool when it may and has no result yet, and otherwise
answers "I read: " with the last thing that it was sent.
"""

import asyncio
import json
import re
import threading
from contextlib import asynccontextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path

from coscribe.providers.choice import choose_provider
from coscribe.providers.mistral import MistralModel
from coscribe.providers.presets import Choice

KEY = "secret-key"
ARGUMENTS = '{"word": "harbour"}'
THOUGHT = "Let me ponder."
SIGNATURE = "c2lnbmVk"
READ, WRITTEN = 120, 30
"""The tokens that each reply counts, cached ones and thinking included."""


@asynccontextmanager
async def connected(server, name=None, context=None, kind=None):
    """Yields the model that an administrator gets by choosing this server."""
    kind = kind or getattr(server, "kind", "compatible")
    name = name or getattr(server, "name", "any")
    if kind == "mistral":
        model = MistralModel(KEY, name, server_url=server.origin)
    else:
        settings = Choice(kind=kind, url=server.url, model=name, context=context).settings(KEY)
        model = (await asyncio.to_thread(choose_provider, settings, Path())).model
    try:
        yield model
    finally:
        await model.close()


class Refused(Exception):
    def __init__(self, message, status=400):
        self.message = message
        self.status = status


def require(condition, message, status=400):
    if not condition:
        raise Refused(message, status)


def text_of(content):
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return content or ""


class StandIn:
    kind = "compatible"
    name = "any"

    def __init__(self):
        self.requests = []
        self.refusals = []
        self.page = None
        """A status, a content type and a body, to send in place of any reply."""
        self.alter = lambda events: events
        """It may cut the events of a reply short, or add to them."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def events(self, path, headers, body):
        """Returns the events of the reply, or raises Refused."""
        raise NotImplementedError

    def error(self, message):
        return {"error": {"message": message, "type": "invalid_request_error", "code": None}}

    def get(self, path):
        return 404, "text/plain", "404 page not found"

    def post(self, request, body):
        self.requests.append(body)
        if self.page:
            return self.page
        try:
            events = self.alter(list(self.events(request.path, request.headers, body)))
        except Refused as refused:
            self.refusals.append(refused.message)
            return refused.status, "application/json", json.dumps(self.error(refused.message))
        return 200, "text/event-stream", "".join(map(_written, events))

    def _handler(self):
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self._send(*stand_in.get(self.path))

            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                if reply := stand_in.post(self, body):
                    self._send(*reply)

            def _send(self, status, kind, text):
                self.send_response(status)
                self.send_header("Content-Type", kind)
                if status == 307:
                    self.send_header("Location", text)
                if stand_in.page:
                    self.send_header("Retry-After", "0")
                self.end_headers()
                self.wfile.write(text.encode())

            def log_message(self, *_):
                pass

        return Handler


def _written(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


class Silent(StandIn):
    """It never answers, and notes when its client has gone."""

    def __init__(self):
        super().__init__()
        self.asked = threading.Event()
        self.left = threading.Event()

    def post(self, request, body):
        self.asked.set()
        request.rfile.read(1)
        self.left.set()


class ChatCompletions(StandIn):
    """The rules of OpenAI's chat completions, which the servers below add to."""

    message_keys = ("role", "content", "tool_calls", "tool_call_id")
    fingerprint = "fp_0"

    def events(self, path, headers, body):
        require(path == "/v1/chat/completions", "Not found", 404)
        require(headers["Authorization"] == f"Bearer {KEY}", "Incorrect API key provided", 401)
        self._check_messages(body["messages"])
        require(body.get("tools") or "tool_choice" not in body, "tool_choice needs tools")
        self.check(body)
        last = body["messages"][-1]
        calls = body.get("tools") and last["role"] != "tool" and body.get("tool_choice") != "none"
        deltas = self.thinking()
        if calls:
            deltas += self.call(body["tools"][0]["function"]["name"])
        else:
            deltas += [{"content": "I read: "}, {"content": text_of(last["content"])}]
        head = {"id": "1", "model": body["model"], "system_fingerprint": self.fingerprint}
        for delta in deltas:
            yield head | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
        finish = self.finish(calls)
        yield head | {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}
        if self.counts(body):
            yield head | {"choices": [], "usage": self.usage(body)}
        yield "[DONE]"

    def check(self, body):
        pass

    def thinking(self):
        return []

    def call(self, name):
        start = {"id": "call_0", "type": "function", "function": {"name": name, "arguments": ""}}
        rest = [{"function": {"arguments": part}} for part in (ARGUMENTS[:5], ARGUMENTS[5:])]
        return [{"tool_calls": [{"index": 0, **fragment}]} for fragment in (start, *rest)]

    def finish(self, calls):
        return "tool_calls" if calls else "stop"

    def counts(self, body):
        return body.get("stream_options", {}).get("include_usage")

    def usage(self, body):
        return {"prompt_tokens": READ, "completion_tokens": WRITTEN, "total_tokens": READ + WRITTEN}

    def _check_messages(self, messages):
        awaited = set()
        for message in messages:
            unknown = set(message) - set(self.message_keys)
            require(not unknown, f"Additional properties are not allowed: {unknown}")
            require(message.get("tool_calls") != [], "Invalid 'tool_calls': empty array.")
            if message["role"] == "tool":
                require(message["tool_call_id"] in awaited, "A tool message must answer a call.")
                awaited.remove(message["tool_call_id"])
                continue
            require(not awaited, "Each call must be followed by a tool message.")
            for call in message.get("tool_calls") or ():
                require(call["function"]["arguments"].endswith("}"), "invalid tool call arguments")
                awaited.add(call["id"])


class Failing(ChatCompletions):
    """It answers with each of the statuses in turn, and then as it should."""

    def __init__(self, *statuses):
        super().__init__()
        self._statuses = list(statuses)

    def check(self, body):
        if self._statuses:
            raise Refused("Not now", self._statuses.pop(0))


class Uncounting(ChatCompletions):
    def check(self, body):
        require("stream_options" not in body, "Unrecognized request argument: stream_options")


class OpenAIGateway(ChatCompletions):
    """One of OpenAI's current models, behind a gateway that has no Responses API."""

    kind = "openai"
    name = "gpt-5.6"

    def check(self, body):
        require(
            not body.get("tools") or body.get("reasoning_effort") == "none",
            f"Function tools with reasoning_effort are not supported for {body['model']} in "
            "/v1/chat/completions. To use function tools, use /v1/responses or set "
            "reasoning_effort to 'none'.",
        )


class Gemini(ChatCompletions):
    name = "gemini-3-pro"

    def check(self, body):
        messages = body["messages"]
        asked_at = max(at for at, message in enumerate(messages) if message["role"] == "user")
        for message in messages[asked_at:]:
            for call in message.get("tool_calls", [])[:1]:
                signature = call.get("extra_content", {}).get("google", {}).get("thought_signature")
                require(signature, "Function call is missing a thought_signature in its parts.")
                is_valid = signature in (SIGNATURE, "skip_thought_signature_validator")
                require(is_valid, "Corrupted thought signature.")

    def call(self, name):
        signed = {"extra_content": {"google": {"thought_signature": SIGNATURE}}}
        function = {"name": name, "arguments": ARGUMENTS}
        return [{"tool_calls": [{"id": "", "type": "function", "function": function, **signed}]}]

    def finish(self, calls):
        return "stop"

    def usage(self, body):
        return super().usage(body) | {"completion_tokens": WRITTEN - 20}

    def error(self, message):
        return [{"error": {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}}]


class DeepSeek(ChatCompletions):
    name = "deepseek-v4-pro"
    message_keys = (*ChatCompletions.message_keys, "reasoning_content")

    def check(self, body):
        for message in body["messages"]:
            require(
                not message.get("tool_calls") or "reasoning_content" in message,
                "The `reasoning_content` in the thinking mode must be passed back to the API.",
            )

    def thinking(self):
        return [{"content": None, "reasoning_content": part} for part in (THOUGHT[:4], THOUGHT[4:])]


class OpenRouter(ChatCompletions):
    message_keys = (*ChatCompletions.message_keys, "reasoning_details")

    def check(self, body):
        for message in body["messages"]:
            for detail in message.get("reasoning_details", ()):
                signed = (detail["text"], detail.get("signature"))
                require(signed == (THOUGHT, SIGNATURE), "Invalid signature in thinking block")

    def thinking(self):
        parts = [{"text": THOUGHT[:4]}, {"text": THOUGHT[4:]}, {"signature": SIGNATURE}]
        block = {"type": "reasoning.text", "index": 0}
        return [{"reasoning": p.get("text"), "reasoning_details": [block | p]} for p in parts]


class Qwen(ChatCompletions):
    """A thinking model on a server with no reasoning parser."""

    name = "Qwen3-30B-A3B-Thinking"

    def thinking(self):
        return [{"content": part} for part in (THOUGHT, "\n", "</think>", "\n\n")]


class MistralOnVllm(ChatCompletions):
    def check(self, body):
        for before, message in pairwise(body["messages"]):
            roles = (before["role"], message["role"])
            require(
                roles not in [("tool", "user"), ("tool", "system"), ("assistant", "system")],
                f"Unexpected role '{roles[1]}' after role '{roles[0]}'",
            )


class Mistral(MistralOnVllm):
    kind = "mistral"
    message_keys = (*ChatCompletions.message_keys, "prefix")

    def check(self, body):
        super().check(body)
        require("stream_options" not in body, "Extra inputs are not permitted", 422)
        for message in body["messages"]:
            for call in message.get("tool_calls") or ():
                require(
                    re.fullmatch("[a-zA-Z0-9]{9}", call["id"]),
                    f"Tool call id was {call['id']} but must be a-z, A-Z, 0-9, with a length of 9.",
                )

    def thinking(self):
        return [
            {"content": [{"type": "thinking", "thinking": [{"type": "text", "text": THOUGHT}]}]}
        ]

    def call(self, name):
        function = {"name": name, "arguments": ARGUMENTS}
        return [{"tool_calls": [{"id": "D681PevKs", "index": 0, "function": function}]}]

    def counts(self, body):
        return True

    def error(self, message):
        return {"object": "error", "message": message, "type": "invalid_request_error"}


class Ollama(ChatCompletions):
    """It reads half its context of a prompt that is too long, and says nothing of it."""

    kind = "ollama"
    name = "ministral-3"
    fingerprint = "fp_ollama"
    context = 4096
    lists_models = True

    def get(self, path):
        if path != "/api/ps" or not self.lists_models:
            return super().get(path)
        loaded = {"name": f"{self.name}:latest", "context_length": self.context}
        return 200, "application/json", json.dumps({"models": [loaded]})

    def thinking(self):
        return [{"content": "", "reasoning": THOUGHT}]

    def usage(self, body):
        is_cut = len(json.dumps(body["messages"])) // 4 > self.context
        read = self.context // 2 + 2 if is_cut else READ
        return {"prompt_tokens": read, "completion_tokens": WRITTEN, "total_tokens": read + WRITTEN}


class OpenAI(StandIn):
    """The Responses API, with a model that calls no tool through chat completions."""

    kind = "openai"
    name = "gpt-5.6"

    def events(self, path, headers, body):
        require(path == "/v1/responses", "To use function tools, use /v1/responses.")
        require(headers["Authorization"] == f"Bearer {KEY}", "Incorrect API key provided", 401)
        require(body["model"] != "absent", "The model `absent` does not exist.", 404)
        require("temperature" not in body, "Unsupported parameter: 'temperature'")
        self._check(body)
        response = {"id": "resp_1", "object": "response", "created_at": 1, "model": body["model"]}
        items = [self._reasoning(body), self._output(body)]
        started = response | {"status": "in_progress", "output": []}
        events = [{"type": "response.created", "response": started}]
        for index, item in enumerate(items):
            events += [event | {"output_index": index} for event in self._streamed(item)]
        usage = {
            "input_tokens": READ,
            "input_tokens_details": {"cached_tokens": 100},
            "output_tokens": WRITTEN,
            "output_tokens_details": {"reasoning_tokens": 20},
            "total_tokens": READ + WRITTEN,
        }
        ended = response | {"status": "completed", "output": items, "usage": usage}
        events.append({"type": "response.completed", "response": ended})
        return [event | {"sequence_number": number} for number, event in enumerate(events)]

    def _check(self, body):
        for tool in body.get("tools", ()):
            is_closed = tool["parameters"].get("additionalProperties") is False
            require(tool.get("strict") is False or is_closed, "Invalid schema for strict function")
        items = body["input"]
        for before, item in pairwise([{}, *items]):
            if item.get("type") == "reasoning":
                is_known = body.get("store", True) or item.get("encrypted_content") == SIGNATURE
                require(is_known, "Items are not persisted when `store` is set to false.", 404)
            if item.get("type") == "function_call" and item.get("id"):
                require(before.get("type") == "reasoning", "Its 'reasoning' item is required.")
        calls, outputs = (
            [item["call_id"] for item in items if item.get("type") == kind]
            for kind in ("function_call", "function_call_output")
        )
        require(calls == outputs, "No tool output found for function call.")

    def _reasoning(self, body):
        is_asked_for = "reasoning.encrypted_content" in body.get("include", ())
        sealed = SIGNATURE if is_asked_for else None
        return {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": sealed}

    def _output(self, body):
        last = body["input"][-1]
        if body.get("tools") and "output" not in last and body.get("tool_choice") != "none":
            call = {"call_id": "call_1", "name": body["tools"][0]["name"], "arguments": ARGUMENTS}
            return {"type": "function_call", "id": "fc_1", "status": "completed", **call}
        text = f"I read: {text_of(last.get('output') or last['content'])}"
        content = [{"type": "output_text", "text": text, "annotations": []}]
        return {"type": "message", "id": "msg_1", "role": "assistant", "content": content}

    def _streamed(self, item):
        empty = {"arguments": "", "content": [], "encrypted_content": None}
        started = {key: empty.get(key, value) for key, value in item.items()}
        yield {"type": "response.output_item.added", "item": started}
        place = {"item_id": item["id"]}
        if item["type"] == "function_call":
            yield {"type": "response.function_call_arguments.delta", "delta": ARGUMENTS, **place}
        elif item["type"] == "message":
            text = item["content"][0]["text"]
            place |= {"content_index": 0, "logprobs": []}
            for part in (text[:8], text[8:]):
                yield {"type": "response.output_text.delta", "delta": part, **place}
            yield {"type": "response.output_text.done", "text": text, **place}
        yield {"type": "response.output_item.done", "item": item}


class Anthropic(StandIn):
    kind = "anthropic"
    name = "claude-sonnet-5"

    def events(self, path, headers, body):
        require(path.partition("?")[0] == "/v1/messages", "Not found", 404)
        key = headers["x-api-key"] or headers.get("Authorization", "").removeprefix("Bearer ")
        require(key == KEY, "invalid x-api-key", 401)
        require(headers["anthropic-version"], "anthropic-version: header is required")
        require(body["model"] != "absent", "model: absent", 404)
        self._check(body)
        last = body["messages"][-1]["content"][-1]
        may_call = body.get("tools") and body.get("tool_choice", {}).get("type") != "none"
        calls = may_call and last["type"] != "tool_result"
        usage = {
            "input_tokens": READ - 110,
            "cache_creation_input_tokens": 10,
            "cache_read_input_tokens": 100,
            "output_tokens": 1,
        }
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": body["model"]}
        yield {"type": "message_start", "message": message | {"content": [], "usage": usage}}
        yield from self._block(
            0,
            {"type": "thinking", "thinking": "", "signature": ""},
            {"type": "thinking_delta", "thinking": THOUGHT},
            {"type": "signature_delta", "signature": SIGNATURE},
        )
        yield {"type": "ping"}
        if calls:
            use = {"type": "tool_use", "id": "toolu_1", "name": body["tools"][0]["name"]}
            arguments = {"type": "input_json_delta", "partial_json": ARGUMENTS}
            yield from self._block(1, use | {"input": {}}, arguments)
        else:
            parts = ("I read: ", last.get("text") or text_of(last.get("content")))
            deltas = [{"type": "text_delta", "text": part} for part in parts]
            yield from self._block(1, {"type": "text", "text": ""}, *deltas)
        stop = {"stop_reason": "tool_use" if calls else "end_turn", "stop_sequence": None}
        yield {"type": "message_delta", "delta": stop, "usage": {"output_tokens": WRITTEN}}
        yield {"type": "message_stop"}

    def error(self, message):
        return {"type": "error", "error": {"type": "invalid_request_error", "message": message}}

    def _check(self, body):
        require(body.get("max_tokens"), "max_tokens: Field required")
        require(json.dumps(body).count('"cache_control"') <= 4, "A maximum of 4 cache blocks")
        awaited = []
        for message in body["messages"]:
            blocks = message["content"]
            require(message["role"] in ("user", "assistant"), "Unexpected role")
            require(blocks, "all messages must have non-empty content")
            results = [block.get("tool_use_id") for block in blocks[: len(awaited)]]
            require(results == awaited, "`tool_use` ids were found without `tool_result` blocks")
            awaited = [block["id"] for block in blocks if block["type"] == "tool_use"]
            require(not awaited or body.get("tools"), "`tool_use` blocks need `tools`")
            for block in blocks:
                require(block.get("text", "-").strip(), "text content blocks must be non-empty")
                if block["type"] == "thinking":
                    signed = (block["thinking"], block["signature"])
                    require(signed == (THOUGHT, SIGNATURE), "Invalid `signature` in `thinking`")

    def _block(self, index, start, *deltas):
        yield {"type": "content_block_start", "index": index, "content_block": start}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
