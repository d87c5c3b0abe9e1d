"""What a clause claims: its subject, predicate, object, polarity and tense."""

from dataclasses import dataclass, replace
from datetime import date

from scrubjay.candidates import Claim
from scrubjay_extractor.claims.keys import essential
from scrubjay_extractor.claims.predicates import BY_NOUN, PREDICATES, Predicate, Wording, matches
from scrubjay_extractor.claims.subject import Subject, speaker_subject, subject_of
from scrubjay_extractor.dates import find_date
from scrubjay_extractor.grammar.clause import Clause, Tense
from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.values import kind_of, number
from scrubjay_extractor.words import Word, lows, supplied, written

_BE = frozenset({"am", "is", "are", "'s", "was", "were", "been", "be"})
_BECOMING = frozenset({"become", "go", "turn", "get"})
_STOPPING = frozenset({"stop", "quit", "cease"})
_STARTING = frozenset({"start", "begin", "keep", "continue"})
_PREPOSITIONS = word_set("prepositions")
_ENDS_OBJECT = _PREPOSITIONS - {"of"} | word_set("subordinators")
_NO_NAMES = word_set("languages") | word_set("identities") | word_set("weekdays") | word_set("months")
_SCHEDULING = word_set("scheduling") - {"back", "set", "forward"}
_DWELLINGS = word_set("dwellings")
_BY_MEMBER = {member: predicate for predicate in PREDICATES.values() for member in predicate.is_a}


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
    subject = subject_of(clause.subject, speaker)
    texts = lows(clause.words)
    verb, rest = clause.verb, clause.rest
    negated, tense, changed = clause.negated, clause.tense, bool(phrases("change").find(texts))
    if (shift := _shift(clause)) is not None:
        verb, rest, shifted, stopped = shift
        negated, changed = negated != stopped, changed or (shifted == "present" and tense == "past")
        tense = "future" if tense == "future" else shifted
    is_moved = not subject.is_being and verb.lemma in _SCHEDULING - {"be", "start", "begin"} and "to" in texts
    is_past = (clause.tense == "past" and not is_moved) or (changed and "since" in texts)
    around = [*clause.lead, *rest]
    dated = find_date(lows(around), today, is_past)
    if (
        dated
        and (tense != "present" or changed)
        and (subject.is_speaker or subject.is_being or verb.lemma not in _SCHEDULING)
    ):
        around = [word for at, word in enumerate(around) if at not in dated.words]
    adverbs = [word for word in clause.middle if word.tag.startswith("RB") or word.tag == "MD" and word.low != "will"]
    body = essential([word for word in around if word not in clause.lead])
    qualifiers = essential([*adverbs, *(word for word in around if word in clause.lead and not clause.hedged)])
    is_passive = verb is clause.verb and verb.tag in ("VBN", "VBD") and not _BE.isdisjoint(lows(clause.middle))
    core = [*supplied("be"), replace(verb, lemma=verb.low), *body] if is_passive else [verb, *body]
    if negated and verb.lemma in ("stand", "bear", "abide") and "can" in texts:
        core, qualifiers = [*supplied("like"), *body], []
    if verb.low == "got" and tense == "present":
        core[0] = verb = replace(verb, lemma="have")
    if verb.lemma == "have" and 1 < len(body) <= 4 and body[-1].lemma == "allergy":
        core = [verb, body[-1], *supplied("to"), *(word for word in body[:-1] if word.tag != "JJ" or len(body) == 2)]
    if tense == "past" and phrases("long_ago").find(texts):
        changed = False
    plain = Meaning(clause, subject, Predicate(core[0].lemma), core[1:], negated, tense, changed, dated and dated.day)
    found = _by_noun(plain, speaker) or _by_wording(plain, core, today) or _by_member(plain) or plain
    if found.subject.kind == "group" and (found.predicate.rule or found.predicate.name == "has"):
        found = replace(found, subject=speaker_subject(speaker))
    return found if found.predicate.holds == "one" else replace(found, object=[*found.object, *qualifiers])


