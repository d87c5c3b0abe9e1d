import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm allergic to eggs, soy and sesame.", [f"I'm allergic to {food}" for food in ("eggs", "soy", "sesame")]),
        ("I can't eat gluten or dairy.", ["I can't eat gluten", "I can't eat dairy"]),
        ("I like neither olives nor anchovies", ["I do not like olives", "I do not like anchovies"]),
        ("I don't drink or smoke", ["I don't drink", "I don't smoke"]),
        ("I never drink or use drugs", ["I never drink", "I never use drugs"]),
        ("I don't smoke, vape or gamble", ["I don't smoke", "I don't vape", "I don't gamble"]),
        ('I watched "Jaws" and "The End of Us".', ['I watched "Jaws"', 'I watched "The End of Us"']),
        ("I like cats but not dogs", ["I like cats", "I do not like dogs"]),
        (
            "I felt awful and humiliated after the talk",
            ["I felt awful after the talk", "I felt humiliated after the talk"],
        ),
        ("I love fish and chips", ["I love fish and chips"]),
        ("I'm an engineer at Spotify", ["I'm an engineer", "I work at Spotify"]),
        ("I play golf and squash", ["I play golf", "I play squash"]),
        ("I work at Fennel & Co", ["I work at Fennel & Co"]),
    ],
)
def test_each_item_of_a_list_is_a_clause(facts, text, expected):
    assert facts(text) == expected
