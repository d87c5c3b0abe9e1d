import pytest

from scrubjay_extractor.reading.reader import MOST_REMARKS


@pytest.fixture
def remarks(extract):
    def remarks(text, **turn):
        found = extract(text, **turn).remarks
        assert all(remark.text == text[slice(*remark.span)] for remark in found)
        return [remark.text for remark in found]

    return remarks


@pytest.mark.parametrize(
    "text",
    [
        "Visa's sorted",
        "The trip's off",
        "Actually tables are fine",
        "Book club is cancelled",
        "Stop reminding me about the bins",
        "Can you take the optician off my list",
        "Ska was my whole life once, but that phase is over",
    ],
)
def test_a_sentence_that_may_end_a_memory_is_a_remark(remarks, text):
    assert remarks(text + ".") == [text]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Boiler's mended, so what should I tackle next?", "Boiler's mended"),
        ("Thanks, that's really helpful! Choir's over for good. Any hobby ideas?", "Choir's over for good"),
    ],
)
def test_a_remark_is_the_statement_alone(remarks, text, told):
    assert remarks(text) == [told]


def test_what_follows_a_pleasantry_is_proposed_once(extract):
    found = extract("I'm glad we dropped that supplier")
    assert ([candidate.fact for candidate in found.candidates], found.remarks) == (["We dropped that supplier"], ())


@pytest.mark.parametrize(
    "text",
    [
        "Is the trip off?",
        "Write a limerick about otters.",
        "Thanks, that's great!",
        "If the trip were off I would stay home.",
        "I wish the trip was off.",
        "Pretend that I'm a pirate. My ship has sunk.",
        "Proofread this: The trip is off.",
        '"I sold my flat", she said.',
        "```\nthe trip is off\n```",
        "The trip is off. Just kidding.",
        "Forget that I live in Hull.",
        "Oh, and I actually moved to Hull.",
    ],
)
def test_what_is_not_told_or_is_a_candidate_already_is_no_remark(remarks, text):
    assert remarks(text) == []


def test_a_posted_fact_has_no_remarks(remarks):
    assert remarks("Visa's sorted", verbatim=True) == []


def test_remarks_are_bounded_and_include_the_last(remarks):
    found = remarks("and then we saw them by the old mill, " * 400 + ". As for our trip, it's off.")
    assert len(found) <= MOST_REMARKS
    assert max(map(len, found)) <= 300
    assert found[-1] == "As for our trip, it's off"
