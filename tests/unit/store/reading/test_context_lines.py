from datetime import date

import pytest

from scrubjay_store.reading.context.lines import Later, Line, write
from scrubjay_store.reading.context.part import Part
from scrubjay_store.reading.context.sentences import spans
from scrubjay_store.reading.context.told import Told


def line(words, message, **more):
    fields = {"day": date(2026, 3, 1), "turn": (message,), "span": (0, len(words)), "terms": frozenset()}
    return Line(section="messages", label="user", words=words, message=message, **fields | more)


@pytest.mark.parametrize(
    "sentences",
    [["Dr. Oyelaran came. ", "Why? ", "No idea"], ["1. Boil it.\n", "2. Add 2.5 kg, e.g. of rice."], ["好。", "走吧"]],
)
def test_sentences(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in spans(text)] == sentences


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (1, 'I row daily (but later: "My back gave out")'),
        (-1, "I row daily (but see what was said later) … My back gave out"),
    ],
)
def test_later_words_are_said_once(order, expected):
    lines = [
        line("I row daily", "a", later=Later("b", (0, 7), "later", "My back gave out")),
        line("My back gave out", "b"),
    ]
    part = Part("recall", 200, {"messages": 200})
    part.fill((new for one in lines[::order] for new in Told(None, part)._unless_quoted(one)), 200)
    assert part.close()[0].splitlines()[3] == f"- user: {expected}"


def test_the_year_is_written_when_it_changes():
    days = [date(2025, 12, 30), date(2026, 1, 2), date(2026, 2, 3)]
    part = Part("recall", 200, {"messages": 200})
    part.fill((line("Rowed", str(day), day=day) for day in reversed(days)), 200)
    assert part.close()[0].splitlines()[2:-1:2] == ["30 Dec 2025:", "2 Jan 2026:", "3 Feb:"]


@pytest.mark.parametrize("before", ["Which colour?", "It is a shed.", "Which size?"])
def test_a_question_stands_once_before_its_answer(before):
    text = "\n".join(write([line(before, "a"), line("teal", "b", asked="Which colour?")]))
    assert text.count("Which colour?") == 1
