"""A stack of the benchmarks' own, and the calls with which they drive it."""

import json
import secrets
import statistics
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from http.client import HTTPConnection
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode, urlsplit

import psutil

from benchmarks import datasets
from benchmarks.datasets import History, Json
from scrubjay.settings import Settings
from scrubjay.stack import SERVICES, Stack, free_port, running
from tests.stacks import drop_namespace

KEEP_ALIVE_SECONDS = 2
REPEATS = 5
PATIENCE_SECONDS = 300


@dataclass(frozen=True)
class Bench:
    stack: Stack
    data: Path
    scale: float
    _thread: threading.local = field(default_factory=threading.local, init=False)

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def histories(self, name: str) -> list[History]:
        found = datasets.histories(self.data, name)
        return found[: self.scaled(len(found))]

    def call(self, method: str, path: str, body: Json | None = None, **query: object) -> Any:
        """On `http.client`, whose own share of a timing is smaller than httpx's."""
        if time.monotonic() - getattr(self._thread, "used_at", 0) > KEEP_ALIVE_SECONDS:
            self._thread.connection = HTTPConnection(urlsplit(self.stack.url).netloc, timeout=PATIENCE_SECONDS)
        headers = {"X-API-Key": self.stack.api_key, "Content-Type": "application/json"}
        target = f"/api/v1{path}?{urlencode(query)}".removesuffix("?")
        self._thread.connection.request(method, target, body and json.dumps(body).encode(), headers)
        reply = self._thread.connection.getresponse()
        content = reply.read()
        self._thread.used_at = time.monotonic()
        if reply.status >= 300:
            raise RuntimeError(f"{method} {path}: {reply.status} {content[:300]!r}")
        return json.loads(content) if content else None

    def say(self, user: str, texts: Iterable[str], **options: object) -> Any:
        messages = [{"role": "user", "content": text} for text in texts]
        return self.call("POST", "/messages", {"user_id": user, "messages": messages, **options})

    def search(self, user: str, query: str, **options: object) -> Any:
        return self.call("POST", "/search", {"user_id": user, "query": query, **options})

    def ingest(self, histories: list[History]) -> list[str]:
        """A request for each conversation. Returns a new user for each history, once all of it is searchable."""
        users = [new_user() for _ in histories]
        for user, history in zip(users, histories, strict=True):
            for conversation, turns in groupby(history.messages, lambda message: message["conversation_id"]):
                self.call("POST", "/messages", {"user_id": user, "conversation_id": conversation, "messages": [*turns]})
        self.drain(users)
        return users

    def drain(self, users: Iterable[str]) -> None:
        for user in users:
            while (counts := self.call("GET", "/stats", user_id=user)["messages"])["pending"]:
                time.sleep(min(max(0.02, counts["pending"] / 1_000), 1))
            if counts["failed"]:
                raise RuntimeError(f"{counts['failed']} messages failed. The logs are in {self.stack.supervisor.logs}")

    def resident_mb(self, names: Iterable[str] | None = None) -> int:
        """Of those children of the stack, or all, with their descendants."""
        children = self.stack.supervisor.children
        roots = [psutil.Process(children[name].process.pid) for name in names or children]
        return round(sum(p.memory_info().rss for root in roots for p in (root, *root.children(True))) / 2**20)

    @contextmanager
    def another_gateway(self, **changes: object) -> Iterator["Bench"]:
        """On the same data, with nothing cached."""
        with _stack(self.stack.settings.model_copy(update=changes), ["gateway"]) as stack:
            yield replace(self, stack=stack)


@contextmanager
def _stack(settings: Settings, names: Iterable[str]) -> Iterator[Stack]:
    with TemporaryDirectory(prefix="scrubjay-bench-") as home:
        own = {"home": Path(home), "host": "127.0.0.1", "port": free_port(), "url": None}
        with running(settings.model_copy(update=own), list(names)) as stack:
            yield stack


@contextmanager
def own_stack(data: Path, scale: float) -> Iterator[Bench]:
    settings = Settings(namespace=f"bench-{secrets.token_hex(4)}")
    try:
        with _stack(settings, SERVICES) as stack:
            yield Bench(stack, data, scale)
    finally:
        if settings.mongo_url and settings.amqp_url:
            drop_namespace(settings)


def new_user() -> str:
    return f"bench-{secrets.token_hex(6)}"


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def typical(work: Callable[..., object], *arguments: object, **options: object) -> float:
    return statistics.median(seconds(work, *arguments, **options) for _ in range(REPEATS))


def latency(timings: Iterable[float]) -> dict[str, float]:
    ordered = sorted(1000 * timing for timing in timings)
    return {"p50_ms": round(statistics.median(ordered), 2), "p95_ms": round(ordered[int(0.95 * len(ordered))], 2)}
