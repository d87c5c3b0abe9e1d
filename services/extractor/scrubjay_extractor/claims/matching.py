"""Finds the entry of the table of predicates that a clause words."""

import re
from dataclasses import replace
from datetime import date
from itertools import pairwise, takewhile

from scrubjay.english.numbers import as_year, number
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.predicates import BY_MEMBER, BY_NOUN, PREDICATES, Wording, entries_opening
from scrubjay_extractor.claims.subject import may_be_given_name, speaker_subject, subject_of
from scrubjay_extractor.text.keys import essential
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import BEINGS, NO_GIVEN_NAMES, OCCUPATIONS, PREPOSITIONS, ROLES
from scrubjay_extractor.text.words import Word, after_last, low_at, lows, supplied

_BECOMING = frozenset({"become", "go", "turn", "get"})
_PERSONS = BEINGS | OCCUPATIONS | {"someone", "him", "her"}
_CLUBS = word_set("clubs")
_NO_JOB = word_set("no_job")
_VENUES = word_set("venues")
_FIRM_ENDINGS = word_set("firm_endings")
_UNPAID = frozenset({"volunteer", "member", "trustee", "supporter", "customer"})
_PAID_ROLES = OCCUPATIONS | {"head", "lead", "vp", "president", "chief", "associate", "partner", "trainee"}
_PRODUCT = re.compile(r"(?:mail|cloud|app|hub|box|book|base|pass|ify|soft|db|sql|OS|\.\w+)$")
"""How the names of products end, and those of towns don't."""
_OLDEST = 120
_NAMELESS = NO_GIVEN_NAMES | word_set("nameless")


