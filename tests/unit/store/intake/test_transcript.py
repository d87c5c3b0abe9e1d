import pytest

from scrubjay_store.intake.transcript import already_stored


@pytest.mark.parametrize(
    ("stored", "sent", "new"),
    [
        ("", "ab", "ab"),
        ("a", "a", "a"),  # A lone turn is always new.
        ("a", "ab", "b"),
        ("ab", "abc", "c"),
        ("abcd", "ab", ""),
        ("abcd", "cde", "e"),  # A sliding window.
        ("abcd", "de", "de"),  # One turn in common proves nothing.
        ("abcd", "ax", "ax"),
        ("abcd", "abcx", "x"),  # The last answer was regenerated …
        ("abcdx", "abcxyz", "yz"),  # … and the chat went on from there.
        ("abab", "ababc", "c"),
    ],
)
def test_only_the_rest_of_a_transcript_is_new(stored, sent, new):
    assert sent[len(already_stored(sent, dict(enumerate(stored)), len(stored))) :] == new
