import pytest

from scrubjay.candidates import Turn
from scrubjay_extractor.parsing import parser
from tests.unit.extractor.examples import A_WEDNESDAY


def test_new_words_are_not_kept(extractor, monkeypatch):
    monkeypatch.setattr(parser, "MOST_WORDS_KEPT", 50)
    inside = extractor._parser._parser
    in_model = len(inside._nlp.vocab.strings)
    extractor.extract([Turn(text=f"I met Zq{n} in glorp{n}s", said_at=A_WEDNESDAY) for n in range(50)])
    assert (len(inside._nlp.vocab.strings), len(inside._vocab), len(inside._lemmatizer.cache)) == (in_model, 0, 0)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("My friend Ilya keeps hens", "user's friend Ilya"),
        ("Ines works at Corvid Labs", "Ines"),
    ],
)
def test_a_rare_name_is_not_taken_for_a_verb(only, text, subject):
    assert only(text).claim.subject == subject


def test_a_rare_verb_is_not_taken_for_a_past_one(only):
    assert only("I brew beer").position.slot == "user|brew|beer"
