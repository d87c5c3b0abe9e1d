"""Whether what has changed is ended, and the rest left standing."""

from datetime import UTC, datetime
from statistics import mean

from msgspec.structs import replace

from benchmarks.datasets import CHANGES, History, Json, Label
from benchmarks.harness import Bench
from scrubjay.english.words import stems


def up_to_now(history: History) -> History:
    """Moved so that its last message is said now. Else every mood and plan in it would have lapsed."""
    times = [datetime.fromisoformat(message["timestamp"]) for message in history.messages]
    delay = datetime.now(UTC) - max(times)
    moved = [turn | {"timestamp": (at + delay).isoformat()} for turn, at in zip(history.messages, times, strict=True)]
    return replace(history, messages=moved)


def fate(label: Label, memories: list[Json]) -> str:
    """`missed` if nothing was remembered of it, else `ended` or `kept`."""
    terms = set(stems(label.words))
    statuses = {
        memory["status"]
        for memory in memories
        if any(source["message_id"] in label.said for source in memory["sources"])
        and len(terms.intersection(stems(memory["fact"]))) >= len(terms) / 2
    }
    if not statuses:
        return "missed"
    # Without words, the label may mean any one of its messages' memories.
    return "ended" if ("active" not in statuses if terms else "superseded" in statuses) else "kept"


def _memories(bench: Bench, user: str) -> list[Json]:
    page = bench.call("GET", "/memories", user_id=user, mode="history", limit=1_000)
    memories: list[Json] = page["items"]
    while page["next_cursor"]:
        page = bench.call("GET", "/memories", user_id=user, mode="history", limit=1_000, cursor=page["next_cursor"])
        memories += page["items"]
    return memories


def measure(bench: Bench) -> Json:
    figures = {}
    for name, histories in {name: bench.histories(name) for name in CHANGES}.items():
        fates: dict[str, list[str]] = {"ended": [], "kept": []}
        for user, history in zip(bench.ingest([*map(up_to_now, histories)]), histories, strict=True):
            memories = _memories(bench, user)
            fates["ended"] += [fate(label, memories) for label in history.ended]
            fates["kept"] += [fate(label, memories) for label in history.kept]
        figures[name.removeprefix("changes-")] = {
            wanted: {
                "right": round(mean(one == wanted for one in found), 3),
                "never_remembered": round(found.count("missed") / len(found), 3),
                "labels": len(found),
            }
            for wanted, found in fates.items()
            if found
        }
    return figures
