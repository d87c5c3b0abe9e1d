import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hi im tom im 34 and i live in derby", ["I'm tom", "I'm 34", "I live in derby"]),
        ("I ❤️ hiking", ["I love hiking"]),
        ("i’m a dentist 🦷 lol", ["I’m a dentist"]),
        ("I take Vitamin D. My aunt paints.", ["I take Vitamin D", "My aunt paints"]),
        ("im 27 n i work in IT", ["I'm 27", "I work in IT"]),
        ("My dog is called Rex. He's got arthritis.", ["My dog is called Rex", "My dog Rex has got arthritis"]),
        ("we use prettier + eslint", ["We use prettier", "We use eslint"]),
        ("I pay for Disney+", ["I pay for Disney+"]),
        ("We test with `tox -e py312`", ["We test with `tox -e py312`"]),
        ("I keep my dotfiles in ~/.config/chezmoi", ["I keep my dotfiles in ~/.config/chezmoi"]),
        ("I finished my Ph.D in May", ["I finished my Ph.D in May"]),
        ("Autumn's my favourite season", ["Autumn's my favourite season"]),
    ],
)
def test_chat_is_read_as_it_is_typed(facts, text, expected):
    assert facts(text) == expected


def test_a_span_points_into_the_original_text(extract):
    text = "🙂 Hey,\r\nim a nurse. I like tea and figs"
    assert [text[slice(*c.span)] for c in extract(text).candidates] == ["im a nurse", "tea", "figs"]
