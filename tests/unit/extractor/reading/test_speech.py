import pytest

from tests.unit.extractor.outcomes import leaves_nothing


@pytest.mark.parametrize(
    "text",
    [
        "Summarize this:\n\nI was born in Ohio. I worked as a miner.",
        "From: jo@example.com\nSubject: hi\n\nI love cats.",
        'How do you say "I am a doctor" in German?',
        "> I live in Dover\nis that right?",
        "Alice: I love pizza\nBob: I hate pizza",
    ],
)
def test_pasted_text_is_not_the_speakers(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize(
    "text",
    [
        "```\nI live in Rome\n```",
        "for (int i = 0; i < sizeof buf; i++)",
        r"left\_margin\_width = None",
        "def f():\n    # I live in Rome\n    return 1",
    ],
)
def test_code_is_not_speech(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize(
    "text",
    [
        "Je suis allergique aux noix",
        "Jag bor i Stockholm",
        "Я живу в Москве",
        "Me gusta el café",
    ],
)
def test_another_language_gives_no_garbled_fact(extract, text):
    assert leaves_nothing(extract(text))
