import random
import re

import pytest

from scrubjay.candidates import Turn
from tests.unit.extractor.examples import A_WEDNESDAY

PIECES = [
    *("I", "my", "sister", "we", "live in", "Oslo", "don't", "like", "tea", "and", "but", "is", "at 3pm", "'s", "she"),
    *("forget", "that", "sorry", "I meant", "always", "remind me to", "yes", "no", "31 May", "two", "ago", "used to"),
    *(",", ".", "?", '"', "*", "[redacted]", "🙂", "\n", "\x00", "½", "猫"),
]


def test_the_longest_message_is_read_to_its_end(facts):
    assert facts("the rain fell and " * 5500 + "on. I am allergic to nickel.")[-1] == "I am allergic to nickel"


def test_any_words_give_well_formed_candidates(extractor):
    rng = random.Random(1)

    def salad():
        return " ".join(rng.choices(PIECES, k=rng.randint(1, 9)))

    turns = [
        Turn(
            text=salad(), said_at=A_WEDNESDAY, previous=salad() + "?", own_previous=salad(), verbatim=rng.random() < 0.2
        )
        for _ in range(1500)
    ]
    for turn, found in zip(turns, extractor.extract(turns), strict=True):
        assert not turn.verbatim or [candidate.fact for candidate in found.candidates] == [turn.text]
        for candidate in found.candidates:
            names = {mention.name for mention in candidate.mentions}
            assert 0 <= candidate.span[0] < candidate.span[1] <= len(turn.text)
            assert turn.verbatim or "[redacted]" not in candidate.fact
            assert "*" not in candidate.position.slot
            assert all({edge.source, edge.target} <= names for edge in candidate.relations)
        for pattern in (position.slot for retraction in found.retractions for position in retraction.positions):
            assert not re.search(r"[^ |]\*|\*[^ |]", pattern), "a star stands for whole words"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pepper died yesterday", ["Pepper died yesterday"]),
        ("I fainted last week", ["I fainted last week"]),
        ("The spare key is under the mat", ["The spare key is under the mat"]),
        ("My parents are Ida and Per", ["My parents are Ida and Per"]),
        ("I'm based in Oslo and allergic to figs", ["I'm based in Oslo", "I am allergic to figs"]),
        ("I'm proud to say that I passed my driving test", ["I passed my driving test"]),
        ("I make sure to feed the hens every morning", ["I make sure to feed the hens every morning"]),
        ("I'm looking for a job", ["I'm looking for a job"]),
        ("I'd rather you answered in Dutch from now on", ["I'd rather you answered in Dutch from now on"]),
    ],
)
def test_what_may_change_later_is_remembered(facts, text, expected):
    assert facts(text) == expected
