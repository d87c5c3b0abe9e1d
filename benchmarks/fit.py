"""Fits the ranking's weights on the public sets, writes them to weights.json, and prints held-out figures."""

import argparse
import asyncio
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from benchmarks.datasets import History, Question
from benchmarks.harness import own_stack
from scrubjay.settings import Settings
from scrubjay_store.adapters.embedding import Meaning, load_embedder
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import OPERATOR, Access
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cache import UserCache
from scrubjay_store.index.cached_user import CachedUser
from scrubjay_store.index.columns import Floats
from scrubjay_store.index.query import Query, read_query
from scrubjay_store.index.ranking.rank import SHORTLIST, WEIGHTS_FILE, Ranking, Weights

# What one question counts for, so that the largest set doesn't decide alone.
SETS = {
    "messages": {"locomo": 1, "longmemeval": 5, "preferences": 0.2},
    "memories": {"locomo": 0.5, "longmemeval": 2, "preferences": 3},
}
# The public sets have no overrides, fading or codes, and count outdated messages as evidence.
CHOSEN = {
    "messages": {"identifier": 2.0, "recent": 0.2, "current": 1.0},
    "memories": {"identifier": 2.5, "recent": 0.2, "importance": 6.2, "strength": 0.3},
}
# Nor do they have many short questions about one fact among several, or among other people's.
AT_LEAST = {
    "messages": {"meaning": 1.0, "fact_keywords": 0.3, "first_or_last": 1.5},
    "memories": {"meaning": 5.0, "keywords": 1.5, "coverage": 1.5, "first_or_last": 2.0, "own": 5.0},
}
TOP = {"messages": 10, "memories": 5}
SHRINKAGE = 0.5
FOLDS = 5


@dataclass(frozen=True)
class Example:
    """A question's shortlist, padded to full length."""

    dataset: str
    history: int
    names: list[str]
    values: Floats
    holds: NDArray[np.bool_]
    """For each row, which of the question's evidence it is, or came from."""
    length: int


def questions_of(cached: CachedUser, history: History) -> list[Query]:
    speakers = cached.index.speakers_for(Viewer())
    return [read_query(asked.question, speakers, asked.asked_at or clock.now()) for asked in history.questions]


def examples_of(
    cached: CachedUser, asked: Question, query: Query, meaning: Meaning, dataset: str, history: int
) -> Iterator[tuple[str, Example]]:
    ranking = Ranking(cached.index, query, Viewer(), clock.now())
    ranking.add_meaning(meaning)
    active, visible = cached.index.memories.active(clock.now()), cached.index.messages.visible(Viewer())
    for kind, measured in (("memories", ranking.memories(active)), ("messages", ranking.messages(visible))):
        values = np.zeros((SHORTLIST[kind], len(measured.names)), np.float32)
        holds = np.zeros((SHORTLIST[kind], len(asked.evidence)), bool)
        values[: len(measured.keys)] = measured.values.T
        for place, key in enumerate(measured.keys):
            sources = cached.memories[key].sources if kind == "memories" else [cached.messages[key].origin]
            holds[place] = [any(source.message_id == id_ for source in sources) for id_ in asked.evidence]
        yield kind, Example(dataset, history, measured.names, values, holds, len(measured.keys))


