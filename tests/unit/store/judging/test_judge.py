import numpy as np
import pytest

from scrubjay.settings import Settings
from scrubjay_store.judging.judge import SURE_OF_ENDING, Pair, load_judge, pooled

ENDED = [
    ("I row with the harbour club on Sundays", "I've left the harbour club and don't row any more."),
    ("Remind me to descale the kettle", "I descaled the kettle this morning."),
    ("I've knitted six squares of the blanket", "The blanket is up to eleven squares now."),
    ("I live in Tarragona", "I moved to Aberdeen."),
    ("I moved to Lund", "I moved to Graz"),
    ("Invoice 5530 is unpaid", "Invoice 5530 is paid"),
]
STANDING = [
    ("I row with the harbour club on Sundays", "The harbour club has bought a new boat."),
    ("Remind me to descale the kettle", "I still haven't descaled the kettle."),
    ("I like oolong", "I like rooibos."),
    ("I live in Tarragona", "My aunt moved to Aberdeen."),
    ("Invoice 5530 is unpaid", "Invoice 8172 is paid"),
]
ODD = ["", " ", "[SEP] [CLS]", "猫を飼っています 🐈", "\x00", "word " * 100_000, "x" * 100_000]


@pytest.fixture(scope="module")
def judge():
    return load_judge(Settings())


def is_near(judge, earlier, later):
    return judge.sketches([earlier], "earlier")[0].astype(int) @ judge.sketches([later], "later")[0] >= judge.threshold


@pytest.mark.parametrize("pair", ENDED)
async def test_a_change_is_found_and_ends_the_earlier_statement(judge, pair):
    assert is_near(judge, *pair)
    assert await judge.opinions([pair]) == ["ends"]


@pytest.mark.parametrize("pair", STANDING)
async def test_a_look_alike_neither_ends_nor_repeats(judge, pair):
    assert await judge.opinions([pair]) in (["unrelated"], ["compatible"])


@pytest.mark.parametrize(("later", "is_spared"), [("I moved to Pune", False), ("I moved to Chapter Five", True)])
async def test_it_takes_both_readers_to_overrule_a_slot(judge, later, is_spared):
    assert (await judge.opinions([Pair("I moved to Vigo", later, shares_a_slot=True)]) == ["compatible"]) is is_spared


async def test_it_takes_both_readers_to_merge(judge):
    assert await judge.opinions([("I went vegan", "I went vegetarian")]) != ["repeats"]


async def test_a_paraphrase_repeats(judge):
    assert await judge.opinions([("I'm scared of wasps", "Wasps frighten me.")]) == ["repeats"]


@pytest.mark.parametrize(
    ("one", "other", "is_ending"),
    [(0.9, 0.9, True), (0.99, 0.3, True), (0.95, 0.001, False), (1, 0, False), (1, 1, True)],
)
def test_one_readers_firm_no_outweighs_the_others_yes(one, other, is_ending):
    assert (pooled(one, other) >= SURE_OF_ENDING) is is_ending


def test_strangers_are_not_paired(judge):
    assert not is_near(judge, "I like oolong", "My aunt teaches geometry.")


async def test_an_opinion_is_the_same_in_any_batch(judge):
    pairs = [*ENDED, *STANDING, *ENDED]
    assert await judge.opinions(pairs) == [(await judge.opinions([pair]))[0] for pair in pairs]


@pytest.mark.parametrize("side", ["earlier", "later"])
def test_a_sketch_is_the_same_in_any_batch(judge, side):
    texts = [text for pair in ENDED + STANDING for text in pair] + ODD
    assert np.array_equal(judge.sketches(texts, side), np.vstack([judge.sketches([text], side) for text in texts]))


@pytest.mark.parametrize("text", ODD, ids=range(len(ODD)))
async def test_odd_text_ends_nothing(judge, text):
    assert "ends" not in await judge.opinions([("I like oolong", text), (text, text)])


async def test_nothing_to_judge(judge):
    assert await judge.opinions([]) == []
    assert judge.sketches([], "later").shape == (0, judge.sketches(["a"], "earlier").shape[1])
