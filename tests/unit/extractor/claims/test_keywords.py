import pytest


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("I'm a vet", "job"),
        ("I'm vegetarian", "restaurant"),
        ("I'm diabetic", "dessert"),
        ("I have two cats", "pet"),
        ("I have two daughters", "children"),
        ("Call me Sam", "name"),
        ("I grew up in Tasmania", "hometown"),
    ],
)
def test_a_memory_has_the_words_of_the_requests_that_need_it(only, text, keyword):
    assert keyword in only(text).keywords
