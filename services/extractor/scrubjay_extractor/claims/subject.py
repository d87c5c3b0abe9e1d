"""Whom or what a clause is about."""

from dataclasses import dataclass
from typing import Literal

from scrubjay.candidates import SELF
from scrubjay_extractor.text.keys import essential, key, word_key
from scrubjay_extractor.text.vocabulary import (
    ATTRIBUTES,
    BEINGS,
    INDEFINITES,
    MANY_OF,
    NO_GIVEN_NAMES,
    OCCASIONS,
    SUBJECT_PRONOUNS,
)
from scrubjay_extractor.text.words import Word, lows, without_owner, written

_THINGS = OCCASIONS | ATTRIBUTES | {"home", "work"}
_UNKNOWN = SUBJECT_PRONOUNS | INDEFINITES | {"his", "her", "their", "its", "your", "who", "which"}


@dataclass(frozen=True, slots=True)
class Subject:
    key: str
    label: str
    kind: Literal["speaker", "group", "own", "named", "thing", "unknown"]
    """`group` is "we"; `own` is "my sister" or "our budget"; `thing` is "the payments API"."""
    words: tuple[Word, ...] = ()

    @property
    def is_speaker(self) -> bool:
        return self.kind in ("speaker", "group")

    @property
    def is_one_of_many(self) -> bool:
        """ "My friend" may be another friend each time."""
        return len(self.words) == 2 and self.words[1].low in MANY_OF

    @property
    def is_being(self) -> bool:
        if self.kind == "named":
            # The model's guess at a lone name is too often wrong to go by.
            return self.words[-1].label in ("person", "") or (len(self.words) == 1 and not self.words[0].well_known)
        nouns = [word for word in without_owner(self.words) if not word.is_name and not word.is_mark]
        return self.is_speaker or any(word.lemma in BEINGS for word in nouns[-1:])


def speaker_subject(speaker: str | None) -> Subject:
    return Subject(" ".join(map(word_key, speaker.lower().split())) if speaker else SELF, speaker or SELF, "speaker")


def owner_prefix(speaker: str | None) -> str:
    """With one unnamed speaker, "my meeting" and "the meeting" are the same thing."""
    return f"{speaker_subject(speaker).key}'s " if speaker else ""


def subject_of(words: list[Word], speaker: str | None) -> Subject:
    texts, named = lows(words), essential(words)
    if texts[0] == "i" or (texts[-1] == "i" and "and" not in texts):
        return speaker_subject(speaker)
    if texts[0] == "we" or ("and" in texts and {"i", "me"} & {texts[0], *texts[-2:]}):
        return Subject("we", "we", "group", tuple(words))
    if "my" in texts or "our" in texts:
        label = written(words[1:] if texts[0] in ("my", "our") else words)
        if "my" not in texts:
            return Subject(key(named), label, "own", tuple(words))
        label = f"{speaker or SELF}'s {label}" if texts[0] == "my" else label
        return Subject(owner_prefix(speaker) + key(named), label, "own", tuple(words))
    is_pointed_at = texts[0] in ("this", "that") and words[-1].is_noun
    if not named or (texts[0] in _UNKNOWN and not is_pointed_at):
        return Subject(key(words), written(words), "unknown", tuple(words))
    if speaker and texts == speaker.lower().split():
        return speaker_subject(speaker)
    is_name = all(word.is_name or word.low == "and" for word in named) and named[-1].low not in _THINGS
    return Subject(key(named), written(named), "named" if is_name else "thing", tuple(named if is_name else words))


def may_be_given_name(word: Word) -> bool:
    is_nationality = word.tag == "JJ" and (word.common or word.low.endswith(("an", "ese", "ish", "i", "ic")))
    is_acronym = len(word.text) > 2 and word.text.isupper()
    return word.is_name and word.low not in NO_GIVEN_NAMES and not (is_nationality or is_acronym)
