import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My wife is a doctor and she loves sailing.", ["My wife is a doctor", "My wife loves sailing"]),
        (
            "I have a brother called Luis. He works at Siemens.",
            ["I have a brother called Luis", "My brother Luis works at Siemens"],
        ),
        ("I bought a Kindle and I love it.", ["I bought a Kindle", "I love my Kindle"]),
        ("My aunt paints. She's been learning Greek.", ["My aunt paints", "My aunt has been learning Greek"]),
        (
            "I met my cousin Raúl yesterday. He is a firefighter.",
            ["I met my cousin Raúl yesterday", "My cousin Raúl is a firefighter"],
        ),
        ("My dad retired. His hobby is woodturning.", ["My dad retired", "My dad's hobby is woodturning"]),
    ],
)
def test_a_pronoun_gets_its_antecedent(facts, text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    ("text", "invented"),
    [
        ("Paediatrician says he is underweight", "Paediatrician is underweight"),
        ("vet said it was his gut. he was only 4", "Vet was only 4"),
        ("i stay with her in umlazi, she raised me. shes 79", "Umlazi is 79"),
        ("My father says a Swabian takes no money. He is 81.", "The Swabian is 81"),
        ("I came up in welts and they have put a sticker on my file", "Welts have put a sticker on my file"),
    ],
)
def test_a_place_an_adviser_or_a_thing_is_not_taken_for_the_one_who_is_meant(facts, text, invented):
    assert invented not in facts(text)
