import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm allergic to eggs, soy and sesame.", [f"I'm allergic to {food}" for food in ("eggs", "soy", "sesame")]),
        ("I can't eat gluten or dairy.", ["I can't eat gluten", "I can't eat dairy"]),
        ("I don't drink or smoke", ["I don't drink", "I don't smoke"]),
        ("I don't smoke, vape or gamble", ["I don't smoke", "I don't vape", "I don't gamble"]),
        ("I only draw black and grey", ["I only draw black and grey"]),
        ("I love fish and chips", ["I love fish and chips"]),
        ("I'm an engineer at Spotify", ["I'm an engineer", "I work at Spotify"]),
        ("I play golf and squash", ["I play golf", "I play squash"]),
        ("I work at Fennel & Co", ["I work at Fennel & Co"]),
    ],
)
def test_each_item_of_a_list_is_a_clause(facts, text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    ("opening", "items"),
    [
        ("I'm allergic to", ["nuts", "shellfish"]),
        ("I'm allergic to", ["sesame", "gluten", "eggs", "wheat"]),
        ("I play", ["chess", "squash", "bass"]),
        ("My son is allergic to", ["aspirin", "squash", "wheat"]),
    ],
)
def test_an_item_that_looks_like_a_verb_is_kept(facts, opening, items):
    assert facts(f"{opening} {', '.join(items[:-1])} and {items[-1]}") == [f"{opening} {item}" for item in items]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I make toys for cats and dogs for a living", ["I make toys for cats and dogs for a living"]),
        ("I like my coffee black and my tea with milk", ["I like my coffee black and my tea with milk"]),
        ("I live in Leeds with my wife and two kids", ["I live in Leeds with my wife and two kids"]),
        ("My kids are 5 and 7", ["My kids are 5 and 7"]),
        ("I can't have eggs or anything with soy", ["I can't have eggs or anything with soy"]),
        ("I'm pregnant and due in May", ["I'm pregnant and due in May"]),
        ("I have no kids and no pets", ["I have no kids", "I have no pets"]),
    ],
)
def test_an_item_gets_only_the_words_that_are_said_of_it(facts, text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I like neither olives nor anchovies",
        "I like cats but not dogs",
        "I'm based in Oslo and married to Kim",
        "I never drink or use drugs",
        "I love zombie and vampire films",
        "I went out with my friends Ida and Bo",
        "I admire her patience and wit as a coach",
        "We use Postgres for billing and Redis for caching",
    ],
)
def test_a_list_that_is_in_doubt_stays_whole(facts, text):
    assert facts(text) == [text]
