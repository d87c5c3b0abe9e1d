"""What a text is like, whatever the query. Each trait is in [0, 1], and is worked out once, on indexing."""

import re

import numpy as np

_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_QUESTION = re.compile(
    r"\?|^\W*(?:(?:what|where|when|who|why|how|which)(?:'s| (?:is|are|was|were|do|did|does|about|kind))"
    r"|(?:do|did|are|were|have|can|would|will) (?:you|u))\b"
)
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our|im|ive)\b")
_TIME = re.compile(
    r"\b(?:\w+day|tonight|tomorrow|ago|last|next|recently|lately|just|since|earlier|weeks?|weekend|months?|years?)\b"
)
_NUMBER = re.compile(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twice|dozen|hundred|second|third)\b")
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
    return {
        "asking": asked / max(len(lower), 1),
        "first_person": bool(_FIRST_PERSON.search(lower)),
        "timed": bool(_TIME.search(lower)),
        "numeric": bool(_NUMBER.search(lower)),
        "past": bool(_PAST.search(lower)),
        "naming": bool(_PROPER_NAME.search(text)),
    }
