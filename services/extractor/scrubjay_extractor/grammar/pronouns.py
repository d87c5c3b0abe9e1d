"""Replaces a pronoun with what it stands for, earlier in the same message."""

from dataclasses import dataclass, replace

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.text.vocabulary import ACQUIRING, BEINGS, CALENDAR, MEN, NO_THINGS, OCCUPATIONS, PETS, WOMEN
from scrubjay_extractor.text.words import Word, link_to_place, low_at, lows, supplied, without_owner

_BEINGS = BEINGS | OCCUPATIONS
_NO_ANTECEDENT = NO_THINGS | CALENDAR
_PERSONAL = {"he": WOMEN, "him": WOMEN, "his": WOMEN, "she": MEN, "her": MEN}
"""Each pronoun, with the nouns that it cannot stand for."""
_WORKS = frozenset({"book", "novel", "film", "movie", "album", "song", "show", "series", "game", "podcast"})
_IN_PHRASE = ("NN", "JJ", "CD", "PRP$", "DT", "POS")
_REMEMBERED = 6
_LONGEST_PHRASE = 6


@dataclass(frozen=True, slots=True)
class _Antecedent:
    words: list[Word]
    noun: Word
    is_being: bool
    is_plural: bool
    age: int
    """Which clause of the message named it."""


class Antecedents:
    """Reads a message's clauses in order, remembering the people and things that they name."""

    def __init__(self) -> None:
        self._named: list[_Antecedent] = []
        self._clauses = 0

    def resolve(self, clause: Clause) -> Clause:
        self._clauses += 1
        if clause.reporter:
            self._remember(clause.reporter)
        subject = self._replaced(clause.subject, clause, is_subject=True)
        rest = self._replaced(clause.rest, clause, is_subject=False) if subject == clause.subject else clause.rest
        resolved = replace(clause, subject=subject, rest=rest)
        self._remember(resolved)
        return resolved

    def _replaced(self, words: list[Word], clause: Clause, is_subject: bool) -> list[Word]:
        for at, word in enumerate(words[:1] if is_subject else words[:3]):
            may_be_subject = not clause.is_first_person and word.low != "it"  # "Ana loves her job"
            if not is_subject and (may_be_subject or any(w.is_noun for w in words[:at])):
                break
            if antecedent := self._find(word, clause):
                phrase = [replace(part, start=word.start, end=word.end) for part in antecedent.words]
                if phrase[0].tag in ("PRP$", "DT"):
                    phrase[0].shown = phrase[0].low.capitalize() if is_subject and not clause.lead else phrase[0].low
                link = link_to_place(clause.verb) if word.low == "there" else []
                owner = supplied("'s", "POS") if word.tag == "PRP$" else []
                if word.low in ("that", "this") and word.head in words:  # 'the book "Emma"'
                    end = words.index(word.head) + 1
                    return [*words[:at], *supplied("the", "DT"), *words[at + 1 : end], *phrase, *words[end:]]
                return [*words[:at], *link, *phrase, *owner, *words[at + 1 :]]
        return words

    def _find(self, pronoun: Word, clause: Clause) -> _Antecedent | None:
        named = self._named[::-1]
        if pronoun.low in _PERSONAL:
            unfit = _PERSONAL[pronoun.low]
            return next((n for n in named if n.is_being and not n.is_plural and n.noun.low not in unfit), None)
        recent = [n for n in named if n.age == self._clauses - 1]
        if pronoun.low in ("they", "them", "their"):
            plurals = [n for n in recent if n.is_plural and (n.is_being or pronoun.low != "their")]
            return plurals[0] if plurals and (len(plurals) == 1 or plurals[0].is_being) else None
        if pronoun.low in ("that", "this") and pronoun.head and pronoun.head.lemma in _WORKS:
            return next((n for n in recent if n.noun.label == "product"), None)
        if pronoun.low == "there" and pronoun.dep == "advmod":
            return next((n for n in recent if n.noun.label in ("place", "organization")), None)
        if pronoun.low == "it" and not _is_dummy(pronoun, clause):
            things = [n for n in recent if not n.is_plural and (not n.is_being or n.noun.low in PETS)]
            return things[0] if len(things) == 1 else None
        return None

    def _remember(self, clause: Clause) -> None:
        for phrase in _named_in(clause):
            nouns = [word for word in phrase if word.is_noun or word.low in _BEINGS]
            if not nouns or nouns[-1].lemma in _NO_ANTECEDENT or len(phrase) > _LONGEST_PHRASE:
                continue
            beings = [word for word in nouns[-2:] if word.lemma in _BEINGS and word in without_owner(phrase)]
            noun = beings[0] if beings else nouns[-1]
            is_name = noun.tag == "NNP" and phrase[0].low != "the"
            is_person = noun.label == "person" or (is_name and (not noun.label or noun in clause.subject))
            is_plural = noun.tag == "NNS" or "and" in lows(phrase)
            words = _definite(phrase, clause)
            self._named.append(_Antecedent(words, noun, bool(beings) or is_person, is_plural, self._clauses))
        del self._named[:-_REMEMBERED]


def _named_in(clause: Clause) -> list[list[Word]]:
    """The subject comes last, so that it is preferred."""
    is_naming = clause.verb.lemma in ("call", "name") or clause.subject[-1].low == "name"
    subject = clause.subject[:-2] if lows(clause.subject)[-2:] == ["'s", "name"] else clause.subject
    if is_naming and len(clause.rest) == 1 and len(subject) > 1:
        return [[*subject, *clause.rest]]
    if (clause.verb.lemma == "be" or lows(clause.rest[:2]) == ["to", "be"]) and not clause.is_first_person:
        return [subject]
    if clause.verb.lemma == "be" and low_at(clause.rest, 0) in ("a", "an"):
        return []
    return [*reversed(_noun_phrases(clause.rest)[:3]), subject]


def _is_dummy(it: Word, clause: Clause) -> bool:
    """Only "it" as the object of a verb, or as the subject of a plain description, is taken to name something."""
    if it in clause.subject:
        is_vague = clause.verb.lemma in ("be", "make", "help", "take", "seem", "feel", "sound", "look", "get", "give")
        is_update = clause.verb.low == "is" and lows(clause.lead) == ["now"] and all(w.is_noun for w in clause.rest)
        return is_vague and not is_update and not any(word.tag in ("CD", "NNP") for word in clause.rest[:2])
    is_near = it in clause.rest[:2]
    return (
        not is_near
        or it.dep not in ("dobj", "pobj")
        or clause.verb.lemma in ("make", "take")
        or "when" in lows(clause.rest)
    )


def _noun_phrases(words: list[Word]) -> list[list[Word]]:
    phrases: list[list[Word]] = [[]]
    for word in words:
        if word.low in ("named", "called") and phrases[-1]:
            continue
        if word.dep == "npadvmod" or (word.head and word.head.dep == "npadvmod"):
            phrases.append([])
        elif word.tag.startswith(_IN_PHRASE) and not (word.tag in ("DT", "PRP$") and phrases[-1]):
            phrases[-1].append(word)
        else:
            phrases.append([word] if word.tag in ("DT", "PRP$") else [])
    return [phrase for phrase in phrases if phrase]


def _definite(phrase: list[Word], clause: Clause) -> list[Word]:
    """After "I have a dog", it is "my dog"."""
    if phrase[0].low not in ("a", "an") and phrase[0].tag != "CD":
        return phrase
    is_own = clause.verb.lemma in {"have", "own", *ACQUIRING} and clause.is_first_person
    return [*(supplied("my", "PRP$") if is_own else supplied("the", "DT")), *phrase[1:]]
