"""An OpenAI-compatible server on loopback that plays the replies a test gives it."""

import json
import re
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile


def chunk(finish=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    return {"id": "reply", "model": "scripted", "choices": [choice]}


def call(arguments, name="edit_document", index=0):
    return chunk(tool_calls=[{"index": index, "function": {"name": name, "arguments": arguments}}])


def vector(text):
    """Two subjects, each with words that share no letter that search could use."""
    subjects = [bool(re.search(each, text, re.I)) for each in ("dog|puppy", "car|vehicle")]
    return [*map(float, subjects), float(not any(subjects) and "Void" not in text)]


class ScriptedModel:
    """Each of `says`, `edits`, `streams` and `fails` queues the reply to one request."""

    def __init__(self):
        self.requests = []
        self.headers = []
        self.embedded = []
        self.asked = threading.Event()
        self._replies = deque()
        self._rewrite = None
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/v1"
        self.env = {"COSCRIBE_MODEL_URL": self.url, "COSCRIBE_MODEL": "scripted"}

    def says(self, text, wait=None):
        self.streams(*self._words(text), *[wait] * bool(wait), chunk("stop"))

    def edits(self, *changes, text="", wait=None):
        """A change is a (find, replace) pair or a dictionary. `wait` is an Event that holds it."""
        listed = [c if isinstance(c, dict) else {"find": c[0], "replace": c[1]} for c in changes]
        arguments = json.dumps({"changes": listed})
        held = [wait] if wait else []
        parts = [call(arguments[:10]), call(arguments[10:], name="")]
        self.streams(*self._words(text), *held, *parts, chunk("tool_calls"))

    def calls(self, name, text="", **arguments):
        self.streams(*self._words(text), call(json.dumps(arguments), name), chunk("tool_calls"))

    def passes_the_trial(self):
        """Queues both steps of the administration's "Test"."""
        self.calls("note_word", word="harbour")
        self.says("The receipt is number 417.")

    def does(self, *calls, text="", wait=None):
        """Queues one step with several calls, each a tool's name and its arguments."""
        made = [call(json.dumps(given), name, index) for index, (name, given) in enumerate(calls)]
        self.streams(*self._words(text), *[wait] * bool(wait), *made, chunk("tool_calls"))

    def told(self, request=-1):
        """All the text of a request's messages."""
        return "\n".join(each["content"] or "" for each in self.requests[request]["messages"])

    def results(self, request=-1):
        """What the model was told of the calls of its last step."""
        messages = reversed(self.requests[request]["messages"])
        return [each["content"] for each in takewhile(lambda m: m["role"] == "tool", messages)][
            ::-1
        ]

    def decides(self, function):
        """Queues a reply that `function` gives, by this model's other methods, from the request."""
        self._replies.append((None, function))

    def forget_replies(self):
        self._replies.clear()

    def _decide(self):
        """Puts what the first function in the queue has queued in its place."""
        _, function = self._replies.popleft()
        waiting = len(self._replies)
        function(self.requests[-1])
        self._replies.rotate(len(self._replies) - waiting)

    def rewrites(self, function):
        """Answer each request that has nothing queued with `function` of the text to rewrite."""
        self._rewrite = function

    def streams(self, *steps):
        """A step is a chunk to send, or an Event to wait for."""
        self._replies.append((200, steps))

    def fails(self, status, message="It went wrong.", retry_after=None):
        """The reply tells the client not to try again, unless it has a `retry_after`."""
        self._replies.append((status, {"error": {"message": message}, "wait": retry_after}))

    def reset(self):
        self.requests.clear()
        self.headers.clear()
        self.embedded.clear()
        self.asked.clear()
        self._replies.clear()
        self._rewrite = None

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _words(self, text):
        return [chunk(content=text[i : i + 8]) for i in range(0, len(text), 8)]

    def _handler(self):
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                if self.path.endswith("/embeddings"):
                    return self._embed(json.loads(body)["input"])
                model.requests.append(json.loads(body))
                model.headers.append(self.headers)
                model.asked.set()
                if model._replies and model._replies[0][0] is None:
                    model._decide()
                if model.requests[-1]["messages"][-1]["role"] == "tool" and not model._replies:
                    model.streams(chunk("stop"))  # It has seen its results, and adds nothing.
                if model._rewrite and not model._replies:
                    asked = model.requests[-1]["messages"][-1]["content"]
                    text = model._rewrite(re.search(r"<text>\n(.*)\n</text>", asked, re.DOTALL)[1])
                    model.streams(chunk(content=text), chunk("stop"))
                unscripted = (500, {"error": {"message": "No reply is scripted."}})
                status, reply = model._replies.popleft() if model._replies else unscripted
                self.send_response(status)
                kind = "text/event-stream" if status == 200 else "application/json"
                self.send_header("Content-Type", kind)
                if status != 200 and reply.get("wait") is not None:
                    self.send_header("Retry-After", reply["wait"])
                elif status != 200:
                    self.send_header("X-Should-Retry", "false")
                self.end_headers()
                if status != 200:
                    self.wfile.write(json.dumps(reply).encode())
                    return None
                try:
                    for step in reply:
                        if isinstance(step, threading.Event):
                            step.wait(60)
                        else:
                            self.wfile.write(f"data: {json.dumps(step)}\n\n".encode())
                    self.wfile.write(b"data: [DONE]\n\n")
                except ConnectionError:
                    pass  # The turn was stopped.
                return None

            def _embed(self, texts):
                model.embedded += texts
                data = [{"index": n, "embedding": vector(each)} for n, each in enumerate(texts)]
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps({"data": data}).encode())

            def log_message(self, *_):
                pass

        return Handler
