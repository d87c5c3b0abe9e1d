from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scrubjay.candidates import Claim
from scrubjay_store.domain.fold import fold
from scrubjay_store.domain.markers import marker
from scrubjay_store.domain.memory_building import memories_of
from scrubjay_store.domain.records import Content, Edit, Origin, Statement, Verdict
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.verdicts import verdict

START = datetime(2025, 1, 1, tzinfo=UTC)
NOW = datetime(2026, 1, 1, tzinfo=UTC)
SPACE = Space.new("tenant", "user")


def statement(day, words):
    """`"not riga? @ann"` is a doubtful denial by Ann. A first word `ends`, `forgets` or `erased` is the kind."""
    words, _, speaker = words.partition(" @")
    kind, _, rest = words.partition(" ")
    kind, words = (kind, rest) if kind in ("ends", "forgets", "erased") else ("says", words)
    value = words.removeprefix("not").strip(" ?")
    said = Statement(
        key=f"{day}-{kind}-{words}-{speaker}",
        slot="home",
        value=value,
        negated=words.startswith("not"),
        doubtful=words.endswith("?"),
        message=f"m{day}",
        span=(0, 1),
        origin=Origin(conversation_id=f"c{day}", message_id=f"m{day}", speaker=speaker or None),
        said_at=START + timedelta(days=day),
        received_at=START,
        number=0,
        content=Content(fact=words, claim=Claim("user", "lives_in", value), tags=(), importance=0.9, confidence=0.9),
    )
    if kind in ("ends", "forgets"):
        return verdict(SPACE, said, kind, said.claim)
    return marker(SPACE, said, NOW) if kind == "erased" else said


def story(*words):
    return [statement(day, said) for day, said in enumerate(words)]


def folded(said):
    once = {each.key: each for each in said}.values()
    return fold(*([each for each in once if type(each) is kind] for kind in (Statement, Verdict)))


def memories(statements, known=()):
    return list(memories_of(folded(statements), list(known), {memory.key: memory for memory in known}, NOW).values())


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (["riga", "riga"], ["riga active confirmed"]),
        (["riga", "oslo"], ["riga superseded stated", "oslo active stated"]),
        (["riga", "oslo", "riga"], ["riga superseded stated", "oslo superseded stated", "riga active stated"]),
        (["riga", "not riga"], ["riga superseded stated", "not riga active stated"]),
        (["riga", "not oslo"], ["riga active stated", "not oslo active stated"]),
        (["riga", "not"], ["riga superseded stated", "not active stated"]),
        (["not", "riga"], ["not superseded stated", "riga active stated"]),
        (["riga", ""], ["riga active confirmed"]),
        (["", "riga"], [" superseded stated", "riga active stated"]),
        (["riga", "oslo?"], ["riga active stated", "oslo? active unverified"]),
        (["oslo?", "oslo"], ["oslo active stated"]),
        (["oslo?", "riga"], ["oslo? superseded unverified", "riga active stated"]),
        (["riga", "ends riga"], ["riga superseded stated"]),
        (["riga", "ends oslo"], ["riga active stated"]),
        (["riga", "ends "], ["riga superseded stated"]),
        (["ends riga", "riga"], ["riga active stated"]),
        (["riga", "forgets riga"], ["riga archived stated"]),
        (["riga", "forgets riga", "riga"], ["riga active confirmed"]),
        (["riga", "erased oslo"], ["riga superseded stated"]),
        (["erased oslo", "oslo"], ["oslo active stated"]),
        (["riga @ann", "oslo @bo"], ["riga active unverified", "oslo active conflicted"]),
        (["riga @ann", "riga @cy", "oslo @bo"], ["riga active conflicted", "oslo active unverified"]),
        (["riga @ann", "oslo @bo", "oslo @ann"], ["riga superseded stated", "oslo active confirmed"]),
        (["riga @ann", "oslo @Ann"], ["riga superseded stated", "oslo active stated"]),
    ],
)
def test_a_slots_story(said, expected):
    assert [f"{m.content.fact} {m.status} {m.standing}" for m in memories(story(*said))] == expected


def test_a_superseded_memory_says_until_when_and_by_what():
    old, new = memories(story("riga", "oslo"))
    assert (old.valid_from, old.valid_to, old.ended_by.message_id) == (START, new.valid_from, "m1")


def test_a_memory_that_is_cut_in_two_keeps_its_id_and_pin_in_the_later_half():
    january, february, march = story("riga", "oslo", "riga")
    [whole] = memories([january, march])
    pinned = replace(whole, edits=(Edit(NOW, {"importance_score": 0.1}),))
    first, _, last = memories_of(folded([january, february, march]), [pinned], {}, NOW + timedelta(1)).values()
    assert (last.key, last.pinned, last.content.importance) == (whole.key, True, 0.1)
    assert (first.key != whole.key, first.pinned) == (True, False)


def test_archiving_one_side_settles_a_conflict():
    said = story("riga @ann", "oslo @bo")
    riga, oslo = memories(said)
    riga, oslo = memories(said, [riga, replace(oslo, edits=(Edit(NOW, {"status": "archived"}),))])
    assert (riga.standing, riga.conflicts_with, oslo.status) == ("stated", (), "archived")


WORDS = st.builds(
    "{}{}{}{}".format,
    st.sampled_from(["", "", "", "not ", "ends ", "forgets ", "erased "]),
    st.sampled_from(["riga", "oslo", "pune", ""]),
    st.sampled_from(["", "", "?"]),
    st.sampled_from(["", " @ann", " @bo"]),
)


def without_ids(found):
    facts = {memory.key: memory.sources for memory in found}
    return [
        (m.content, m.status, m.standing, m.valid_from, m.valid_to, m.sources, m.ended_by,
         [facts[key] for key in m.conflicts_with])
        for m in found
    ]  # fmt: skip


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.builds(statement, st.integers(0, 4), WORDS), min_size=1, max_size=8), st.data())
def test_the_order_of_arrival_and_repetition_change_nothing(statements, data):
    repeats = data.draw(st.lists(st.sampled_from(statements), max_size=4))
    arrived, known = [], []
    for step, said in enumerate(data.draw(st.permutations(statements + repeats))):
        arrived.append(said)
        known = list(memories_of(folded(arrived), known, {}, NOW + timedelta(step)).values())
    assert len({memory.key for memory in known}) == len(known)
    assert without_ids(known) == without_ids(memories(statements))
