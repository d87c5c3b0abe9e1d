import pytest

from scrubjay.candidates import Claim
from scrubjay_store.domain.records import Content
from scrubjay_store.index.safety import bears_on_safety


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        ("Tove has a sesame allergy", True),
        ("My father has type 2 diabetes", True),
        ("I'm on 20 mg of citalopram", True),
        ("My wife is pregnant", True),
        ("I'm reading about diabetes", False),
        ("I am a donor to cancer research", False),
        ("I take the bus", False),
        ("I'm lactose intolerant", True),
        ("Our team is called the Gluten Intolerants", False),
    ],
)
def test_having_a_condition_and_not_its_mention(fact, expected):
    content = Content(fact=fact, claim=Claim("user", "has", ""), tags=(), importance=0.6, confidence=1)
    assert bears_on_safety(content) == expected


@pytest.mark.parametrize(("fact", "expected"), [("Sugar diabetes, type 2", True), ("No diabetes", False)])
def test_a_condition_that_is_only_named(fact, expected):
    content = Content(fact=fact, claim=Claim("user", "states", fact), tags=(), importance=0.6, confidence=1)
    assert bears_on_safety(content) == expected
