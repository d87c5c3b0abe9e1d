import random

import pytest

from scrubjay.candidates import IMPORTANCES, Candidate, Claim, Extraction, Position, Remark, Retraction
from scrubjay.settings import Settings
from scrubjay_store.judging.screen import english, foreign
from scrubjay_store.judging.screen.decisions import of_english, of_foreign
from scrubjay_store.judging.screen.screen import Screen

WORTH_KEEPING = [
    "I keep ferrets",
    "I'm allergic to walnuts",
    "My brother restores clocks",
    "Bruno plays the oboe",
    "I can't stand liquorice",
    "The invoicing service uses MariaDB",
    "I'm sailing to Bergen next Tuesday",
    "Always answer in Finnish",
]
IDLE = [
    "I'm ready for the next exercise",
    "I prefer the third draft",
    "I keep getting an IndexError",
    "I need a recipe for goulash",
    "I need to know my overdraft limit",
    "I'm back from dinner",
    "I'll try those",
    "Never stop trying",
    "Corwin sets out to avenge the old king",
]


def candidate(fact, *tags, span=None, **fields):
    tags = tags or ("fact",)
    return Candidate(
        fact=fact,
        importance_score=IMPORTANCES[tags[0]],
        tags=tags,
        claim=Claim("user", "states", fact),
        position=Position(f"user|states|{fact.lower()}"),
        span=span or (0, len(fact)),
        **fields,
    )


@pytest.fixture(scope="module")
def screen():
    return Screen(Settings())


async def left_of(screen, *candidates, **rest):
    [sifted] = await screen.sift([Extraction(candidates, **rest)])
    return sifted.extraction


async def test_it_keeps_facts_and_drops_idle_talk(screen):
    left = await left_of(screen, *map(candidate, WORTH_KEEPING + IDLE))
    assert [kept.fact for kept in left.candidates] == WORTH_KEEPING


async def test_a_chance_does_not_vary_with_its_batch(screen):
    async def chances(facts):
        sifted = await screen.sift([Extraction((candidate(fact),)) for fact in facts])
        return {decision.candidate.fact: decision.chance for each in sifted for decision in each.decisions}

    facts = WORTH_KEEPING + IDLE
    alone = {fact: (await chances([fact]))[fact] for fact in facts}
    assert await chances(random.Random(0).sample(facts * 3, 3 * len(facts))) == alone


async def test_what_was_requested_passes(screen):
    requested = candidate(IDLE[0], requested=True)
    assert (await left_of(screen, requested)).candidates == (requested,)


async def test_a_dropped_clause_becomes_a_remark_once_and_ends_nothing_by_rule(screen):
    dropped = candidate(IDLE[0], span=(4, 35))
    by_rule, forget = Retraction(span=(4, 35), about="exercise"), Retraction(span=(4, 35), forget=True)
    assert await left_of(screen, dropped, retractions=(by_rule, forget)) == Extraction(
        retractions=(forget,), remarks=(Remark(IDLE[0], (4, 35)),)
    )
    whole = Remark(f"Ok, {IDLE[0]}", (0, 35))
    assert (await left_of(screen, dropped, remarks=(whole,))).remarks == (whole,)


@pytest.mark.parametrize(
    ("said", "kept"),
    [("I need a rhyme for my niece", "I have a niece"), ("My niece plays the tuba", "My niece plays the tuba")],
)
async def test_an_implied_relative_stands_in_for_a_dropped_clause(screen, said, kept):
    left = await left_of(screen, candidate(said), implied=(candidate("I have a niece"),))
    assert [found.fact for found in left.candidates] == [kept]


async def test_other_languages_leave_nothing_without_the_setting(screen):
    assert await left_of(screen, foreign=(candidate("Ich wohne in Erfurt"),)) == Extraction()


@pytest.mark.parametrize(
    ("tags", "chances", "expected"),
    [
        (("fact",), {"kept": 0.55, "chatter": 0.45}, ("worth_keeping", ("fact",), 0.6)),
        (("fact",), {"kept": 0.25, "elsewhere": 0.75}, ("worth_keeping", ("fact",), 0.6)),
        (("fact",), {"kept": 0.25, "task": 0.75}, ("task", ("fact",), 0.6)),
        (("preference",), {"kept": 0.25, "task": 0.75}, ("worth_keeping", ("preference",), 0.7)),
        (("command",), {"kept": 0.55, "chatter": 0.45}, ("chatter", ("command",), 0.8)),
        (("fact",), {"kept": 0.1, "task": 0.3, "elsewhere": 0.6}, ("elsewhere", ("fact",), 0.6)),
        (("profile",), {"profile": 0.5, "kept": 0.5}, ("worth_keeping", ("profile",), 0.9)),
        (("profile",), {"kept": 1}, ("worth_keeping", ("fact",), 0.6)),
        (("profile", "preference"), {"kept": 1}, ("worth_keeping", ("preference",), 0.7)),
    ],
)
def test_what_reaches_every_prompt_needs_more(tags, chances, expected):
    decision = of_english(candidate("Words", *tags), dict.fromkeys(english.LABELS, 0) | chances)
    assert (decision.reason, decision.candidate.tags, decision.candidate.importance_score) == expected


@pytest.mark.parametrize(
    ("chances", "tag", "position"),
    [
        ({"home": 0.9, "fact": 0.1}, "profile", Position("user|lives_in", "worte")),
        ({"home": 0.5, "profile": 0.5}, "profile", Position("user|states|worte")),
        ({"command": 0.5, "task": 0.3, "fact": 0.2}, "fact", Position("user|states|worte")),
        ({"preference": 0.6, "fact": 0.4}, "preference", Position("user|states|worte")),
    ],
)
def test_a_foreign_sentence_gets_its_rule_and_only_a_sure_slot(chances, tag, position):
    found = of_foreign(candidate("Worte"), dict.fromkeys(foreign.LABELS, 0) | chances).candidate
    assert (found.tags, found.importance_score, found.position) == ((tag,), IMPORTANCES[tag], position)


@pytest.mark.parametrize(
    ("fact", "kept"),
    [("I'm waiting for the export", False), ("I'm waiting for my visa", True), ("I owe 40 euros", True)],
)
def test_what_may_be_talk_of_the_task_needs_something_of_the_speakers_own(fact, kept):
    chances = dict.fromkeys(english.LABELS, 0) | {"kept": 0.55, "task": 0.45}
    assert of_english(candidate(fact, "fact"), chances).kept is kept


@pytest.mark.parametrize(
    ("tag", "chance", "kept"),
    [("fact", 0.8, False), ("fact", 0.9, True), ("preference", 0.5, False), ("profile", 0.7, True)],
)
def test_a_statement_beside_a_request_needs_more(tag, chance, kept):
    chances = dict.fromkeys(english.LABELS, 0) | {"kept": chance, "chatter": 1 - chance}
    assert of_english(candidate("Words", tag), chances).kept
    assert of_english(candidate("Words", tag), chances, beside_request=True).kept is kept
