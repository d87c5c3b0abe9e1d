"""What a text is like, whatever the query. Each trait is in [0, 1], and is worked out once, on indexing."""

import re

import numpy as np

_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_QUESTION = re.compile(
    r"\?|^\W*(?:(?:what|where|when|who|why|how|which)(?:'s| (?:is|are|was|were|do|did|does|about|kind))"
    r"|(?:do|did|are|were|have|can|would|will) (?:you|u))\b"
)
_WORD = re.compile(r"\w+")
_FIRST_PERSON = frozenset({"i", "my", "me", "we", "our", "im", "ive"})
_TIME = "tonight tomorrow ago last next recently lately just since earlier week weeks weekend month months year years"
_DAY = re.compile(r"day(?<=\wday)\b")
_NUMBER = "two three four five six seven eight nine ten twice dozen hundred second third"
_TIME_WORDS, _NUMBER_WORDS = frozenset(_TIME.split()), frozenset(_NUMBER.split())
_DIGIT = re.compile(r"\d")
_PAST = re.compile(
    r"\b(?:i|we)(?:'ve| have| had)? (?:\w+ )?"
    r"(?:\w+ed|went|got|took|had|made|was|were|been|bought|saw|met|did|found|won|lost|ran|began|gave|came)\b"
)
# A name after a comma or a greeting is only somebody being addressed.
_PROPER_NAME = re.compile(r'\b(?!hey|hi\b|thanks|you\b)[a-z]+ [A-Z][a-z]|["“][^"”]{2,60}["”]')

TRAITS = dict.fromkeys(("asking", "first_person", "timed", "numeric", "past", "naming"), np.float32)


def traits(text: str) -> dict[str, float]:
    lower = text.lower().replace("’", "'")
    asked = sum(len(sentence) for sentence in _SENTENCE.findall(lower) if _QUESTION.search(sentence))
    words = set(_WORD.findall(lower))
    return {
        "asking": asked / max(len(lower), 1),
        "first_person": bool(words & _FIRST_PERSON),
        "timed": bool(words & _TIME_WORDS or _DAY.search(lower)),
        "numeric": bool(words & _NUMBER_WORDS or _DIGIT.search(lower)),
        "past": bool(_PAST.search(lower)),
        "naming": bool(_PROPER_NAME.search(text)),
    }
