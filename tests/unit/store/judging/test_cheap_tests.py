from datetime import UTC, datetime

import pytest

from scrubjay.assets import spacy_model
from scrubjay.candidates import Turn
from scrubjay.settings import Settings
from scrubjay_extractor.pipeline import Extractor
from scrubjay_store.domain.records import Message, Origin
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.statements import statements_of
from scrubjay_store.judging.cheap_tests import is_worth_judging
from scrubjay_store.judging.neighbours import Findings
from scrubjay_store.judging.opinions import verdicts_of
from scrubjay_store.judging.pairing import text_of

SPACE, NOW = Space.new("tenant", "user"), datetime(2026, 3, 11, tzinfo=UTC)


@pytest.fixture(scope="module")
def read():
    extractor = Extractor(spacy_model(Settings()))

    def read(text):
        origin = Origin(conversation_id="c", message_id=text)
        message = Message(key=text, origin=origin, role="user", text=text, said_at=NOW, received_at=NOW, number=0)
        found = statements_of(SPACE, message, extractor.extract([Turn(text=text, said_at=NOW)])[0], 1)
        return min(found, key=lambda statement: statement.content is None)

    return read


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        ("I keep bees", "I don't have the hives any more", True),
        ("I own a kayak", "I sold the kayak", True),
        ("I drive a Fiat", "I drive a Volvo", True),
        ("I have a fiancé", "We split up", True),
        ("I don't have kids", "I have a son", True),
        ("I have a kayak", "I have a son", False),
        ("Always answer in Welsh", "Welsh is too hard to read", True),
        ("I keep bees", "Bees are such wonderful creatures to watch on a sunny afternoon in a garden", False),
        ("I keep bees", "My bees make me happy", False),
        ("I am allergic to latex", "I am now allergic to pollen", False),
        ("I am allergic to latex", "Latex doesn't bother me now", True),
    ],
)
def test_only_what_may_tell_of_a_change_is_judged(read, earlier, later, expected):
    assert is_worth_judging(read(earlier), read(later), text_of(read(later)), nearness=2, place=0) is expected


@pytest.mark.parametrize(
    ("later", "expected"),
    [("I'm up to 9 hives", True), ("Lately my weekends are free", True), ("The hives are not cheap", False)],
)
def test_a_far_pair_is_judged_only_for_a_count_or_the_speakers_news(read, later, expected):
    assert is_worth_judging(read("I keep 4 hives"), read(later), later, nearness=1, place=0) is expected


@pytest.mark.parametrize(
    ("later", "nearness", "place", "expected"),
    [
        ("That brings my hives to 9", 1.1, 2, True),
        ("That brings my ducks to 9", 1.1, 2, False),
        ("Lately my weekends are free", 0.4, 0, True),
        ("Lately my weekends are free", 0.4, 1, False),
    ],
)
def test_a_shared_word_or_first_place_makes_up_for_distance(read, later, nearness, place, expected):
    assert is_worth_judging(read("I keep 4 hives"), read(later), later, nearness, place) is expected


@pytest.mark.parametrize(
    ("earlier", "later", "opinion", "expected"),
    [
        ("I like dark rye bread", "I like light rye bread", "ends", []),
        ("I like dark rye bread", "I like light rye bread", "repeats", []),
        ("I like jazz", "I like jazz music", "repeats", ["repeats"]),
        ("I own 3 canoes", "My shed holds 4 canoes", "repeats", []),
        ("I am allergic to tree pollen", "I am allergic to grass pollen", "ends", []),
        ("My name is Ann", "My name is Anne", "repeats", []),
        ("My aunt is a vet", "My aunt works as a veterinarian", "repeats", ["repeats"]),
        ("I'm a nurse", "I'm a senior nurse", "repeats", []),
        ("I prefer dark mode", "I prefer light mode", "compatible", []),
        ("I live in Lund", "I moved to Graz", "compatible", ["spares"]),
        ("I live in Lund with my wife", "We got divorced", "ends", ["bears_on"]),
        ("I work at Acme", "I joined Mensa", "ends", ["bears_on"]),
        ("I live in Lund", "We left Lund for Graz when I was nine", "ends", ["bears_on"]),
        ("I keep bees", "The hives from when I was ten are gone now", "ends", ["ends"]),
        ("I lend ladders", "I borrow ladders", "repeats", []),
        ("I buy old records", "I sell old records", "ends", ["bears_on"]),
        ("I buy old records", "I sell old records now", "ends", ["ends"]),
        ("I keep bees", "I think I might have sold the hives", "ends", ["bears_on"]),
    ],
)
def test_the_rules_hold_the_judge_back(read, earlier, later, opinion, expected):
    findings = Findings(read(later), neighbours=[read(earlier)])
    assert [verdict.kind for verdict in verdicts_of(SPACE, findings, {findings.pairs[0]: opinion})] == expected
