from typing import NamedTuple

import pytest

from scrubjay_store.writing.intake.recognition import StoredTurn
from scrubjay_store.writing.intake.transcript import already_stored, habit_shown


class Letter(NamedTuple):
    """A capital is the assistant's turn."""

    text: str

    @property
    def role(self):
        return "assistant" if self.text.isupper() else "user"

    def matches(self, stored):
        return self.text in stored.digests


def repeated(stored, sent, habit=None):
    known = {n: StoredTurn(str(n), str(n), n, turn, Letter(turn).role) for n, turn in enumerate(stored)}
    return already_stored(list(map(Letter, sent)), known, len(stored), habit)


@pytest.mark.parametrize(
    ("stored", "sent", "new"),
    [
        ("", "aB", "aB"),
        ("a", "aB", "B"),
        ("aB", "aBc", "c"),
        ("aBcD", "aB", ""),
        ("aBcD", "cDe", "e"),  # A sliding window.
        ("aBcD", "DeF", "eF"),
        ("aBc", "cD", "D"),
        ("aBc", "ce", "ce"),  # One turn in common proves nothing …
        ("aBcD", "aX", "aX"),
        ("aBcD", "cX", "cX"),
        ("aB", "aX", "X"),  # … unless nothing else was asked.
        ("aBX", "aXcD", "cD"),
        ("aBcD", "aBcX", "X"),  # The last answer was regenerated …
        ("aBcDX", "aBcXyZ", "yZ"),  # … and the chat went on from there.
        ("aBcDeF", "cDeX", "X"),
        ("aBcDeFX", "eXgH", "gH"),
        ("aBaB", "aBaBc", "c"),
        ("aBcDeF", "cDxY", "xY"),  # The last question was edited.
        ("aBcDeF", "cD", "cD"),
    ],
)
def test_only_the_rest_of_a_transcript_is_new(stored, sent, new):
    assert sent[len(repeated(stored, sent)) :] == new


@pytest.mark.parametrize(
    ("requests", "conversation"),
    [
        ("aK bK aK", "aKbKaK"),
        ("aK bK aK bK aK", "aKbKaKbKaK"),
        ("aK bK bK", "aKbK"),  # A retry.
        ("Qa Qb Qa", "QaQbQa"),
        ("a K b K aK", "aKbKaK"),
        ("aK bK aKbKcK", "aKbKcK"),
        ("aK aKbK aK", "aKbK"),
        ("aK aKbK aKbKaK", "aKbKaK"),
        ("aK aKbK bKaK aKbK", "aKbKaKbK"),
    ],
)
def test_earlier_requests_show_what_a_backend_sends(requests, conversation):
    stored, habit = "", None
    for sent in requests.split():
        common = repeated(stored, sent, habit)
        if stored and len(common) < len(sent):
            habit = habit_shown(common) or habit
        stored += sent[len(common) :]
    assert stored == conversation
