"""How much of each question's evidence a search finds, and whether the context block holds its answer."""

import time
from collections import defaultdict
from statistics import mean

from benchmarks.datasets import History, Json, Question
from benchmarks.harness import Bench, latency
from scrubjay.english.words import stems

BUDGETS = (300, 800)


def evidence_found(bench: Bench, user: str, question: Question) -> float:
    now = question.asked_at.isoformat() if question.asked_at else None
    found = {message["id"] for message in bench.search(user, question.question, now=now)["messages"]}
    return len(found.intersection(question.evidence)) / len(question.evidence)


def answer_terms(history: History, question: Question) -> set[str]:
    """Those that the question lacks. None, unless the evidence has them all: a sum or a date can't be looked for."""
    evidence = " ".join(message["content"] for message in history.messages if message["id"] in question.evidence)
    terms = set(stems(question.answer)).difference(stems(question.question))
    return terms if terms.issubset(stems(evidence)) else set()


def _blocks(bench: Bench, users: list[tuple[str, History]], budget: int) -> Json:
    answered, sizes, timings = [], [], []
    for user, history in users:
        for question in history.questions:
            if terms := answer_terms(history, question):
                now = question.asked_at.isoformat() if question.asked_at else None
                body = {"user_id": user, "query": question.question, "now": now, "max_tokens": budget}
                started = time.perf_counter()
                block = bench.call("POST", "/context", body)
                timings.append(time.perf_counter() - started)
                answered.append(terms.issubset(stems(block["text"])))
                sizes.append(block["tokens"])
    if not answered:
        return {"questions": 0}
    tokens = {"mean_tokens": round(mean(sizes)), "most_tokens": max(sizes)}
    return {"answer_in_block": round(mean(answered), 3), "questions": len(answered), **tokens, **latency(timings)}


def _preference_found(bench: Bench, user: str, question: Question) -> bool:
    memories = bench.search(user, question.question, top_k=5)["memories"]
    return any(source["message_id"] in question.evidence for memory in memories for source in memory["sources"])


def measure(bench: Bench) -> Json:
    figures = {}
    for name in ("locomo", "longmemeval"):
        histories, shares = bench.histories(name), defaultdict(list)
        users = list(zip(bench.ingest(histories), histories, strict=True))
        for user, history in users:
            for question in history.questions:
                shares[question.category].append(evidence_found(bench, user, question))
        every = [share for category in shares.values() for share in category]
        figures[name] = {
            "recall_at_10": round(mean(every), 3),
            "questions": len(every),
            "by_category": {category: round(mean(shares[category]), 3) for category in sorted(shares)},
            "block": {budget: _blocks(bench, users, budget) for budget in BUDGETS},
        }
    return figures


def preferences(bench: Bench) -> Json:
    histories = bench.histories("preferences")
    found = [
        _preference_found(bench, user, question)
        for user, history in zip(bench.ingest(histories), histories, strict=True)
        for question in history.questions
    ]
    return {"in_top_5": round(mean(found), 3), "questions": len(found)}
