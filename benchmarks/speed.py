"""Speed beyond one small idle user: after a write, under load, in a large user, and among many."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from statistics import mean, median

from benchmarks.datasets import Json
from benchmarks.harness import Bench, latency, new_user, seconds
from benchmarks.invented import queries, statements
from scrubjay.schemas.common import MAX_MESSAGES
from scrubjay.stack import SERVICES

SMALL, LARGE = 600, 26_500
SEARCHES = 200
CLIENTS, ROUNDS = 16, 3
USERS, MESSAGES_EACH, CACHE_MB = 2_000, 5, 16


def _post(bench: Bench, user: str, texts: Iterator[str], count: int, **options: object) -> None:
    for start in range(0, count, MAX_MESSAGES):
        bench.say(user, islice(texts, min(MAX_MESSAGES, count - start)), **options)


def _ingest_rate(bench: Bench, user: str, texts: Iterator[str], count: int) -> float:
    return round(count / (seconds(_post, bench, user, texts, count) + seconds(bench.drain, [user])), 1)


def _warm(bench: Bench, user: str) -> dict[str, float]:
    bench.search(user, "canoe")
    return latency(seconds(bench.search, user, query) for query in queries(bench.scaled(SEARCHES)))


def _ratio(slower: dict[str, float], faster: dict[str, float]) -> float:
    return round(slower["p50_ms"] / faster["p50_ms"], 2)


def _first_search(bench: Bench, user: str) -> float:
    with bench.another_gateway() as cold:
        cold.search(new_user(), "canoe")
        return seconds(cold.search, user, "canoe")


def _user_of(bench: Bench, size: int) -> Json:
    user, texts, last = new_user(), statements(), bench.scaled(SMALL)
    _post(bench, user, texts, size - last, imported=True)
    bench.drain([user])
    rate = _ingest_rate(bench, user, texts, last)
    memories = bench.call("GET", "/stats", user_id=user)["memories"]["active"]
    after_import, *firsts = (_first_search(bench, user) for _ in range(1 + ROUNDS))
    warm, writes, searches = _warm(bench, user), [], []
    for query in queries(bench.scaled(SEARCHES // 2)):
        writes.append(seconds(bench.say, user, [next(texts)], wait=True))
        searches.append(seconds(bench.search, user, query))
    return {
        "messages": size,
        "memories": memories,
        "messages_per_s": rate,
        "cold_search_ms": round(1000 * median(firsts), 1),
        "cold_search_after_import_ms": round(1000 * after_import, 1),
        "warm_search": warm,
        "wait_round_trip": latency(writes),
        "search_after_write": latency(searches),
        "after_write_ratio": _ratio(latency(searches), warm),
    }


def size(bench: Bench) -> Json:
    small, large = (_user_of(bench, bench.scaled(count)) for count in (SMALL, LARGE))
    return {
        "small": small,
        "large": large,
        "search_ratio": _ratio(large["warm_search"], small["warm_search"]),
        "cold_ratio": round(large["cold_search_ms"] / large["warm_search"]["p50_ms"], 1),
        "ingest_ratio": round(large["messages_per_s"] / small["messages_per_s"], 2),
        "resident_mb": bench.resident_mb(SERVICES),
    }


def load(bench: Bench) -> Json:
    reader, importer, texts = new_user(), new_user(), statements()
    _ingest_rate(bench, reader, texts, bench.scaled(SMALL))
    idle = _warm(bench, reader)

    _post(bench, importer, texts, bench.scaled(3_000), imported=True)
    with ThreadPoolExecutor(1) as thread:
        importing, asked = thread.submit(bench.drain, [importer]), cycle(queries(SEARCHES))
        busy = [seconds(bench.search, reader, next(asked))]
        while not importing.done():
            busy.append(seconds(bench.search, reader, next(asked)))
            time.sleep(0.02)
        importing.result()

    return {
        "idle_search": idle,
        "search_during_import": latency(busy),
        "import_ratio": _ratio(latency(busy), idle),
    }


def _singly(bench: Bench, user: str, texts: list[str]) -> None:
    for text in texts:
        bench.say(user, [text])


def _rate(bench: Bench, chats: list[list[str]], *, singly: bool) -> float:
    users, started = [new_user() for _ in chats], time.perf_counter()
    with ThreadPoolExecutor(len(chats) if singly else 1) as threads:
        list(threads.map(partial(_singly, bench) if singly else bench.say, users, chats))
    bench.drain(users)
    return sum(map(len, chats)) / (time.perf_counter() - started)


def _singly_beside_bulk(bench: Bench, chats: list[list[str]]) -> Json:
    """In turns, since a machine's speed drifts."""
    rounds = [(_rate(bench, chats, singly=True), _rate(bench, chats, singly=False)) for _ in range(ROUNDS)]
    singly, in_bulk = map(mean, zip(*rounds, strict=True))
    return {
        "messages_per_s": round(singly, 1),
        "bulk_messages_per_s": round(in_bulk, 1),
        "ratio": round(singly / in_bulk, 2),
    }


def clients(bench: Bench) -> Json:
    """Clients that each send one message a request, beside the same messages in one request for each."""
    each = bench.scaled(100)
    real = (message["content"] for history in bench.histories("locomo") for message in history.messages)
    return {"clients": CLIENTS} | {
        name: _singly_beside_bulk(bench, [list(islice(texts, each)) for _ in range(CLIENTS)])
        for name, texts in (("chat", real), ("invented", statements()))
    }


def users(bench: Bench) -> Json:
    everyone, texts = [new_user() for _ in range(bench.scaled(USERS))], statements()
    for user in everyone:
        bench.say(user, islice(texts, MESSAGES_EACH))
    bench.drain(everyone)
    visits = random.Random(0).choices(everyone, k=2 * len(everyone))
    with bench.another_gateway(index_cache_mb=CACHE_MB) as bounded:
        bounded.search(everyone[0], "canoe")
        before = bounded.resident_mb()
        timings = [seconds(bounded.search, *visit) for visit in zip(visits, queries(len(visits)), strict=True)]
        after = bounded.resident_mb()
    return {
        "users": len(everyone),
        "cache_mb": CACHE_MB,
        "search": latency(timings),
        "gateway_mb_before": before,
        "gateway_mb_after": after,
    }
