import pytest


def test_a_topic_to_forget_is_named_by_its_words(extract):
    assert [retraction.about for retraction in extract("Forget what I said about Graz").retractions] == ["Graz"]


def test_what_is_taken_back_in_the_same_message_is_never_proposed(facts):
    assert facts("I ski. I like kale. Forget that.") == ["I ski"]


@pytest.mark.parametrize(
    ("own", "asked", "text"),
    [
        ("I'm vegan, give me a recipe", None, "Scratch that"),
        ("I'm vegan. Give me a recipe.", None, "Forget that, tell me a joke"),
    ],
)
def test_a_fact_stays_when_something_else_is_taken_back(extract, own, asked, text):
    assert not extract(text, own_previous=own, previous=asked).retractions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I live on Mars, just kidding", []),
        ("i live in paris jk i live in hull", ["I live in hull"]),
        ("I told my boss I live in Riga, which was a lie", []),
        ("I dreamt I use Neovim", []),
        ("I love JK Rowling", ["I love JK Rowling"]),
        ("Did I mention I live in Riga?", ["I live in Riga"]),
    ],
)
def test_only_what_is_meant_is_kept(facts, text, expected):
    assert facts(text) == expected