def matched(plain: Meaning, core: list[Word], speaker: str | None, today: date) -> Meaning:
    """`plain` has the clause's own verb for its predicate, and stands if no entry fits."""
    return (
        _by_noun(plain, speaker)
        or _by_employer(plain, speaker)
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
    return found if thing and _fits(found) and len(found.thing) <= 4 and not _is_comment(found) else None


def _is_comment(found: Meaning) -> bool:
    """ "My job is a nightmare" names no job, nor "my name is hard to spell" a name."""
    thing = found.thing
    if found.predicate.object == "role":
        is_job = any(word.is_name or word.low in OCCUPATIONS or word.low in ROLES for word in thing)
        return not is_job and found.clause.subject[-1].low in ("job", "role")
    is_plain = all((word.common or kind_of(word.low)) and not word.shown.istitle() for word in thing)
    return (
        found.predicate.needs == "name"
        and is_plain
        and (len(found.clause.rest) > 2 or thing[-1].tag.startswith(("JJ", "VB")))
    )


def _by_employer(plain: Meaning, speaker: str | None) -> Meaning | None:
    """ "Nokia hired me", "Nokia let me go" """
    clause, subject = plain.clause, plain.subject
    said = [clause.verb.low, *lows(clause.rest)]
    is_named = subject.kind == "named" or (subject.kind == "thing" and len(clause.subject) == 1)
    is_employer = is_named or clause.subject[-1].low in ("company", "employer", "firm", "boss")
    dismisses = phrases("dismissing").at(said)
    length = dismisses or (is_named and phrases("hiring").at(said))
    if not is_employer or plain.negated or not length:
        return None
    if (said[length:] and not plain.day) or "to" in said or any(word.tag == "MD" for word in clause.middle):
        return None
    employer = clause.subject if is_named and clause.subject[0].low != "work" else []
    job = replace(plain, subject=speaker_subject(speaker), predicate=PREDICATES["works_at"], object=employer)
    return replace(job, negated=bool(dismisses), tense="present", changed=True)


def _by_wording(plain: Meaning, core: list[Word], today: date) -> Meaning | None:
    for predicate, wording, length in entries_opening([core[0].lemma, *lows(core[1:])]):
        found = _worded(replace(plain, predicate=predicate, object=core[length:]), wording, today)
        if found and predicate.name == "lives_in" and found.changed and _names_product(found.thing):
            return replace(found, predicate=PREDICATES["uses"])
        if found and _fits(found):
            return found
    return None


def _names_product(thing: list[Word]) -> bool:
    return len(thing) == 1 and not thing[0].well_known and not thing[0].common and bool(_PRODUCT.search(thing[0].shown))


def _worded(found: Meaning, wording: Wording, today: date) -> Meaning | None:
    if wording in ("says", "denies"):
        if found.predicate.name in ("has", "takes") and low_at(found.object, 0) == "to":
            return None
        if found.predicate.name == "takes" and not found.object:
            return None  # "I'm off" ends no medicine
        is_complete = wording == "denies" and not found.object
        return replace(found, negated=found.negated != (wording == "denies"), changed=found.changed or is_complete)
    texts = lows(found.clause.words)
    is_history = bool(phrases("long_ago").find(texts)) or any(0 < as_year(text) < today.year - 1 for text in texts)
    is_history = is_history or (found.predicate.needs == "number" and "ago" in texts)
    is_outing = found.clause.verb.lemma in ("leave", "join") and bool(phrases("outing").find(texts))
    is_any = wording == "ceases" and low_at(found.clause.rest, 0) in ("a", "an") and found.object  # "I sold a car"
    if wording == "turns":
        is_fitting = found.negated or _names_employer(found)
        return found if found.changed and found.tense == "present" and is_fitting else None
    if found.tense != "past" or found.negated or is_history or is_outing or is_any:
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
    is_pastime = thing[-1].low in OCCUPATIONS and not _NO_JOB.isdisjoint(lows(thing))
    if (predicate := BY_MEMBER.get(thing[-1].low)) and not is_pastime:
        return replace(
            plain, predicate=predicate, tense="present" if became else plain.tense, changed=plain.changed or became
        )
    is_name = len(plain.object) <= 3 and all(map(may_be_given_name, plain.object))
    is_name = is_name and (len(thing) == 1 or any(word.label == "person" or not word.common for word in thing))
    if is_name and plain.subject.kind == "speaker" and verb == "be" and plain.clause.rest[0] is thing[0]:
        return replace(plain, predicate=PREDICATES["name"])
    return None


def _fits(found: Meaning) -> bool:
    """Whether the object is of the kind that the predicate needs."""
    thing = found.thing
    if found.predicate.needs == "number":
        is_age = bool(thing) and bool(number(thing[0].low)) and set(lows(thing[1:])) <= {"years", "old"}
        return is_age and found.subject.is_being and float(number(thing[0].low)) < _OLDEST
    if found.predicate.object == "role" and "role" in lows(found.clause.rest):  # it may be one in a play
        return not _PAID_ROLES.isdisjoint(lows(thing))
    if found.predicate.needs == "person":
        return not thing or any(word.is_name or not word.common or word.lemma in _PERSONS for word in thing)
    if found.predicate.needs != "name":
        return True
    if thing:
        return _is_named(found)
    # "I quit" ends a job without naming the employer; "I left" does not.
    return found.negated and found.changed and (found.clause.verb.lemma != "leave" or "job" in lows(found.clause.rest))


def _is_of_another_kind(found: Meaning) -> bool:
    """ "I moved to Python", "I drive Ana to school", "I joined Toastmasters" """
    thing, rest, kind = found.thing, found.clause.rest, found.predicate.object
    known = thing[0].label if thing[0].well_known else kind
    if kind == "product":
        return rest[0] is thing[0] and not thing[0].well_known
    if found.clause.verb.lemma == "move" and thing[0] in takewhile(lambda word: word.low not in PREPOSITIONS, rest):
        return True  # it is what was moved
    if kind == "place" and found.changed and "from" in lows(rest) and not _may_be_between_places(found):
        return True
    if kind != "organization":
        return known != kind and (found.changed or kind == "place")
    # These verbs are said of much besides an employer, which may share its name with a product.
    if found.clause.verb.lemma == "join":
        return not _joins_as_employee(found)
    if found.clause.verb.lemma in ("leave", "quit", "resign") and {"as", "job"}.isdisjoint(lows(rest)):
        is_other = known != kind and not (known == "technology" and found.clause.verb.lemma == "leave")
        return is_other or thing[-1].low in _CLUBS or (len(thing) == 1 and thing[0].tag == "NNS")
    return found.changed and known == "place"


def _may_be_between_places(found: Meaning) -> bool:
    """A team moves from one tool to another as often as a family moves from town to town."""
    names = [word for word in found.clause.rest if word.is_name]
    if any(word.well_known and word.label == "place" for word in names):
        return True
    is_team = found.subject.kind == "group" and not any(word.label == "place" for word in names)
    return not is_team and not any(word.well_known for word in names)


def _joins_as_employee(found: Meaning) -> bool:
    """People join causes, clubs and apps too, so the clause has to show that it is a job."""
    thing, texts = found.thing, lows(found.clause.rest)
    if not _UNPAID.isdisjoint(texts):
        return False
    is_firm = (thing[0].well_known and thing[0].label == "organization") or thing[-1].low in _FIRM_ENDINGS
    has_role = "as" in texts and not _PAID_ROLES.isdisjoint(texts[texts.index("as") :])
    return is_firm or has_role or not {"job", "full-time"}.isdisjoint(texts)


def _is_named(found: Meaning) -> bool:
    thing, rest = found.thing, found.clause.rest
    no_names = NO_GIVEN_NAMES if found.predicate.name == "name" else _NAMELESS
    is_nameless = all(word.low in no_names or kind_of(word.low) for word in thing)
    if is_nameless or kind_of(thing[0].low) in ("time", "day") or _is_of_another_kind(found):
        return False
    if not {"a", "an"}.isdisjoint(lows(rest[:2])) and found.predicate.object == "place":
        return any(word.is_name and word.text[0].isupper() for word in thing)  # "a 90 sqm flat" names no town
    if any(word.is_name or not word.common or (word.opens and word.shown.istitle()) for word in thing):
        return True
    is_verb = thing[0].is_verb and (thing[0].may_be_verb or thing[0].tag != "VB")
    if is_verb or (len(thing) == 1 and thing[0].tag == "NNS") or not _NAMELESS.isdisjoint(lows(thing)):
        return False
    # In lower-case chat, a noun with no article is a name: "i live in bath".
    before = next((first for first, second in pairwise(rest) if second is thing[0]), found.clause.verb)
    if found.predicate.name == "name":
        return before.low != "am"
    return before.low in PREPOSITIONS and not any(word.shown[0].isupper() for word in rest)