def _shift(clause: Clause) -> tuple[Word, list[Word], Tense, bool] | None:
    """Looks through "used to", "going to", "stopped" and "started" to the verb that matters."""
    verb, rest = clause.verb, clause.rest
    texts = lows(rest)
    if texts[:1] == ["to"] and len(rest) > 1 and (rest[1].is_verb or verb.low == "used"):
        if verb.low in ("used", "use") and clause.tense == "past":
            return rest[1], rest[2:], "past", False
        if verb.low == "going" or verb.lemma in ("plan", "intend"):
            return rest[1], rest[2:], "future", False
    if verb.lemma == "get" and rest and rest[0].low in _SCHEDULING:
        return rest[0], rest[1:], clause.tense, False
    if verb.lemma == "give" and texts[:1] == ["up"] and texts[1:] and not texts[1].endswith("ing"):
        return None
    skip = int(texts[:1] == ["up"] and verb.lemma in ("give", "take"))
    if len(rest) > skip and texts[skip].endswith("ing") and (skip or verb.lemma in _STOPPING | _STARTING):
        stopped = verb.lemma in _STOPPING or verb.lemma == "give"
        action = rest[skip]
        return (
            replace(action, lemma=action.lemma if action.is_verb else action.low),
            rest[skip + 1 :],
            "present",
            stopped,
        )
    return None


def _by_noun(plain: Meaning, speaker: str | None) -> Meaning | None:
    """ "My name is Ada", "Ada's job is …" """
    words = plain.clause.subject
    texts = lows(words)
    if plain.predicate.name != "be" or plain.tense != "present" or not plain.object:
        return None
    if lows(plain.clause.rest[:2]) == ["my", "home"] and plain.subject.kind == "named":
        return replace(plain, subject=speaker_subject(speaker), predicate=BY_NOUN["home"], object=words)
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
        return replace(found, negated=found.negated != (wording == "denies"))
    texts = lows(found.clause.words)
    years = [int(text) for text in texts if len(text) == len("2000") and text.isdigit() and text[:2] in ("19", "20")]
    is_history = bool(phrases("long_ago").find(texts)) or any(year < today.year - 1 for year in years)
    if wording == "turns":
        is_fitting = found.negated or any(word.label == found.predicate.object for word in found.thing)
        return found if found.changed and found.tense == "present" and is_fitting else None
    if found.tense != "past" or found.negated or is_history:
        return None
    thing = found.object
    if wording == "becomes" and lows(thing[:1]) == ["from"] and "to" in lows(thing):
        thing = thing[lows(thing).index("to") + 1 :]
    return replace(found, object=thing, tense="present", negated=wording == "ceases", changed=True)


def _fits(found: Meaning) -> bool:
    thing, needs = found.thing, found.predicate.needs
    if found.changed and any(word.well_known and word.label != found.predicate.object for word in thing[:1]):
        # "I moved to Python", "I left Paris"
        if needs == "name":
            return False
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
    if any(word.is_name or not word.common for word in thing):
        return True
    # In lower-case chat, a noun with no article is a name: "i live in bath".
    rest = found.clause.rest
    before = next((rest[at - 1] for at, word in enumerate(rest) if at and word is thing[0]), found.clause.verb)
    is_bare = before.low in _PREPOSITIONS or found.predicate.name == "name" and before.low != "am"
    is_bare = is_bare and _DWELLINGS.isdisjoint(lows(thing)) and not thing[0].is_verb
    is_lower_case = not any(word.shown[0].isupper() for word in found.clause.words if word.end > word.start)
    return is_bare and (is_lower_case or found.predicate.name == "name")


def _by_member(plain: Meaning) -> Meaning | None:
    """ "I am a nurse", "I went vegan", "I'm Ada" """
    thing, verb = plain.thing, plain.predicate.name
    became = verb in _BECOMING and plain.tense == "past"
    if not thing or not plain.subject.is_being or not (verb == "be" or became):
        return None
    if predicate := _BY_MEMBER.get(thing[-1].low):
        return replace(
            plain, predicate=predicate, tense="present" if became else plain.tense, changed=plain.changed or became
        )
    is_name = len(plain.object) <= 3 and all(
        word.is_name and word.low not in _NO_NAMES and word.tag != "JJ" for word in plain.object
    )
    if is_name and plain.subject.kind == "speaker" and verb == "be" and plain.clause.rest[0] is thing[0]:
        return replace(plain, predicate=PREDICATES["name"])
    return None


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
