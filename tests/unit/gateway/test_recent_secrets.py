import pytest

from scrubjay_gateway.redaction import redact_turns
from scrubjay_gateway.redaction.recent import recent_secrets

NUMBERS = [str(number) for number in range(4000, 5000)]
WORDS = [f"{a}{b}flower" for a in "bcdfghjklmnpqrstvwxz" for b in "bcdfghjklmnpqrstvwxz"]


def post(user, text):
    with recent_secrets(user, [text]) as known:
        return redact_turns([text], known)[0]


@pytest.mark.parametrize("at_once", [1, 50, 1000])
def test_a_code_cannot_be_found_by_guessing(user, at_once):
    post(user, "The door code is 4821.")
    assert post(user, "Was it 4821?") == "Was it [redacted]?"
    guesses = [" or ".join(NUMBERS[start : start + at_once]) for start in range(0, len(NUMBERS), at_once)]
    assert [post(user, text) for text in guesses] == guesses


def test_a_plain_word_is_forgotten_first(user):
    post(user, "My password is sunflower, and the door code is 4821.")
    post(user, " ".join(WORDS))
    assert post(user, "No luck, sunflower was rejected. Was it 4821?") == (
        "No luck, sunflower was rejected. Was it [redacted]?"
    )
