"""A question about named speakers, reworded as they would have said it."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

from scrubjay.english.words import STOP_WORDS, fold

_WORD = re.compile(r"\w+")
_JOINT = re.compile(r"(?:['’]s)?(?:,|,? (?:and|or|nor|&|vs\.?|versus)) ", re.IGNORECASE)
_OWN_WORDS = {"he": "I", "she": "I", "his": "my", "her": "my", "him": "me", "himself": "myself", "herself": "myself"}
_OWN_WORDS |= {"does I": "do I", "has I": "have I", "is I": "am I"}
_THIRD_PERSON = re.compile(rf"\b(?:{'|'.join(_OWN_WORDS)})\b")


@lru_cache(4_096)
def called(speaker: str) -> str:
    """The first word of a name, by which a question refers to its bearer."""
    word = _WORD.search(fold(speaker))
    return word[0] if word else ""


def as_said(text: str, speakers: Collection[str]) -> tuple[str, frozenset[str]]:
    """The text in its subject's voice, and who that is: "What did Ana give Ben?" is Ana's "What did I give you?".

    The subject is the first speaker named, with those listed beside them. Without its capital, "bill" may be just a
    word, so it stays.
    """
    words = set(_WORD.findall(fold(text)))
    names = {name for speaker in speakers if called(speaker) in words for name in (speaker, called(speaker))}
    if not names:
        return text, frozenset()
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)({longest_first})(['’]s)?(?!\w)", re.IGNORECASE)
    found = [name for name in pattern.finditer(text) if name[1] not in STOP_WORDS]
    if not found:
        return text, frozenset()
    # "Will Ana come?" is not about Will.
    found = [name for name in found if name.start() or called(name[1]) not in STOP_WORDS] or found
    listed = found[:1]
    for name, following in pairwise(found):
        if not _JOINT.fullmatch(text, name.end(1), following.start()):
            break
        listed.append(following)
    subjects = frozenset(called(name[1]) for name in listed)

    def pronoun(name: re.Match[str]) -> str:
        if name[0].islower() or name.start() < listed[0].start():
            return name[0]
        return ("my" if name[2] else "I") if called(name[1]) in subjects else ("your" if name[2] else "you")

    if len(subjects) > 1 and not listed[0][0].islower():
        text = text[: listed[0].start()] + ("our" if listed[-1][2] else "we") + text[listed[-1].end() :]
    text = pattern.sub(pronoun, text)
    if len({called(name[1]) for name in found}) == 1:
        text = _THIRD_PERSON.sub(lambda word: _OWN_WORDS[word[0]], text)
    return text, subjects
