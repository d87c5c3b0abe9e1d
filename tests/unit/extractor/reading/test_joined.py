import random

import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I live in Riga, work at Acme, and love jazz", ["I live in Riga", "I work at Acme", "I love jazz"]),
        ("i work at acme and ana lives in oslo", ["I work at acme", "Ana lives in oslo"]),
        ("I'm a teacher and Priya leads the design team", ["I'm a teacher", "Priya leads the design team"]),
        ("My sister lives in Cork and works at Bosch", ["My sister lives in Cork", "My sister works at Bosch"]),
        ("The API uses Redis and the worker uses Kafka", ["The API uses Redis", "The worker uses Kafka"]),
        ("I hate olives and my name is Sam", ["I hate olives", "My name is Sam"]),
        ("I used to live in Paris but now live in Lyon", ["I used to live in Paris", "I now live in Lyon"]),
        ("I study law & I'm 34", ["I study law", "I'm 34"]),
        ("im a nurse plus i hate olives", ["I'm a nurse", "I hate olives"]),
        ("I don't eat meat and love cheese", ["I don't eat meat", "I love cheese"]),
    ],
)
def test_joined_statements_are_cut_apart(facts, text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I want to move to Oslo and work at Equinor",
        "I like art and love stories",
        "I have a laptop and work phone",
        "I help kids read and write stories",
        "I've been baking with new spices, like sumac and mace",
    ],
)
def test_what_only_looks_like_two_statements_stays_whole(facts, text):
    assert facts(text) == [text]


def test_a_verb_after_another_subject_is_not_the_speakers(facts):
    assert "I have good deals" not in facts("I like Etsy, they sell yarn and have good deals")


def test_two_statements_joined_by_and_give_what_each_gives_alone(facts):
    own = ["live in a flat", "work for Siemens", "study law", "drive a Golf", "have two kids", "hate olives"]
    own += ["speak Polish", "run a bakery", "cycle to work", "use Linux", "coach football", "volunteer at a shelter"]
    others = ["Tom works at Globex", "Omar runs a cafe", "Maria loves sushi", "My partner is vegan"]
    choose = random.Random(1)
    for _ in range(60):
        first, second = choose.sample(own, 2)
        other = choose.choice(others)
        assert facts(f"I {first} and {second}") == facts(f"I {first}") + facts(f"I {second}")
        assert facts(f"I {first} and {other.replace('My', 'my')}") == facts(f"I {first}") + facts(other)
