import pytest

from scrubjay_store.writing.intake.transcript import Known, already_stored


@pytest.mark.parametrize(
    ("stored", "sent", "new"),
    [
        ("", "aB", "aB"),
        ("a", "aB", "B"),
        ("aB", "aBc", "c"),
        ("aBcD", "aB", ""),
        ("aBcD", "cDe", "e"),  # A sliding window.
        ("aBcD", "De", "De"),  # One turn in common proves nothing …
        ("aBcD", "aX", "aX"),
        ("aBcD", "cX", "cX"),
        ("aB", "aX", "X"),  # … unless nothing else was asked.
        ("aBX", "aXcD", "cD"),
        ("aBcD", "aBcX", "X"),  # The last answer was regenerated …
        ("aBcDX", "aBcXyZ", "yZ"),  # … and the chat went on from there.
        ("aBcDeF", "cDeX", "X"),
        ("aBcDeFX", "eXgH", "gH"),
        ("aBaB", "aBaBc", "c"),
    ],
)
def test_only_the_rest_of_a_transcript_is_new(stored, sent, new):
    """A capital is the assistant's turn."""
    known = {n: Known(str(n), n, turn, "assistant" if turn.isupper() else "user") for n, turn in enumerate(stored)}
    assert sent[len(already_stored([{turn} for turn in sent], known, len(stored))) :] == new
