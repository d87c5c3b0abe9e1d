"""What walking the graph adds to recall, and how fast the graph is."""

import random
import sqlite3
import tomllib
from collections import defaultdict
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import mean, median

from benchmarks import invented
from benchmarks.datasets import Json
from benchmarks.harness import Bench, latency, new_user, seconds
from scrubjay_store.index.graph.paths import reach
from tests.unit.store.graph.builders import ANYONE, NOW, graph_of, key, stating

HOPS = range(4)
ENTITIES, MEMORIES = 5_420, 26_500
WALK = """
    WITH RECURSIVE walk(entity, depth) AS (
        SELECT ?, 0 UNION SELECT target, depth + 1 FROM walk JOIN edge ON source = entity WHERE depth < 3
    ) SELECT DISTINCT entity FROM walk
"""


def _sources(memories: list[Json]) -> set[str]:
    return {source["message_id"] for memory in memories for source in memory["sources"]}


def multi_hop(bench: Bench) -> Json:
    """The share of questions whose answer is among ten memories, and of the statements that lead to it."""
    written = tomllib.loads(Path(__file__).with_name("graph_questions.toml").read_text("utf-8"))
    user, chains = new_user(), written["chains"]
    texts = [*(text for chain in chains for text in chain["say"]), *written["others"]]
    random.Random(0).shuffle(texts)
    for text in texts:
        # Each in a conversation of its own, so that only the graph can join two of them.
        bench.call("POST", "/memories", {"user_id": user, "fact": text, "conversation_id": text})

    figures: Json = {"questions": len(chains)}
    for hops in HOPS:
        answered, evidence = [], []
        for chain in chains:
            found = {memory["fact"] for memory in bench.search(user, chain["ask"], graph_max_hops=hops)["memories"]}
            answered.append(chain["say"][-1] in found)
            evidence.append(mean(text in found for text in chain["say"]))
        figures[f"{hops}_hops"] = {
            "answer_in_top_10": round(mean(answered), 3),
            "of_the_unseen_half": round(mean(answered[1::2]), 3),
            "recall_at_10": round(mean(evidence), 3),
        }
    return figures


def hops_on_public_data(bench: Bench) -> Json:
    """Evidence among the memories found. The graph leaves the messages found as they are."""
    figures = {}
    for name, count, top_k in (("locomo", 3, 10), ("longmemeval", 12, 10), ("preferences", None, 5)):
        histories, shares = bench.histories(name)[:count], defaultdict(list)
        for user, history in zip(bench.ingest(histories), histories, strict=True):
            for question in history.questions:
                now = question.asked_at.isoformat() if question.asked_at else None
                for hops in HOPS:
                    found = bench.search(user, question.question, now=now, top_k=top_k, graph_max_hops=hops)
                    shares[hops].append(
                        len(_sources(found["memories"]) & {*question.evidence}) / len(question.evidence)
                    )
        figures[name] = {"questions": len(shares[0])} | {f"{hops}_hops": round(mean(shares[hops]), 3) for hops in HOPS}
    return figures


def speed(bench: Bench) -> Json:
    return {"three_hops": _traversal(bench.scaled(ENTITIES), bench.scaled(MEMORIES)), "routes": _routes(bench)}


def _traversal(entities: int, relations: int) -> Json:
    """Everything within three hops, in either direction, of an entity in a random graph. Medians, in process."""
    chance = random.Random(0)
    pairs = {(number, chance.randrange(number)) for number in range(1, entities)}
    while len(pairs) < relations:
        pairs.add((chance.randrange(entities), chance.randrange(entities)))
    memories = [stating(f"Unit {source}", "uses", f"Unit {target}") for source, target in pairs]
    starts = chance.choices(range(entities), k=200)

    def walk(start: int) -> int:
        view = graph.view(ANYONE, NOW)
        return len(reach(view, view.entity(key(f"Unit {start}")), 3))

    def after_a_write(start: int) -> float:
        graph.put_memories([stating(f"Unit {start}", "also_uses", "Unit 0")])
        return seconds(walk, start)

    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE edge(source INTEGER, target INTEGER, PRIMARY KEY(source, target)) WITHOUT ROWID")
        db.executemany("INSERT OR IGNORE INTO edge VALUES (?, ?)", [*pairs, *(pair[::-1] for pair in pairs)])

        def query(start: int) -> int:
            return len(db.execute(WALK, [start]).fetchall())

        graph = graph_of(*memories)
        first = seconds(walk, starts[0])
        reached = list(map(walk, starts))
        if reached != list(map(query, starts)):
            raise RuntimeError("The graph and SQLite reached different entities.")
        ours, theirs = (median(seconds(work, start) for start in starts) for work in (walk, query))
    return {
        "entities": entities,
        "relations": relations,
        "reached": round(mean(reached)),
        "sqlite_ms": round(1000 * theirs, 3),
        "scrubjay_ms": round(1000 * ours, 3),
        "times_as_fast": round(theirs / ours, 1),
        "after_a_write_ms": round(1000 * median(map(after_a_write, starts)), 3),
        "first_after_loading_ms": round(1000 * first, 3),
    }


def _routes(bench: Bench) -> Json:
    user, texts = new_user(), islice(invented.statements(), bench.scaled(MEMORIES))
    while batch := list(islice(texts, 1_000)):
        bench.say(user, batch)
    bench.drain([user])
    entities = bench.call("GET", "/entities", user_id=user)["items"]
    largest = max(entities, key=lambda entity: entity["memory_count"])
    return {
        "memories": bench.call("GET", "/stats", user_id=user)["memories"]["active"],
        "graph": latency(seconds(bench.call, "GET", "/graph", user_id=user) for _ in range(30)),
        "entity": latency(seconds(bench.call, "GET", f"/entities/{entity['id']}") for entity in entities),
        "entity_memories_median": median(entity["memory_count"] for entity in entities),
        "largest_entity": latency(seconds(bench.call, "GET", f"/entities/{largest['id']}") for _ in range(10)),
        "largest_entity_memories": largest["memory_count"],
    }
