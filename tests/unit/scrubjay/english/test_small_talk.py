import pytest

from scrubjay.english.small_talk import is_small_talk


@pytest.mark.parametrize(
    "text",
    ["", "👍", "Good evening!", "thanks so much", "how are you today?", "see you tomorrow", "how is it going, team?"],
)
def test_small_talk(text):
    assert is_small_talk(text)


@pytest.mark.parametrize(
    "text",
    [
        "who am I",
        "what did I do today",
        "good wine",
        "friend",
        "你好吗 成都",
        "what's on tomorrow?",
        "how is the team?",
        "what is on today",
    ],
)
def test_not_small_talk(text):
    assert not is_small_talk(text)
