"""A chat model on loopback with OpenAI's API. It says "Noted." unless a test has queued another answer."""

import json
import re
import socket
import threading
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

API_KEY = "sk-upstream-0123456789abcdef"
ABOUT = {"id": "chatcmpl-1", "created": 1, "model": "fake"}
USAGE = {"prompt_tokens": 5, "completion_tokens": 2, "total_tokens": 7}


@dataclass
class Received:
    path: str
    headers: dict
    raw: bytes

    @property
    def body(self):
        return json.loads(self.raw)


def event(delta, finish_reason=None):
    choices = [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
    chunk = ABOUT | {"object": "chat.completion.chunk", "choices": choices}
    return f"data: {json.dumps(chunk, ensure_ascii=False)}\n\n".encode()


def calling(name, **arguments):
    call = {"index": 0, "id": "call_1", "type": "function"}
    return {"content": None, "tool_calls": [call | {"function": {"name": name, "arguments": json.dumps(arguments)}}]}


class Handler(BaseHTTPRequestHandler):
    """A queued answer is a text, a message's fields, or a function that answers through this handler."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.received.append(Received(self.path, dict(self.headers), b""))
        listed = [{"id": name, "object": "model", "created": 1, "owned_by": "tests"} for name in self.server.names]
        self.whole(200, {"object": "list", "data": listed} if self.path == "/v1/models" else listed[0])

    def do_POST(self):
        received = Received(self.path, dict(self.headers), self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append(received)
        answer = self.server.answers.popleft() if self.server.answers else "Noted."
        if callable(answer):
            with suppress(ConnectionError):
                answer(self)
            return
        message = {"role": "assistant"} | ({"content": answer} if isinstance(answer, str) else answer)
        reason = "tool_calls" if "tool_calls" in message else "stop"
        if not received.body.get("stream"):
            choices = [{"index": 0, "message": message, "finish_reason": reason}]
            self.whole(200, ABOUT | {"object": "chat.completion", "choices": choices, "usage": USAGE})
            return
        words = [event({"content": word}) for word in re.findall(r"\s*\S+", message["content"] or "")]
        self.begin_stream()
        self.pieces(event(message | {"content": ""}), *words, event({}, reason), b"data: [DONE]\n\n", b"")

    def whole(self, status, body, **headers):
        content = json.dumps(body).encode()
        self._head(status, {"Content-Type": "application/json", "Content-Length": len(content)} | headers)
        self.wfile.write(content)

    def begin_stream(self):
        self._head(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})

    def pieces(self, *pieces):
        """An empty one ends the stream."""
        for piece in pieces:
            self.wfile.write(b"%x\r\n%b\r\n" % (len(piece), piece))

    def hang_up(self):
        self.connection.shutdown(socket.SHUT_RDWR)

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


class FakeModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reset()

    def reset(self):
        self.received, self.answers, self.names = [], deque(), ["fake"]

    @property
    def prompt(self):
        """The messages of the last request."""
        return self.received[-1].body["messages"]


@contextmanager
def fake_model():
    with FakeModel() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
