"""A local server with OpenAI's embeddings and chat routes, which a test can break."""

import json
import re
import threading
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DIMENSIONS = 64


def bag_of_words(text):
    vector = [0.0] * DIMENSIONS
    for word in re.findall(r"\w+", text.lower()) or [""]:
        vector[zlib.crc32(word.encode()) % DIMENSIONS] += 3.0
    return vector


def chat_reply(content):
    return {"choices": [{"message": {"role": "assistant", "content": content}}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        self.server.headers = self.headers
        status = self.server.status(body) if callable(self.server.status) else self.server.status
        reply = json.dumps(self.server.reply or self.answer(body)).encode()
        self.send_response(status)
        if status != 200 and self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def answer(self, body):
        if self.path.partition("?")[0] == "/v1/embeddings":
            rows = [{"index": index, "embedding": bag_of_words(text)} for index, text in enumerate(body["input"])]
            return {"data": rows[::-1]}  # The format promises no order.
        if self.server.chat:
            return self.server.chat(json.loads(body["messages"][-1]["content"]))
        texts = json.loads(body["messages"][-1]["content"])["texts"]
        scores = {number: 10 if self.server.favourite in text else 1 for number, text in texts.items()}
        return chat_reply(json.dumps({"scores": scores}))

    def log_message(self, *_):
        pass


@contextmanager
def openai_server(favourite="tea"):
    """Its chat model likes the texts that hold `favourite`. Set `status` or `reply` to change what it answers.

    `status` may be a function of the request's body. `retry_after` is sent with every error.
    `chat` makes the chat route's reply from the JSON in the request's last turn.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.requests, server.status, server.reply, server.favourite = [], 200, None, favourite
        server.retry_after = server.chat = None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
