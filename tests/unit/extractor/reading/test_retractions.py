import pytest

from tests.unit.extractor.examples import closes


@pytest.mark.parametrize(
    "request_",
    [
        "Forget that.",
        "Can you forget where I work?",
        "Delete the fact that I work at Acme",
        "forget my employer",
        "Keep that off the record",
    ],
)
def test_a_request_to_forget_names_the_position(only, extract, request_):
    found = extract(request_, own_previous="I work at Acme")
    assert not found.candidates
    assert found.retractions[0].forget
    assert closes(found, only("I work at Acme").position)


def test_a_topic_to_forget_is_named_by_its_words(extract):
    assert [retraction.about for retraction in extract("Forget what I said about Graz").retractions] == ["Graz"]


def test_what_is_taken_back_in_the_same_message_is_never_proposed(facts):
    assert facts("I ski. I like kale. Forget that.") == ["I ski"]


def test_what_is_forgotten_in_the_same_message_is_forgotten_from_earlier_ones(only, extract):
    assert closes(extract("I live in Bath. Please forget that."), only("I live in Bath").position)


@pytest.mark.parametrize(
    ("old", "request_"),
    [
        ("I have a son called Leo", "Forget that I have a son"),
        ("I'm allergic to soy", "Delete what you know about my allergy"),
        ("I have lupus, what should I eat?", "Please forget I said that"),
        ("Just moved to Perth", "forget that"),
        ("Always answer in French", "Scratch that"),
    ],
)
def test_a_retraction_finds_what_was_remembered(only, extract, old, request_):
    assert closes(extract(request_, own_previous=old), only(old).position)


@pytest.mark.parametrize(
    ("own", "asked", "text"),
    [
        ("I'm vegan, give me a recipe", None, "Scratch that"),
        ("I'm vegan. Give me a recipe.", None, "Forget that, tell me a joke"),
        ("I'm vegan", "Do you still smoke?", "not anymore"),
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
