"""Scrubjay beside mem0, on the same histories in one run."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, median

import msgspec

from benchmarks.datasets import History, Json
from benchmarks.harness import Bench, latency, new_user, seconds
from benchmarks.recall import evidence_found
from scrubjay import assets
from scrubjay.settings import Settings
from scrubjay.stack import SERVICES

HISTORIES = 3
# PyTorch comes first and alone, so that pip's own configuration may choose a build without CUDA.
REQUIREMENTS = (["torch==2.13.0"], ["mem0ai==2.2.1", "sentence-transformers", "fastembed", "spacy>=3.8,<3.9"])


def measure(bench: Bench) -> Json:
    histories = bench.histories("locomo")[:HISTORIES]
    ours, theirs = _scrubjay(bench, histories), _mem0(bench.stack.settings, histories)
    return {
        "messages": sum(len(history.messages) for history in histories),
        "questions": sum(len(history.questions) for history in histories),
        "scrubjay": ours,
        "mem0": theirs,
        "ingest_ratio": round(ours["messages_per_s"] / theirs["messages_per_s"], 1),
        "search_ratio": round(theirs["search"]["p50_ms"] / ours["search"]["p50_ms"], 1),
        "first_search_ratio": round(theirs["search"]["p50_ms"] / ours["first_search_ms"], 1),
    }


def _figures(histories: list[History], writing: float, timings: list[float], shares: list[float]) -> Json:
    return {
        "recall_at_10": round(mean(shares), 3),
        "messages_per_s": round(sum(len(history.messages) for history in histories) / writing, 1),
        "search": latency(timings),
    }


def _scrubjay(bench: Bench, histories: list[History]) -> Json:
    started = time.perf_counter()
    users = bench.ingest(histories)
    writing, timings, shares = time.perf_counter() - started, [], []
    for user, history in zip(users, histories, strict=True):
        for question in history.questions:
            started = time.perf_counter()
            shares.append(evidence_found(bench, user, question))
            timings.append(time.perf_counter() - started)
    resident = {"resident_mb": bench.resident_mb(SERVICES), "with_servers_mb": bench.resident_mb()}
    first = {"first_search_ms": _first_search_ms(bench, users, histories)}
    return _figures(histories, writing, timings, shares) | first | resident


def _first_search_ms(bench: Bench, users: list[str], histories: list[History]) -> float:
    """On a gateway that heard none of the writes, and so has warmed nobody."""
    with bench.another_gateway() as cold:
        cold.search(new_user(), "canoe")
        pairs = zip(users, histories, strict=True)
        return round(1000 * median(seconds(evidence_found, cold, user, h.questions[0]) for user, h in pairs), 1)


def _mem0(settings: Settings, histories: list[History]) -> Json:
    # mem0 wants the spaCy model as an installed package, which is what lies above the model's folder.
    environment = os.environ | {"PYTHONPATH": str(assets.spacy_model(settings).parents[1])}
    command = [_python(settings.cache / "mem0"), "-P", Path(__file__).with_name("peer_mem0.py")]
    output = subprocess.check_output(command, input=msgspec.json.encode(histories), env=environment)
    run = json.loads(output.splitlines()[-1])
    return _figures(histories, run["writing"], run["timings"], run["shares"]) | {"resident_mb": run["resident_mb"]}


def _python(folder: Path) -> Path:
    """mem0 gets an environment of its own, since it needs PyTorch."""
    python, complete = folder / "bin" / "python", folder / ".complete"
    if not complete.exists():
        print(f"Installing mem0 into {folder}", file=sys.stderr)
        subprocess.check_call([sys.executable, "-m", "venv", folder])
        for requirements in REQUIREMENTS:
            subprocess.check_call(
                [python, "-m", "pip", "install", "--quiet", *requirements, "psutil"], stdout=sys.stderr
            )
        complete.touch()
    return python
