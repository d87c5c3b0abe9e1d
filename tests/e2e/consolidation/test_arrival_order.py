"""The same messages give the same memories, in whatever order and batches they reach the store."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.e2e.caller import Caller, turn

# The lines of one theme bear on each other: by slot, by pattern, by the judge, by key, by name or as parts.
THEMES = [
    [
        "I live in Porto.",
        "I moved to Riga.",
        "I'm based in Porto.",
        "I think I might live in Oslo.",
        "Forget about Riga.",
        {"fact": "Lives in Oslo and is allergic to figs"},
        "I'm not allergic to figs.",
    ],
    [
        "I have a dog called Pepper.",
        "Pepper died last night.",
        "I have two dogs.",
        "I don't have any pets.",
        "Forget that I have a dog.",
    ],
    [
        "Remind me to renew my passport.",
        "Passport's done.",
        "I need to renew my passport.",
        "Remind me to call the vet.",
    ],
    [
        "I love jazz.",
        "I'm really into jazz music.",
        "I've gone off jazz lately.",
        "I can't stand jazz.",
        "I love opera.",
    ],
    ["I've read three of the books so far.", "I'm up to five of the books now.", "I've read nine of the books so far."],
    [
        "My name is Runa.",
        {"fact": "Runa lives in Bergen"},
        "I live in Bodø.",
        {"fact": "Runa works at Norvik"},
        "I work at Halden Print.",
    ],
    [
        {"fact": "Plan: Pro", "key": "plan"},
        {"fact": "Tarif: Basis", "key": "plan"},
        "I'm on the Pro plan.",
        {"fact": "Plan: Pro", "project": "shop"},
    ],
    [
        turn("Our rent is 900 euros.", name="Ann"),
        turn("Our rent is 950 euros.", name="Bo"),
        turn("Our rent is 950 euros.", name="Ann"),
    ],
]
COMPARED = ("fact", "status", "standing", "tags", "valid_from", "valid_to", "lasts", "expires_at", "source_count")


def send(me, day, said, *, wait):
    where = {"conversation_id": f"day{day}"}
    timestamp = f"2025-01-{day:02}T12:00:00Z"
    if "fact" in said and isinstance(said, dict):
        me.remember(**said, **where, timestamp=timestamp)
    else:
        me.say((turn(said) if isinstance(said, str) else said) | {"timestamp": timestamp}, **where, wait=wait)


def outcome(me):
    me.settle()
    memories = me.memories(mode="history")
    names = {memory["id"]: (memory["fact"], memory["valid_from"]) for memory in memories}
    return sorted(
        (
            *(str(memory[name]) for name in COMPARED),
            [(source["conversation_id"], source["span"]) for source in memory["sources"]],
            str(memory["ended_by"] and [memory["ended_by"][name] for name in ("conversation_id", "span", "by")]),
            str(names.get(memory["superseded_by"])),
            sorted(names[rival] for rival in memory["conflicts_with"]),
        )
        for memory in memories
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_arrival_changes_nothing(api, user, seed):
    chance = random.Random(seed)
    lines = [*THEMES[seed], *chance.choice(THEMES), *chance.choice(THEMES)]
    story = list(enumerate(chance.sample(lines, len(lines)), 1))
    arrivals = [(story, True), (story[::-1], True), *((chance.sample(story, len(story)), w) for w in (True, False))]

    def play(number, order, wait):
        me = Caller(api, f"{user}-{number}")
        for day, said in order:
            send(me, day, said, wait=wait)
        return me, outcome(me)

    with ThreadPoolExecutor() as pool:
        (me, in_order), *others = pool.map(play, range(len(arrivals)), *zip(*arrivals, strict=True))
    assert any(memory[1] != "active" for memory in in_order)
    assert [memories for _, memories in others] == [in_order] * len(others)
    me.job("/train", conversations="all")
    assert outcome(me) == in_order
