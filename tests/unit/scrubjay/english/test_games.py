import pytest

from scrubjay.english.games import is_playing_after


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("Let's pretend I'm a wizard.", False, True),
        ("Pretend you're my editor.", False, False),
        ("I love role play games", False, False),
        ("Got time to rehearse with the band?", False, False),
        ("I want to play D&D with my friends", False, False),
        ('Translate "let us pretend" into Dutch', False, False),
        ("Stop, thief!", True, True),
        ("(OOC: back in a minute)", True, True),
        ("Let's end the game", True, False),
        ("Enough of this game. Let's pretend we're sailors.", True, True),
    ],
)
def test_a_game_lasts_until_it_is_left(text, before, after):
    assert is_playing_after(text, before) == after
