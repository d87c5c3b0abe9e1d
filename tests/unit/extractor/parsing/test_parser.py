import pytest

from scrubjay.candidates import Turn
from tests.unit.extractor.examples import A_WEDNESDAY


def test_new_words_are_not_kept(extractor):
    def known_after(batch):
        extractor.extract(
            [Turn(text=f"I met Zq{batch}x{n} in glorp{batch}x{n}s", said_at=A_WEDNESDAY) for n in range(50)]
        )
        return len(extractor._parser._nlp.vocab.strings), len(extractor._parser._lemmatizer.cache)

    assert known_after(1) == known_after(2)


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
