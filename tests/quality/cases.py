"""The gate's cases: how a group's file is read, and how one case is played and checked."""

import re
import tomllib
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from tests.e2e.caller import ok


class Miss(Exception):
    """The product did not do what a case expects."""


def expect(holds, otherwise):
    if not holds:
        raise Miss(otherwise)


def say(caller, turn):
    """Sends one turn, and returns the memories that it made or changed."""
    fields = {"content": turn} if isinstance(turn, str) else dict(turn)
    if "days_ago" in fields:
        fields["timestamp"] = (datetime.now(UTC) - timedelta(days=fields.pop("days_ago"))).isoformat()
    response = caller.try_post("/memories", **fields) if "fact" in fields else caller.try_say(fields)
    expect(response.status_code != 422, f"{turn} was refused: {response.text}")
    reply = ok(response)
    return [result["memory"] for result in ([reply] if "fact" in fields else reply["results"])]


def play(caller, turns):
    """Returns what the first turn's memories are after the last turn, and all the user's memories."""
    first = {memory["id"] for memory in say(caller, turns[0]) if memory["status"] == "active"}
    expect(first, "the first turn left no memory")
    for turn in turns[1:]:
        say(caller, turn)
    memories = caller.memories(mode="history")
    return [memory for memory in memories if memory["id"] in first], memories


def shown(memories):
    return [f"{memory['fact']} ({memory['status']})" for memory in memories]


def ends(turns, caller):
    first, memories = play(caller, turns)
    expect(any(memory["status"] != "active" for memory in first), f"nothing ended: {shown(memories)}")


def keeps(turns, caller):
    first, memories = play(caller, turns)
    expect(first and all(memory["status"] == "active" for memory in first), f"ended: {shown(memories)}")
    expect(all(memory["source_count"] == 1 for memory in first), f"taken for a repeat: {shown(memories)}")
    expect(all(memory["standing"] != "conflicted" for memory in first), f"taken for a conflict: {shown(memories)}")


def repeats(turns, caller):
    _, memories = play(caller, turns)
    states = [(memory["status"], memory["source_count"]) for memory in memories]
    expect(states == [("active", len(turns))], f"not one memory: {shown(memories)}")


def matches(wanted, memory):
    """`wanted` is a pattern for the fact, or a table of that pattern and a tag."""
    pattern, tag = (wanted, None) if isinstance(wanted, str) else (wanted["fact"], wanted["tag"])
    return re.search(pattern, memory["fact"], re.IGNORECASE) and (tag is None or tag in memory["tags"])


@dataclass
class Story:
    turns: list
    active: list = field(default_factory=list)
    ended: list = field(default_factory=list)
    absent: list = field(default_factory=list)
    count: int | None = None

    def __call__(self, caller):
        for turn in self.turns:
            say(caller, turn)
        memories = caller.memories(mode="history")
        active = [memory for memory in memories if memory["status"] == "active"]
        for wanted in self.active:
            expect(any(matches(wanted, memory) for memory in active), f"{wanted} is not active: {shown(memories)}")
        for wanted in self.ended:
            expect(any(matches(wanted, memory) for memory in memories), f"{wanted} was never kept: {shown(memories)}")
        for wanted in self.ended + self.absent:
            expect(not any(matches(wanted, memory) for memory in active), f"{wanted} is active: {shown(memories)}")
        expect(self.count in (None, len(active)), f"{len(active)} are active: {shown(memories)}")


@dataclass
class Group:
    name: str
    floor: float
    cases: list
    """Each is its turns, and a check that takes a new user's `Caller` and raises `Miss`."""


def read_group(path):
    data = tomllib.loads(path.read_text())
    floor = data.pop("floor")
    cases = [(story["turns"], Story(**story)) for story in data.pop("stories", [])]
    checks = {"ends": ends, "keeps": keeps, "repeats": repeats}
    cases += [(turns, partial(checks[kind], turns)) for kind, listed in data.items() for turns in listed]
    return Group(path.stem, floor, cases)


GROUPS = [read_group(path) for path in sorted((Path(__file__).parent / "groups").glob("*.toml"))]
