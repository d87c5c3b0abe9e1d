import random
from datetime import UTC, datetime

import pytest

from scrubjay.candidates import Turn

NOW = datetime(2026, 3, 11, tzinfo=UTC)
PIECES = [
    *("I", "my", "sister", "we", "live in", "Oslo", "don't", "like", "tea", "and", "but", "is", "at 3pm", "'s", "she"),
    *("forget", "that", "sorry", "I meant", "always", "remind me to", "yes", "no", "31 May", "two", "ago", "used to"),
    *(",", ".", "?", '"', "*", "[redacted]", "🙂", "\n", "\x00", "½", "猫"),
]


@pytest.mark.parametrize(
    ("posted", "said"),
    [
        ("User lives in Oslo", "I live in Oslo"),
        ("Is vegan", "I'm vegan"),
        ("Likes hiking", "I love hiking"),
        ("The user's name is Bo", "My name is Bo"),
    ],
)
def test_a_posted_fact_is_the_speakers(only, posted, said):
    candidate = only(posted, verbatim=True)
    assert (candidate.fact, candidate.position) == (posted, only(said).position)


@pytest.mark.parametrize("text", ["User likes tea and figs", "User likes tea. Why?", "Tengo un perro", "?"])
def test_a_posted_fact_is_no_duplicate_of_a_part_of_it(only, text):
    assert only(text, verbatim=True).position != only("I like tea").position


def test_the_longest_message_is_read_to_its_end(facts):
    assert facts("the rain fell and " * 5500 + "on. I am allergic to nickel.")[-1] == "I am allergic to nickel"


def test_new_words_are_not_kept(extractor):
    def known_after(batch):
        extractor.extract([Turn(text=f"I met Zq{batch}x{n} in glorp{batch}x{n}s", said_at=NOW) for n in range(50)])
        return len(extractor._parser._nlp.vocab.strings)

    assert known_after(1) == known_after(2)


def test_any_words_give_well_formed_candidates(extractor):
    rng = random.Random(1)

    def salad():
        return " ".join(rng.choices(PIECES, k=rng.randint(1, 9)))

    turns = [
        Turn(text=salad(), said_at=NOW, previous=salad() + "?", own_previous=salad(), verbatim=rng.random() < 0.2)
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
