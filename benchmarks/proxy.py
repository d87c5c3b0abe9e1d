"""What the chat proxy adds to the time until a reply's first token, beside a call of `/context`."""

import json
import time
from functools import partial
from http.client import HTTPConnection
from itertools import islice
from urllib.parse import urlsplit

from pydantic import HttpUrl

from benchmarks.datasets import Json
from benchmarks.harness import Bench, latency, new_user, seconds
from benchmarks.invented import queries, statements
from tests.fake_model import fake_model

MESSAGES, CHATS, WARM_UP, HISTORY = 600, 200, 10, 10
PAUSE_SECONDS = 0.1


def first_token(connection: HTTPConnection, headers: dict[str, str], messages: list[Json]) -> float:
    body = json.dumps({"model": "fake", "stream": True, "messages": messages}).encode()
    started = time.perf_counter()
    connection.request("POST", "/v1/chat/completions", body, headers)
    reply = connection.getresponse()
    if reply.status != 200 or reply.headers["X-Scrubjay-Context"] == "unavailable":
        raise RuntimeError(f"The chat got no memory: {reply.status} {reply.read()[:300]!r}")
    next(line for line in reply if b"Noted" in line)
    taken = time.perf_counter() - started
    reply.read()
    return taken


def measure(bench: Bench) -> Json:
    """A model on loopback answers at once. Questions go in turn through the proxy and to `/context`."""
    user, texts = new_user(), statements()
    bench.say(user, islice(texts, bench.scaled(MESSAGES)))
    bench.drain([user])
    history = [
        {"role": ("user", "assistant")[place % 2], "content": text} for place, text in enumerate(islice(texts, HISTORY))
    ]
    timings: dict[str, list[float]] = {"direct": [], "context": [], "proxied": []}
    with fake_model() as model, bench.another_gateway(proxy_url=HttpUrl(model.url)) as proxy:
        direct, proxied = (HTTPConnection(urlsplit(url).netloc) for url in (model.url, proxy.stack.url))
        for number, query in enumerate(queries(2 * (WARM_UP + bench.scaled(CHATS)))):
            headers = {"X-API-Key": proxy.stack.api_key, "X-Scrubjay-User": user}
            messages = [*history, {"role": "user", "content": query}]
            calls = {
                "direct": partial(first_token, direct, {}, messages),
                "context": partial(seconds, proxy.call, "POST", "/context", {"user_id": user, "query": query}),
                "proxied": partial(first_token, proxied, headers, messages),
            }
            # A second call would find the question's words cached, so each question gets one of the two.
            for name in ("direct", "context" if number % 2 else "proxied"):
                timings[name].append(calls[name]())
            # As between two turns of a real chat, the exchange is stored and read before the next call.
            time.sleep(PAUSE_SECONDS)
            proxy.drain([user])
            proxy.search(user, "canoe")
    figures = {name: latency(each[WARM_UP:]) for name, each in timings.items()}
    added = figures["proxied"]["p50_ms"] - figures["direct"]["p50_ms"]
    return figures | {"added_ms": round(added, 2), "added_ratio": round(added / figures["context"]["p50_ms"], 2)}
