"""How much of each question's evidence a search with default settings finds."""

from collections import defaultdict
from statistics import mean

from benchmarks.datasets import Json, Question
from benchmarks.harness import Bench


def evidence_found(bench: Bench, user: str, question: Question) -> float:
    now = question.asked_at.isoformat() if question.asked_at else None
    found = {message["id"] for message in bench.search(user, question.question, now=now)["messages"]}
    return len(found.intersection(question.evidence)) / len(question.evidence)


def _preference_found(bench: Bench, user: str, question: Question) -> bool:
    memories = bench.search(user, question.question, top_k=5)["memories"]
    return any(source["message_id"] in question.evidence for memory in memories for source in memory["sources"])


def measure(bench: Bench) -> Json:
    figures = {}
    for name in ("locomo", "longmemeval"):
        histories, shares = bench.histories(name), defaultdict(list)
        for user, history in zip(bench.ingest(histories), histories, strict=True):
            for question in history.questions:
                shares[question.category].append(evidence_found(bench, user, question))
        every = [share for category in shares.values() for share in category]
        figures[name] = {
            "recall_at_10": round(mean(every), 3),
            "questions": len(every),
            "by_category": {category: round(mean(shares[category]), 3) for category in sorted(shares)},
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
