from datetime import timedelta

import pytest

from tests.unit.extractor.examples import A_WEDNESDAY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("please dont do the pep talk thing with me", ["Dont do the pep talk thing with me"]),
        ("I hate it when you use headings", ["I hate it when you use headings"]),
        ("can u not do the long intros", ["Can u not do the long intros"]),
        ("also bought your kettle", ["Bought your kettle"]),
        ("loom = our build server. runs on nix", ["Loom = our build server", "Runs on nix"]),
        ("In letters, always be formal", ["In letters, always be formal"]),
        ("specs run with `rake spec`", ["Specs run with `rake spec`"]),
        ("It's a Zig library", ["It's a Zig library"]),
        ("moved! new house in Ely is damp but it has a shed", ["New house in Ely is damp but it has a shed"]),
        ("The box came but the vase is chipped", ["The box came", "The vase is chipped"]),
        ("Results came back, passed the lot", ["Results came back, passed the lot"]),
        ("you need to run `rake gen` after each pull", ["You need to run `rake gen` after each pull"]),
        ("add a refund page. prices are always pence", ["Add a refund page", "Prices are always pence"]),
        ("grunt -> esbuild, so its `make js` now", ["Grunt -> esbuild, so its `make js` now"]),
        ("the hang is fixed, was a missing close()", ["The hang is fixed, was a missing close()"]),
        ("New address will be 8 Mill View, Ely CB7 4QT", ["New address will be 8 Mill View, Ely CB7 4QT"]),
        ("Account number is [redacted], name Ines Thorne", ["Name Ines Thorne"]),
        ("this repo is a Hugo site, we deploy to Netlify", ["This repo is a Hugo site"]),
    ],
)
def test_what_no_rule_reads_is_proposed_in_the_speakers_words(extract, text, expected):
    assert [candidate.fact for candidate in extract(text).candidates if candidate.doubtful] == expected


@pytest.mark.parametrize(
    "text",
    [
        "it's amazing",
        "let me know whenever you need a hand",
        "boiler's broken again?",
        "boiler's broken, just kidding",
        "forget that boiler thing",
        "maybe a new boiler",
        "boiler code is [redacted]",
        "boiler's broken and [erased]",
        "Proofread this: boiler's broken again",
        "let's pretend. boiler's broken again",
        "boiler's broken again. " + "The sea is wide. " * 40,
    ],
)
def test_comments_questions_and_others_words_are_not(facts, text):
    assert facts(text) == []


@pytest.mark.parametrize("text", ["it's so lovely", "you look great", "I hate your answer"])
def test_among_people_a_response_is_not(facts, text):
    assert facts(text, speaker="Ines") == []


@pytest.mark.parametrize(
    "text",
    [
        "Pipeline is red, look in ci.yml",
        "The address is Rose Cottage, 3 Mill Lane, Ely",
        "My brother Imre is flying over, haven't seen him in years",
    ],
)
def test_what_follows_a_bare_comma_borrows_no_subject(facts, text):
    assert facts(text) == [text]


@pytest.mark.parametrize(
    ("text", "lasts", "until"),
    [
        ("big audition tomorrow", "planned", A_WEDNESDAY.date() + timedelta(days=1)),
        ("cast came off on monday", "lasting", None),
        ("physio every monday", "lasting", None),
        ("lectures tuesday and thursday night", "lasting", None),
        ("QA since monday, no more headset", "lasting", None),
    ],
)
def test_one_that_names_a_day_ahead_lapses_with_it(only, text, lasts, until):
    assert (only(text).lasts, only(text).until) == (lasts, until)


@pytest.mark.parametrize("text", ["boiler's broken again", "Please don't phone me, I'm deaf", "specs run with `rake`"])
def test_one_can_be_forgotten(extract, text):
    forgotten = {
        at for retraction in extract("forget that", own_previous=text).retractions for at in retraction.positions
    }
    assert {candidate.position for candidate in extract(text).candidates} <= forgotten
