import re

import pytest

from scrubjay.english.words import sieve, stems


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("hiking", "We hiked"),
        ("buy", "I bought it"),
        ("favorite color", "My favourite colour"),
        ("behavior", "Odd behaviour"),
        ("apologize", "I apologised"),
        ("center", "two centres"),
        ("mother", "My mum"),
        ("die", "It is dying"),
        ("possible", "a possibility"),
        ("zoe", "ZOË’s"),
        ("c2093", "space C-2093."),
        ("ABC", "ＡＢＣ"),
        ("猫", "我喜欢猫"),
        ("แมว", "ฉันเลี้ยงแมว"),
        ("चाय", "मुझे चाय पसंद है"),
    ],
)
def test_a_text_holds_the_stems_of_its_other_spellings(query, text):
    assert stems(query) and set(stems(query)) <= set(stems(text))
    assert all(re.search(sieve(stem), text, re.IGNORECASE) for stem in stems(query))


def test_stop_words_are_no_stems():
    assert stems("I won't, and it isn't what they would have") == []


def test_a_sieve_lets_other_text_go():
    assert not re.search(sieve("trombon"), "It’s a trumpet — a loud one 🎺", re.IGNORECASE)
