import pytest


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Lives in Ghent and is allergic to figs", ["Lives in Ghent", "Is allergic to figs"]),
        ("The client works at Acme and has two cats.", ["The client works at Acme", "The client has two cats"]),
        ("Doesn't eat meat or fish", ["Doesn't eat meat", "Doesn't eat fish"]),
        ("Prefers email; is vegan", ["Prefers email", "Is vegan"]),
        ("Lives in Ghent, allergic to figs", ["Lives in Ghent", "Allergic to figs"]),
        ("Lives in Ghent with her cats and works as a vet", ["Lives in Ghent with her cats", "Works as a vet"]),
        ("User likes tea. Tengo un perro 🐕. Owes us 5 €", ["User likes tea", "Tengo un perro 🐕", "Owes us 5 €"]),
        ("Lives in Ghent", []),
        ("Weighs approx. 5 kg", []),
        ("In staging, the queue is slow, and the cache is off", []),
        ("Lives in Ghent because her mother is ill", []),
        ("Likes tea. " * 9, []),
    ],
)
def test_a_posted_fact_has_parts_only_if_they_lose_nothing(only, text, parts):
    whole = only(text, verbatim=True)
    assert (whole.fact, [part.fact for part in whole.parts]) == (text, parts)


def test_each_part_has_its_own_position_span_and_lifetime(only):
    text = "Lives in Ghent and has a cold"
    whole = only(text, verbatim=True)
    assert [(part.position, text[slice(*part.span)], part.lasts) for part in whole.parts] == [
        (only("I live in Ghent").position, "Lives in Ghent", "lasting"),
        (only("I have a cold").position, "has a cold", "passing"),
    ]
    assert (whole.ends, whole.lasts) == ((), "lasting")


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("The customer lives in Ghent", "user|lives_in"),
        ("The patient's name is Bo", "user|name"),
        ("Client no longer smokes", "user|smoke|"),
        ("The client library is slow", "client librari|be|slow"),
        ("User settings are in Redis", "user set|where"),
    ],
)
def test_the_customer_of_a_posted_fact_is_the_speaker(only, text, slot):
    assert only(text, verbatim=True).position.slot == slot
