import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrubjay_store.domain.erased_words import Wording, cuts_in, moved, sentences, without


def span(text, part):
    return text.index(part), text.index(part) + len(part)


@pytest.mark.parametrize(
    ("text", "clause", "fact", "kept", "left"),
    [
        ("Hi! I keep geese. Bye.", "I keep geese", "I keep geese", None, "Hi! [erased]. Bye."),
        ("I like plums and red pears", None, "I like red pears", "I like plums", "I like plums and [erased]"),
        (
            "I like red plums and red pears",
            None,
            "I like red pears",
            "I like red plums",
            "I like red plums and red [erased]",
        ),
    ],
)
def test_words_that_another_memory_stands_on_stay(text, clause, fact, kept, left):
    doomed = span(text, clause or text)
    assert without(text, cuts_in(text, [doomed], Wording.of(fact).fact, [(doomed, kept)] if kept else [])) == left


@pytest.mark.parametrize(
    ("test", "sentence", "expected"),
    [
        (Wording.echoed_in, "No more pine, then.", True),
        (Wording.named_in, "No more pine, then.", False),
        (Wording.named_in, "Pesto has pine nuts.", True),
        (Wording.told_back_in, "Some people are allergic to pine nuts.", False),
        (Wording.told_back_in, "As you're allergic to pine nuts, skip it.", True),
    ],
)
def test_how_a_fact_is_recognised(test, sentence, expected):
    assert test(Wording.of("I am allergic to pine nuts", "pine nuts"), sentence) is expected


def test_a_decimal_point_ends_no_sentence():
    text = "It is 2.5 km. Go!\nNow"
    assert [text[a:b] for a, b in sentences(text, bool)] == ["It is 2.5 km.", "Go!", "Now"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.text("abc", min_size=1, max_size=12), st.booleans()), max_size=8))
def test_a_span_that_was_not_cut_still_holds_its_words(pieces):
    text, spans = "", []
    for word, _ in pieces:
        spans.append((len(text), len(text) + len(word)))
        text += word + ", "
    made = [where for where, (_, cut) in zip(spans, pieces, strict=True) if cut]
    for where, (word, cut) in zip(spans, pieces, strict=True):
        assert without(text, made)[slice(*moved(where, made))] == ("[erased]" if cut else word)
