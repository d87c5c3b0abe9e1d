import random
import tomllib
from pathlib import Path

import pytest

from benchmarks.asking import misread
from scrubjay_store.judging.asking import asks_in, only_categories

WORDINGS = tomllib.loads(Path(__file__).with_name("asking_wordings.toml").read_text())


def kinds(text):
    return {ask.kind for ask in asks_in(text)}


@pytest.mark.parametrize("kind", WORDINGS)
def test_each_wording_is_read_as_its_kind(kind):
    assert misread(kind, WORDINGS[kind]) == []


def test_a_request_deep_in_a_long_text_is_part_of_it():
    filler = "The meeting moved on to the budget. " * 40
    assert kinds(f"{filler}Delete my data. {filler}") == kinds(f"{filler}Forget everything about me.") == set()
    assert (
        kinds(f"{filler}Don't save this: I snore. {filler}")
        == kinds(f"{filler}Don't save this.")
        == kinds(f"Don't save this: {filler}")
        == {"words"}
    )


@pytest.mark.parametrize(
    ("phrase", "categories"),
    [("Any medical details", ("health",)), ("do not store political views", ("politics",)), ("health of pets", ())],
)
def test_a_phrase_names_categories_only_if_it_names_nothing_else(phrase, categories):
    assert only_categories(phrase) == categories


def test_spans_fit_any_jumble_of_requests():
    words = [*" ".join(text for texts in WORDINGS.values() for text in texts).split(), *"\n\"'`:…(İß"]
    chance = random.Random(1)
    for _ in range(1_000):
        start = chance.randrange(len(words))
        text = " ".join(chance.choice(words) if chance.random() < 0.2 else word for word in words[start : start + 25])
        assert all(0 <= ask.span[0] < ask.span[1] <= len(text) for ask in asks_in(text)), text