def fit(kind: str, examples: list[Example]) -> NDArray[np.float64]:
    """Raises each piece of evidence above the rows that are none. No weight may be negative."""
    values = np.array([example.values for example in examples], np.float64)
    rivals = np.array([(np.arange(SHORTLIST[kind]) < e.length) & ~e.holds.any(axis=1) for e in examples])
    pieces = [
        (number, holders, SETS[kind][example.dataset] / example.holds.shape[1])
        for number, example in enumerate(examples)
        for holders in example.holds.T
        if holders.any() and rivals[number].any()
    ]
    asked, holders, worth = map(np.array, zip(*pieces, strict=True))

    def loss(weights: NDArray[np.float64]) -> tuple[float, Any]:
        scores = (values @ weights)[asked]
        wrong, right = np.where(rivals[asked], scores, -np.inf), np.where(holders, scores, -np.inf)
        all_wrong, all_right = logsumexp(wrong, axis=1, keepdims=True), logsumexp(right, axis=1, keepdims=True)
        # Having a few rivals ahead costs little, since only the top of the list is asked for.
        lag = (all_wrong - all_right)[:, 0] - np.log(TOP[kind] / 3)
        slopes = np.zeros(rivals.shape)
        np.add.at(
            slopes, asked, (worth * expit(lag))[:, None] * (np.exp(wrong - all_wrong) - np.exp(right - all_right))
        )
        total = worth @ np.logaddexp(0, lag) + SHRINKAGE * weights @ weights / 2
        return total, np.tensordot(slopes, values) + SHRINKAGE * weights

    bounds = [((AT_LEAST[kind] | CHOSEN[kind]).get(name, 0), CHOSEN[kind].get(name)) for name in examples[0].names]
    return np.asarray(minimize(loss, np.ones(len(bounds)), jac=True, bounds=bounds, tol=1e-6).x)


def _found(kind: str, example: Example, weights: NDArray[np.float64]) -> float:
    best = np.argsort(-(example.values[: example.length] @ weights))[: TOP[kind]]
    return float(example.holds[best].any(axis=0).mean())


def held_out(kind: str, examples: list[Example]) -> dict[str, float]:
    """Each history is scored by weights that were fitted without it."""
    found: dict[str, list[float]] = {dataset: [] for dataset in SETS[kind]}
    for fold in range(FOLDS):
        weights = fit(kind, [example for example in examples if example.history % FOLDS != fold])
        for example in examples:
            if example.history % FOLDS == fold:
                found[example.dataset].append(_found(kind, example, weights))
    return {dataset: round(float(np.mean(shares)), 3) for dataset, shares in found.items() if shares}


def fitted(kind: str, examples: list[Example]) -> Weights:
    """The midpoint is set so that four in five pieces of evidence score 0.5 or more."""
    weights = fit(kind, examples)
    sums = [(e.values[holders] @ weights).max() for e in examples for holders in e.holds.T if holders.any()]
    named = dict(zip(examples[0].names, weights.round(2).tolist(), strict=True))
    return Weights(round(float(np.quantile(sums, 0.2)), 2), named)


def write(weights: dict[str, Weights]) -> None:
    WEIGHTS_FILE.write_text(json.dumps(msgspec.to_builtins(weights), indent=2) + "\n")


async def _collect(settings: Settings, sets: dict[str, list[tuple[str, History]]]) -> dict[str, list[Example]]:
    embedder, db = load_embedder(settings), Database(settings)
    cache = UserCache(db, embedder.model, max_bytes=1)
    examples: dict[str, list[Example]] = {kind: [] for kind in SETS}
    async with db.client:
        for dataset, users in sets.items():
            for number, (user, history) in enumerate(users):
                cached = await cache.of(Access(OPERATOR), user)
                for asked, query in zip(history.questions, questions_of(cached, history), strict=True):
                    meaning = await embedder.query(query.text)
                    for kind, example in examples_of(cached, asked, query, meaning, dataset, number):
                        examples[kind].append(example)
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fit", description=__doc__)
    parser.add_argument("--data", type=Path, default=Settings().cache / "data", help="the public data (%(default)s)")
    with own_stack(parser.parse_args().data, scale=1) as bench:
        histories = {dataset: bench.histories(dataset) for dataset in SETS["messages"]}
        sets = {dataset: list(zip(bench.ingest(some), some, strict=True)) for dataset, some in histories.items()}
        examples = asyncio.run(_collect(bench.stack.settings, sets))
    write({kind: fitted(kind, some) for kind, some in examples.items()})
    for kind, some in examples.items():
        print(f"Evidence in the first {TOP[kind]} {kind}, held out: {held_out(kind, some)}")


if __name__ == "__main__":
    main()
