"""Replaces a pronoun with what it stands for, earlier in the same message."""

from dataclasses import dataclass, replace

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.text.vocabulary import ACQUIRING, BEINGS, CALENDAR, NO_THINGS, OCCUPATIONS, PETS, UNFITTING
from scrubjay_extractor.text.words import Word, low_at, lows, supplied, without_owner

_BEINGS = BEINGS | OCCUPATIONS
_NO_ANTECEDENT = NO_THINGS | CALENDAR
_IN_PHRASE = ("NN", "JJ", "CD", "PRP$", "DT", "POS")
_LONGEST_PHRASE = 6


@dataclass(frozen=True, slots=True)
class _Antecedent:
    words: list[Word]
    noun: Word
    is_being: bool
    is_plural: bool


class Antecedents:
    """Reads a message's clauses in order, remembering the people and things that they name."""

    def __init__(self) -> None:
        self._people: list[_Antecedent] = []
        self._recent: list[_Antecedent] = []

    def resolve(self, clause: Clause) -> Clause:
        if clause.reporter:
            self._remember(clause.reporter)
        subject, rest = self._replaced(clause.subject, 0, clause), clause.rest
        # In "Ana loves her job", the pronoun stands for the subject.
        if subject is clause.subject and rest and (clause.is_first_person or rest[0].low == "it"):
            rest = self._replaced(rest, int(len(rest) > 1 and rest[0].dep == "prep"), clause)
        self._remember(resolved := replace(clause, subject=subject, rest=rest))
        return resolved

    def _replaced(self, words: list[Word], at: int, clause: Clause) -> list[Word]:
        if not (antecedent := self._find(pronoun := words[at], clause)):
            return words
        phrase = [replace(word, start=pronoun.start, end=pronoun.end) for word in antecedent.words]
        if phrase[0].tag in ("PRP$", "DT"):
            phrase[0].shown = phrase[0].low
        return [*words[:at], *phrase, *supplied("'s" * (pronoun.tag == "PRP$"), "POS"), *words[at + 1 :]]

    def _find(self, pronoun: Word, clause: Clause) -> _Antecedent | None:
        if unfitting := UNFITTING.get(pronoun.low):
            return next((person for person in self._people if person.noun.low not in unfitting), None)
        if pronoun.low in ("they", "them", "their"):
            # A "they" that does something is mostly an office or a firm that nobody named.
            may_be_things = pronoun.low == "them" or (pronoun.low == "they" and clause.verb.lemma == "be")
            fitting = [n for n in self._recent if n.is_plural and (n.is_being or may_be_things)]
        elif pronoun.low == "it" and _names_something(pronoun, clause):
            fitting = [n for n in self._recent if not n.is_plural and (not n.is_being or n.noun.low in PETS)]
        else:
            return None
        return fitting[0] if len(fitting) == 1 or (fitting and fitting[0].is_being) else None

    def _remember(self, clause: Clause) -> None:
        self._recent = [named for phrase in _named_in(clause) if (named := _antecedent(phrase, clause))]
        self._people = [named for named in self._recent if named.is_being and not named.is_plural] + self._people[:3]


def _antecedent(phrase: list[Word], clause: Clause) -> _Antecedent | None:
    nouns = [word for word in phrase if word.is_noun or word.low in _BEINGS]
    if not nouns or nouns[-1].lemma in _NO_ANTECEDENT or len(phrase) > _LONGEST_PHRASE:
        return None
    beings = [word for word in nouns[-2:] if word.lemma in _BEINGS and word in without_owner(phrase)]
    noun = beings[0] if beings else nouns[-1]
    is_name = noun.tag == "NNP" and phrase[0].low != "the"
    is_person = noun.label == "person" or (is_name and (not noun.label or noun in clause.subject))
    is_person = is_person and not (noun.head and noun.head.low in ("in", "at", "near"))
    # A doctor speaks of the patient, and "a sailor never hurries" of nobody.
    is_adviser = noun.lemma in OCCUPATIONS and clause.verb.lemma in ("say", "tell", "think", "reckon")
    if noun in clause.subject and (is_adviser or (phrase[0].low in ("a", "an") and clause.reporter)):
        return None
    if phrase[0].low in ("a", "an") or phrase[0].tag == "CD":  # after "I have a dog", it is "my dog"
        is_own = clause.verb.lemma in {"have", "own", *ACQUIRING} and clause.is_first_person
        phrase = [*(supplied("my", "PRP$") if is_own else supplied("the", "DT")), *phrase[1:]]
    return _Antecedent(phrase, noun, bool(beings) or is_person, noun.tag == "NNS" or "and" in lows(phrase))


def _named_in(clause: Clause) -> list[list[Word]]:
    """The likeliest first."""
    is_naming = clause.verb.lemma in ("call", "name") or clause.subject[-1].low == "name"
    subject = clause.subject[:-2] if lows(clause.subject)[-2:] == ["'s", "name"] else clause.subject
    if is_naming and len(clause.rest) == 1 and len(subject) > 1:
        return [[*subject, *clause.rest]]
    if clause.verb.lemma == "be" and (not clause.is_first_person or low_at(clause.rest, 0) in ("a", "an")):
        return [subject]
    phrases: list[list[Word]] = [[]]
    for word in (word for word in clause.rest if word.low not in ("named", "called")):
        is_part = word.tag.startswith(_IN_PHRASE) and "npadvmod" not in (word.dep, word.head and word.head.dep)
        if not is_part or word.tag in ("DT", "PRP$"):
            phrases.append([])
        phrases[-1] += [word] * is_part
    return [subject, *[phrase for phrase in phrases if phrase][:3]]


def _names_something(it: Word, clause: Clause) -> bool:
    """Only the object of a verb is taken to, or the subject of a name or a number."""
    if it in clause.subject:
        return clause.verb.lemma == "be" and any(word.tag in ("CD", "NNP") for word in clause.rest[:2])
    return (
        it.dep in ("dobj", "pobj")
        and clause.verb.lemma not in ("make", "take", "do", "get", "find")
        and "when" not in lows(clause.rest)
    )
