import pytest


@pytest.mark.parametrize(
    "text",
    [
        "I used to dislike opera, but I've grown to love it",
        "I used to hate olives but now I love them",
        "I used to love golf, but I've changed my mind",
        "One sport I can't stand is darts",
    ],
)
def test_a_taste_that_no_clause_tells_alone_is_kept_whole(extract, text):
    [taste] = [candidate for candidate in extract(text + ".").candidates if "preference" in candidate.tags]
    assert (taste.fact, taste.tags[0], taste.lasts, taste.span) == (text, "preference", "lasting", (0, len(text)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I used to love golf, but lately, I prefer tennis", ["I used to love golf", "Lately I prefer tennis"]),
        ("It reminds me how much I like fables", ["I like fables"]),
        ("I like how Tove Jansson draws trolls", ["I like how Tove Jansson draws trolls"]),
        ("I love E.M. Forster", ["I love E.M. Forster"]),
    ],
)
def test_a_taste_is_found_inside_other_talk(facts, text, expected):
    assert facts(text) == expected
