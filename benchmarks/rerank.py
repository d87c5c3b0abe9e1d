"""What the cross-encoder gains and costs, on a sample. Needs `[models]`: `python -m benchmarks.rerank DATA_FOLDER`."""

import json
import sys
from pathlib import Path
from statistics import mean

import psutil

from benchmarks.datasets import Json, Question
from benchmarks.harness import Bench, own_stack

SHARE_OF_HISTORIES = 0.4
QUESTIONS_A_HISTORY = 40


def _run(bench: Bench, questions: list[tuple[str, Question]], rerank: bool) -> Json:
    gateway = psutil.Process(bench.stack.supervisor.children["gateway"].process.pid)
    if warnings := bench.search(questions[0][0], "load the model", rerank=rerank)["warnings"]:
        sys.exit(warnings[0])
    shares: dict[int, list[float]] = {3: [], 10: []}
    started = sum(gateway.cpu_times()[:2])
    for user, question in questions:
        now = question.asked_at.isoformat() if question.asked_at else None
        ids = [hit["id"] for hit in bench.search(user, question.question, now=now, rerank=rerank)["messages"]]
        for depth in shares:
            shares[depth].append(len(set(ids[:depth]).intersection(question.evidence)) / len(question.evidence))
    return {f"recall_at_{depth}": round(mean(shares[depth]), 3) for depth in shares} | {
        "cpu_ms_a_search": round(1_000 * (sum(gateway.cpu_times()[:2]) - started) / len(questions)),
        "gateway_mb": bench.resident_mb(["gateway"]),
    }


def measure(bench: Bench, name: str) -> Json:
    histories = bench.histories(name)
    questions = [
        (user, question)
        for user, history in zip(bench.ingest(histories), histories, strict=True)
        for question in history.questions[:: max(1, len(history.questions) // QUESTIONS_A_HISTORY)]
    ]
    return {"questions": len(questions), "plain": _run(bench, questions, False), "rerank": _run(bench, questions, True)}


if __name__ == "__main__":
    with own_stack(Path(sys.argv[1]), SHARE_OF_HISTORIES) as own:
        for data_set in ("locomo", "longmemeval"):
            print(data_set, json.dumps(measure(own, data_set)), flush=True)
