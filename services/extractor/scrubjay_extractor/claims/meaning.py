"""What a clause claims: its subject, predicate, object, polarity and tense."""

from dataclasses import dataclass, replace
from datetime import date

from scrubjay.candidates import Claim
from scrubjay_extractor.claims.action import Action, action_of
from scrubjay_extractor.claims.keys import essential
from scrubjay_extractor.claims.predicates import BY_MEMBER, BY_NOUN, PREDICATES, Predicate, Wording, matches
from scrubjay_extractor.claims.subject import Subject, speaker_subject, subject_of
from scrubjay_extractor.claims.wording import core_of
from scrubjay_extractor.dates import find_date
from scrubjay_extractor.grammar.clause import Clause, Tense
from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.values import kind_of, number
from scrubjay_extractor.words import Word, lows, supplied, written

_BECOMING = frozenset({"become", "go", "turn", "get"})
_PREPOSITIONS = word_set("prepositions")
_ENDS_OBJECT = _PREPOSITIONS - {"of"} | word_set("subordinators")
_NO_NAMES = word_set("languages") | word_set("identities") | word_set("weekdays") | word_set("months")
_SCHEDULING = word_set("scheduling")
_VENUES = word_set("venues")
_DWELLINGS = word_set("dwellings")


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
    def claim(self) -> Claim:
        shown = self.thing if self.predicate.holds == "one" and self.predicate.name in PREDICATES else self.object
        return Claim(self.subject.label, self.predicate.name, written(shown), self.negated)


def meaning_of(clause: Clause, speaker: str | None, today: date) -> Meaning:
    subject, action = subject_of(clause.subject, speaker), action_of(clause)
    day, lead, rest = _dated(clause, subject, action, today)
    verb, *words = core = core_of(clause, action, essential(rest))
    plain = Meaning(clause, subject, Predicate(verb.lemma), words, action.negated, action.tense, action.changed, day)
    found = (
        _by_noun(plain, speaker)
        or _by_dismissal(plain, speaker)
        or _by_wording(plain, core, today)
        or _by_member(plain)
        or plain
    )
    if subject.kind == "group" and (found.predicate.rule or found.predicate.name == "has"):
        found = replace(found, subject=speaker_subject(speaker))
    if found.predicate.holds == "one":
        return found
    can_matters = verb is action.verb and found.predicate.name != "speaks"
    adverbs = [word for word in clause.middle if word.tag == "RB" or (word.low == "can" and can_matters)]
    return replace(found, object=[*found.object, *essential([*adverbs, *([] if clause.hedged else lead)])])


def _dated(clause: Clause, subject: Subject, action: Action, today: date) -> tuple[date | None, list[Word], list[Word]]:
    """The day, and the lead and the rest without the words for it: "yesterday" is another day each time it is said."""
    around, verb = [*clause.lead, *action.rest], action.verb
    texts = lows(around)
    is_habit = verb.tag == "VBP" and not action.changed and verb.lemma not in _SCHEDULING | {"have", "fly", "get"}
    is_scheduled = not subject.is_being and verb.lemma in _SCHEDULING
    is_moved = is_scheduled and "to" in texts and verb.lemma != "be"
    is_past = (clause.tense == "past" and not is_moved) or "since" in texts
    dated = None if is_habit else find_date(texts, today, is_past)
    if not dated or is_scheduled or (action.tense == "present" and not action.changed):
        return dated.day if dated else None, clause.lead, action.rest
    spent = around[dated.words.start : dated.words.stop]
    return (
        dated.day,
        [word for word in clause.lead if word not in spent],
        [word for word in action.rest if word not in spent],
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
    cut = len(texts) - texts[::-1].index("'s") if "'s" in texts else int(texts[0] == "my")
    predicate = BY_NOUN.get(" ".join(lows(essential(words[cut:]))))
    if not cut or not predicate or texts[0] == "'s":
        return None
    owner = subject_of(words[: cut - 1], speaker) if cut > 1 else speaker_subject(speaker)
    thing = plain.object[plain.object[0].low in _PREPOSITIONS :]
    found = replace(plain, subject=owner, predicate=predicate, object=thing)
    return found if thing and _fits(found) and (predicate.rule != "profile" or len(found.thing) <= 4) else None


def _by_wording(plain: Meaning, core: list[Word], today: date) -> Meaning | None:
    for predicate, wording, length in matches([core[0].lemma, *lows(core[1:])]):
        found = _worded(replace(plain, predicate=predicate, object=core[length:]), wording, today)
        if found and _fits(found):
            return found
    return None


def _worded(found: Meaning, wording: Wording, today: date) -> Meaning | None:
    if wording in ("says", "denies"):
        if found.predicate.name in ("has", "takes") and lows(found.object[:1]) == ["to"]:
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
    if wording == "becomes" and lows(thing[:1]) == ["from"] and "to" in lows(thing):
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


def _fits(found: Meaning) -> bool:
    thing, needs = found.thing, found.predicate.needs
    is_misfit = any(word.well_known and word.label != found.predicate.object for word in thing[:1])
    if needs == "name" and found.changed and is_misfit:
        return False  # "I moved to Python", "I left Paris"
    if needs == "number":
        return (
            bool(thing)
            and bool(number(thing[0].low))
            and found.subject.is_being
            and set(lows(thing[1:])) <= {"years", "old"}
        )
    if needs != "name":
        return True
    if not thing:
        # "I quit my job" names no employer, and "I work at night" none either.
        return (
            found.negated and found.changed and (found.clause.verb.lemma != "leave" or "job" in lows(found.clause.rest))
        )
    if kind_of(thing[0].low) in ("time", "day") or all(word.low in _NO_NAMES or kind_of(word.low) for word in thing):
        return False
    if any(word.is_name or not word.common or (word.opens and word.shown.istitle()) for word in thing):
        return True
    # In lower-case chat, a noun with no article is a name: "i live in bath".
    rest = found.clause.rest
    before = next((rest[at - 1] for at, word in enumerate(rest) if at and word is thing[0]), found.clause.verb)
    is_bare = before.low in _PREPOSITIONS or (found.predicate.name == "name" and before.low != "am")
    is_bare = is_bare and _DWELLINGS.isdisjoint(lows(thing)) and not thing[0].is_verb
    is_lower_case = not any(word.shown[0].isupper() for word in found.clause.rest)
    return is_bare and (is_lower_case or found.predicate.name == "name")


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
    is_name = len(plain.object) <= 3 and all(
        word.is_name and word.low not in _NO_NAMES and not _is_nationality(word) for word in plain.object
    )
    if is_name and plain.subject.kind == "speaker" and verb == "be" and plain.clause.rest[0] is thing[0]:
        return replace(plain, predicate=PREDICATES["name"])
    return None


def _is_nationality(word: Word) -> bool:
    return word.tag == "JJ" and (word.common or word.low.endswith(("an", "ese", "ish", "i", "ic")))


def _before_qualifiers(words: list[Word]) -> list[Word]:
    texts = lows(words)
    for at, word in enumerate(words):
        follows_name = (
            at > 0
            and words[at - 1].is_name
            and not word.is_name
            and word.tag != "CD"
            and word.low not in ("of", "'s", "&")
            and not word.is_noun
        )
        if follows_name or (not word.label and (word.low in _ENDS_OBJECT or phrases("time_phrase").at(texts, at))):
            return words[:at]
    return words
