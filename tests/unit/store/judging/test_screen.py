import random
from dataclasses import replace

import pytest

from scrubjay.candidates import IMPORTANCES, Candidate, Claim, Extraction, Position, Remark, Retraction
from scrubjay.settings import Settings
from scrubjay_store.judging.screen import english, foreign
from scrubjay_store.judging.screen.decisions import chance_needed, of_english, of_foreign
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
    "Snowed all night",
    "Long time no talk",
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


def decided(found, chances, setting="brief"):
    return of_english(found, dict.fromkeys(english.LABELS, 0) | chances, chance_needed(found, setting))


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


@pytest.mark.parametrize(
    ("fact", "predicate", "tag"),
    [
        ("I moved to Bristol last week", "lives_in", "profile"),
        ("I started at Globex on Monday", "works_at", "profile"),
        ("I'm allergic to most reptiles and animals with fur", "allergic_to", "profile"),
        ("My weight's a serious health risk", "be", "fact"),
    ],
)
async def test_news_that_a_rule_knows_stays_in_the_profile(screen, fact, predicate, tag):
    left = await left_of(screen, replace(candidate(fact, "profile"), claim=Claim("user", predicate, "")))
    assert [kept.tags for kept in left.candidates] == [(tag,)]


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
        (("fact",), {"kept": 0.4, "task": 0.6}, ("task", ("fact",), 0.6)),
        (("preference",), {"kept": 0.25, "task": 0.75}, ("worth_keeping", ("preference",), 0.7)),
        (("command",), {"kept": 0.55, "chatter": 0.45}, ("chatter", ("command",), 0.8)),
        (("fact",), {"kept": 0.02, "task": 0.3, "elsewhere": 0.68}, ("elsewhere", ("fact",), 0.6)),
        (("fact",), {"kept": 0.3, "elsewhere": 0.7}, ("elsewhere", ("fact",), 0.6)),
        (("profile",), {"profile": 0.5, "kept": 0.5}, ("worth_keeping", ("profile",), 0.9)),
        (("profile",), {"kept": 0.6, "task": 0.4}, ("worth_keeping", ("fact",), 0.6)),
        (("profile", "preference"), {"kept": 0.6, "task": 0.4}, ("worth_keeping", ("preference",), 0.7)),
    ],
)
def test_what_reaches_every_prompt_needs_more(tags, chances, expected):
    decision = decided(candidate("Words", *tags), chances)
    assert (decision.reason, decision.candidate.tags, decision.candidate.importance_score) == expected


@pytest.mark.parametrize(
    ("chances", "tag", "position"),
    [
        ({"home": 0.9, "fact": 0.1}, "profile", Position("user|lives_in", "worte")),
        ({"home": 0.5, "profile": 0.5}, "profile", Position("user|states|worte")),
        ({"command": 0.5, "task": 0.2, "fact": 0.3}, "fact", Position("user|states|worte")),
        ({"preference": 0.6, "fact": 0.4}, "preference", Position("user|states|worte")),
    ],
)
def test_a_foreign_sentence_gets_its_rule_and_only_a_sure_slot(chances, tag, position):
    found = of_foreign(candidate("Worte"), dict.fromkeys(foreign.LABELS, 0) | chances).candidate
    assert (found.tags, found.importance_score, found.position) == ((tag,), IMPORTANCES[tag], position)


@pytest.mark.parametrize(
    ("fact", "tag", "chance", "kept"),
    [
        ("Words", "fact", 0.8, False),
        ("Words", "fact", 0.97, True),
        ("Words", "preference", 0.5, False),
        ("Words", "profile", 0.9, True),
        ("I have 40 records", "fact", 0.7, True),
        ("I'm up to 40 records", "fact", 0.2, True),
        ("The audit left me drained", "sentiment", 0.02, False),
    ],
)
def test_a_statement_amid_a_task_needs_more(fact, tag, chance, kept):
    chances = {"kept": chance, "chatter": 1 - chance}
    assert decided(candidate(fact, tag), chances).kept
    assert decided(candidate(fact, tag), chances, "task").kept is kept


@pytest.mark.parametrize(
    ("chances", "expected"),
    [
        ({"kept": 0.6, "chatter": 0.4}, ("chatter", ("fact",))),
        ({"kept": 0.5, "command": 0.5}, ("worth_keeping", ("fact",))),
        ({"kept": 0.05, "command": 0.95}, ("worth_keeping", ("command",))),
    ],
)
def test_a_doubtful_candidate_needs_a_sure_model_which_gives_it_its_rule(chances, expected):
    decision = decided(candidate("Words", doubtful=True), chances)
    assert (decision.reason, decision.candidate.tags) == expected


async def test_it_tells_casual_instructions_and_news_from_orders_and_comments(screen):
    tags = {
        "Dont do the pep talk thing with me": "command",
        "Don't telephone me": "command",
        "Use yarn, not npm": "command",
        "This repo is a Hugo site": "fact",
        "New house in Ely is damp but it has a shed": "fact",
    }
    idle = ["Rerun the build", "Run the ui tests", "Write a haiku about rain", "Great photo", "Still the same error"]
    left = await left_of(screen, *(candidate(fact, doubtful=True) for fact in [*tags, *idle]))
    assert {kept.fact: kept.tags[0] for kept in left.candidates} == tags
    assert left.remarks == ()


def test_the_end_of_a_job_is_kept_though_the_model_doubts_it():
    dismissed = replace(candidate("Words", "profile"), claim=Claim("user", "works_at", "", negated=True))
    assert decided(dismissed, {"kept": 0.01, "chatter": 0.99}, "task").kept
