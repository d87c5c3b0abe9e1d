"""Finds the entry of the table of predicates that a clause words."""

from dataclasses import replace
from datetime import date
from itertools import pairwise

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.predicates import BY_MEMBER, BY_NOUN, PREDICATES, Wording, entries_opening
from scrubjay_extractor.claims.subject import speaker_subject, subject_of
from scrubjay_extractor.text.keys import essential
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.values import kind_of, number
from scrubjay_extractor.text.vocabulary import ALWAYS_CAPITALISED, IDENTITIES, PREPOSITIONS
from scrubjay_extractor.text.words import Word, after_last, low_at, lows, supplied

_BECOMING = frozenset({"become", "go", "turn", "get"})
_NO_NAMES = ALWAYS_CAPITALISED | IDENTITIES
_VENUES = word_set("venues")
_DWELLINGS = word_set("dwellings")


def matched(plain: Meaning, core: list[Word], speaker: str | None, today: date) -> Meaning:
    """`plain` has the clause's own verb for its predicate, and stands if no entry fits."""
    return (
        _by_noun(plain, speaker)
        or _by_dismissal(plain, speaker)
        or _by_wording(plain, core, today)
        or _by_member(plain)
        or plain
    )


def _by_noun(plain: Meaning, speaker: str | None) -> Meaning | None:
    """ "My name is Ada", "Ada's job is …" """
    words = plain.clause.subject
    texts = lows(words)
    if plain.predicate.name != "be" or plain.tense != "present" or not plain.object:
        return None
    noun = " ".join(lows(plain.object))
    if plain.subject.kind == "named" and noun in BY_NOUN and plain.clause.rest[0].low in ("my", "home", "where"):
        return replace(plain, subject=speaker_subject(speaker), predicate=BY_NOUN[noun], object=words)
    if texts == ["home"]:
        words, texts = [*supplied("my"), *words], ["my", "home"]
    cut = after_last("'s", texts) or int(texts[0] == "my")
    predicate = BY_NOUN.get(" ".join(lows(essential(words[cut:]))))
    if not cut or not predicate or texts[0] == "'s":
        return None
    owner = subject_of(words[: cut - 1], speaker) if cut > 1 else speaker_subject(speaker)
    thing = plain.object[plain.object[0].low in PREPOSITIONS :]
    found = replace(plain, subject=owner, predicate=predicate, object=thing)
    return found if thing and _fits(found) and (predicate.rule != "profile" or len(found.thing) <= 4) else None


def _by_dismissal(plain: Meaning, speaker: str | None) -> Meaning | None:
    """ "Nokia let me go" """
    clause, subject = plain.clause, plain.subject
    said = [clause.verb.low, *lows(clause.rest)]
    is_employer = subject.kind == "named" or clause.subject[-1].low in ("company", "employer", "firm", "boss")
    if not is_employer or plain.negated or not (length := phrases("dismissing").at(said)):
        return None
    if (said[length:] and not plain.day) or "to" in said or any(word.tag == "MD" for word in clause.middle):
        return None
    employer = clause.subject if subject.kind == "named" else []
    return Meaning(clause, speaker_subject(speaker), PREDICATES["works_at"], employer, True, "present", True, plain.day)


def _by_wording(plain: Meaning, core: list[Word], today: date) -> Meaning | None:
    for predicate, wording, length in entries_opening([core[0].lemma, *lows(core[1:])]):
        found = _worded(replace(plain, predicate=predicate, object=core[length:]), wording, today)
        if found and _fits(found):
            return found
    return None


def _worded(found: Meaning, wording: Wording, today: date) -> Meaning | None:
    if wording in ("says", "denies"):
        if found.predicate.name in ("has", "takes") and low_at(found.object, 0) == "to":
            return None
        if found.predicate.name == "takes" and not found.object:
            return None  # "I'm off" ends no medicine
        is_complete = wording == "denies" and not found.object
        return replace(found, negated=found.negated != (wording == "denies"), changed=found.changed or is_complete)
    texts = lows(found.clause.words)
    years = [int(text) for text in texts if len(text) == len("2000") and text.isdigit() and text[:2] in ("19", "20")]
    is_history = bool(phrases("long_ago").find(texts)) or any(year < today.year - 1 for year in years)
    if wording == "turns":
        is_fitting = found.negated or _names_employer(found)
        return found if found.changed and found.tense == "present" and is_fitting else None
    if found.tense != "past" or found.negated or is_history:
        return None
    thing = found.object
    if wording == "becomes" and low_at(thing, 0) == "from" and "to" in lows(thing):
        thing = thing[lows(thing).index("to") + 1 :]
    return replace(found, object=thing, tense="present", negated=wording == "ceases", changed=True)


def _names_employer(found: Meaning) -> bool:
    """ "I'm at Globex now" is a new job, unlike "at Ikea now", "at Sam's now" or "at Globex right now"."""
    texts = lows(found.clause.rest)
    if not _VENUES.isdisjoint(texts) or "'s" in texts or phrases("at_present").find(texts):
        return False
    return any(
        word.label == "organization" or (texts[0] == "at" and not word.common and word.label != "place")
        for word in found.thing
    )


def _by_member(plain: Meaning) -> Meaning | None:
    """ "I am a nurse", "I went vegan", "I'm Ada" """
    thing, verb = plain.thing, plain.predicate.name
    became = verb in _BECOMING and plain.tense == "past"
    if not thing or not plain.subject.is_being or not (verb == "be" or became):
        return None
    if predicate := BY_MEMBER.get(thing[-1].low):
        return replace(
            plain, predicate=predicate, tense="present" if became else plain.tense, changed=plain.changed or became
        )
    is_name = len(plain.object) <= 3 and all(map(_may_be_own_name, plain.object))
    if is_name and plain.subject.kind == "speaker" and verb == "be" and plain.clause.rest[0] is thing[0]:
        return replace(plain, predicate=PREDICATES["name"])
    return None


def _may_be_own_name(word: Word) -> bool:
    is_nationality = word.tag == "JJ" and (word.common or word.low.endswith(("an", "ese", "ish", "i", "ic")))
    return word.is_name and word.low not in _NO_NAMES and not is_nationality


def _fits(found: Meaning) -> bool:
    """Whether the object is of the kind that the predicate needs."""
    thing = found.thing
    if found.predicate.needs == "number":
        is_age = bool(thing) and bool(number(thing[0].low)) and set(lows(thing[1:])) <= {"years", "old"}
        return is_age and found.subject.is_being
    if found.predicate.needs != "name":
        return True
    if thing:
        return _is_named(found)
    # "I quit" ends a job without naming the employer; "I left" does not.
    return found.negated and found.changed and (found.clause.verb.lemma != "leave" or "job" in lows(found.clause.rest))


def _is_named(found: Meaning) -> bool:
    thing, rest = found.thing, found.clause.rest
    if found.changed and thing[0].well_known and thing[0].label != found.predicate.object:
        return False  # "I moved to Python", "I left Paris"
    if kind_of(thing[0].low) in ("time", "day") or all(word.low in _NO_NAMES or kind_of(word.low) for word in thing):
        return False
    if any(word.is_name or not word.common or (word.opens and word.shown.istitle()) for word in thing):
        return True
    if thing[0].is_verb or not _DWELLINGS.isdisjoint(lows(thing)):
        return False
    # In lower-case chat, a noun with no article is a name: "i live in bath".
    before = next((first for first, second in pairwise(rest) if second is thing[0]), found.clause.verb)
    if found.predicate.name == "name":
        return before.low != "am"
    return before.low in PREPOSITIONS and not any(word.shown[0].isupper() for word in rest)
