"""What a clause claims: its subject, predicate, object, polarity and tense."""

from dataclasses import dataclass
from datetime import date

from scrubjay.candidates import Claim
from scrubjay_extractor.claims.predicates import Predicate
from scrubjay_extractor.claims.subject import Subject
from scrubjay_extractor.grammar.clause import Clause, Tense
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import PREPOSITIONS, SUBORDINATORS
from scrubjay_extractor.text.words import Word, lows, written

_ENDS_OBJECT = PREPOSITIONS - {"of"} | SUBORDINATORS


@dataclass(frozen=True, slots=True)
class Meaning:
    clause: Clause
    subject: Subject
    predicate: Predicate
    object: list[Word]
    """Its essential words, with their qualifiers."""
    negated: bool
    tense: Tense
    changed: bool = False
    """It is told as a change: "moved to", "stopped", "now"."""
    day: date | None = None

    @property
    def thing(self) -> list[Word]:
        """The object alone: the "Riga" of "Riga with my wife"."""
        return _before_qualifiers(self.object)

    @property
    def is_temporary(self) -> bool:
        """ "I'm based in Graz this week" leaves the home as it is. "I've lived there for a week" does not."""
        lasts = self.changed or self.predicate.needs == "number" or {"have", "has"} & set(lows(self.clause.middle))
        return not lasts and bool(phrases("for_a_while").find(lows(self.clause.words)))

    @property
    def claim(self) -> Claim:
        shown = self.thing if self.predicate.holds == "one" and self.predicate.is_listed else self.object
        shown = [word for word in shown if word.low != "can" or word not in self.clause.middle]
        return Claim(self.subject.label, self.predicate.name, written(shown), self.negated)


def _before_qualifiers(words: list[Word]) -> list[Word]:
    texts = lows(words)
    for at, word in enumerate(words):
        ends_name = at > 0 and words[at - 1].is_name and not _continues_name(word)
        if ends_name or (not word.label and (word.low in _ENDS_OBJECT or phrases("time_phrase").at(texts, at))):
            return words[:at]
    return words


def _continues_name(word: Word) -> bool:
    return word.is_name or word.is_noun or word.tag == "CD" or word.low in ("of", "'s", "&")
