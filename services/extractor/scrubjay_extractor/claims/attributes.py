"""The positions of what has one value at a time: when a meeting is, a budget, a favourite."""

from scrubjay.candidates import SELF, Position
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.qualifiers import leading_setting, setting_of
from scrubjay_extractor.claims.subject import Subject, may_be_given_name, subject_of
from scrubjay_extractor.text.keys import alternative, essential, key, spelling
from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import ATTRIBUTES, FAVOURITE, MANY_OF, OCCASIONS, PREPOSITIONS, SCHEDULING
from scrubjay_extractor.text.words import Word, after_last, low_at, lows, place_of

_CHANGING = word_set("changing")
_PLACES = frozenset({"venue", "location", "address", "room", "region"})


def attribute(meaning: Meaning, speaker: str | None) -> Position | None:
    """ "My favourite film is Alien", "Dana is my manager", "Our budget is 40k" """
    clause = meaning.clause
    if meaning.predicate.name != "be" or meaning.subject.is_speaker or not meaning.object:
        return None
    subject, value = _owner_first(meaning, speaker)
    if not (named := essential(subject.words)):
        return None
    head = named[-1]
    is_kind = low_at(clause.rest, 0) in ("a", "an")
    if subject.is_being and subject.kind == "own" and all(map(may_be_given_name, value)) and not is_kind:
        slot, name = f"{subject.key}|name", spelling(value)
        return Position(f"{slot}|{name}") if head.lemma in MANY_OF else Position(slot, name)
    setting = setting_of(meaning, value)
    owner, value = _within(subject.key, setting), [word for word in value if word not in setting]
    if not value or value[0].low == "to":  # there can be many a "my goal is to …"
        return None
    slot = f"{owner}|is"
    is_specific = any(word.is_name or kind_of(word.low) or not word.common for word in value)
    # "… is under review", "… is hard to find"
    is_remark = value[0].low in PREPOSITIONS or (value[0].tag == "JJ" and low_at(value, 1) == "to")
    # "My car is in Leeds" names no car.
    is_aside = (value[0].low == "in" or value[0].tag == "VBN") and not any(map(kind_of, lows(value)))
    if is_remark and not is_specific:
        return None
    if not FAVOURITE.isdisjoint(lows(named)):
        is_one_of_many = head.tag == "NNS" or clause.listed or named[0].low == "one" or head.low in FAVOURITE
        return Position(f"{slot}|{key(value)}") if is_one_of_many else Position(slot, key(value))
    is_value = (is_specific or (value[-1].is_noun and not is_kind)) and (not is_aside or head.low in _PLACES)
    is_ours = subject.words[0].low == "our" and not subject.is_being and clause.verb.low == "is"
    is_naming = is_ours and all(word.is_name and word.tag == "NNP" for word in clause.rest)
    if (_holds_one(named) or is_naming) and is_value and not clause.listed:
        return Position(slot, spelling(value) if head.low.endswith("name") else key(value))
    is_placed = value[0].low == "in" and all(word.is_name for word in value[1:])
    if is_placed and subject.kind != "named" and not subject.is_being:
        return Position(f"{owner}|where", key(value[1:]))
    if len(value) == 1 and alternative(value[0]):
        return Position(f"{slot}|{alternative(value[0])}", key(value))
    return None


def _owner_first(meaning: Meaning, speaker: str | None) -> tuple[Subject, list[Word]]:
    """ "Dana is my manager" is read as "my manager is Dana"."""
    clause = meaning.clause
    texts = lows(clause.rest[:3])
    owner = place_of({"my", "our", "the"}, texts, -1)
    if (
        owner >= 0
        and meaning.subject.kind in ("named", "thing")
        and "of" not in texts[:owner]
        and _holds_one(clause.rest[owner:])
    ):
        return subject_of(clause.rest[owner:], speaker), essential(clause.subject)
    return meaning.subject, meaning.object


def schedule(meaning: Meaning) -> Position | None:
    """ "The standup is at 9", "The standup has moved to 10" """
    if meaning.subject.is_being or meaning.subject.kind == "unknown" or meaning.predicate.name not in SCHEDULING:
        return None
    setting = leading_setting(meaning)
    words = [word for word in meaning.object if SCHEDULING.isdisjoint((word.lemma, word.low)) and word not in setting]
    texts = lows(words)
    if "from" in texts and "to" in texts and meaning.tense == "past":
        words, texts = words[texts.index("to") :], texts[texts.index("to") :]
    kinds = {kind_of(text) for text in texts}
    is_timed = kinds & {"time", "day", "month"} or ("number" in kinds and texts[0] == "at" and len(texts) == 2)
    is_past = meaning.tense == "past" and meaning.predicate.name in ("be", "start", "begin")
    if not is_timed or is_past or sum(not kind_of(text) and text not in PREPOSITIONS for text in texts) > 2:
        return None
    return _time_of(_within(meaning.subject.key, setting), words)


def new_value(meaning: Meaning) -> Position | None:
    """ "My rent went up to 1,350", "We switched our database to Postgres" """
    clause, subject = meaning.clause, meaning.subject
    words = essential(clause.rest)
    texts = lows(words)
    if clause.tense != "past" or clause.negated or clause.verb.lemma not in _CHANGING or "to" not in texts[:-1]:
        return None
    to = after_last("to", texts) - 1
    if subject.is_speaker:
        changed = words[: texts.index("from") if "from" in texts else to]
        is_own = low_at(clause.rest, 0) == "my" and subject.kind == "speaker" and subject.key != SELF
        owner = f"{subject.key}'s " * is_own + key(changed)
    else:
        changed, owner = essential(subject.words), subject.key
    if subject.is_being and not subject.is_speaker:
        return None
    setting = setting_of(meaning, words[to + 1 :])
    owner, words = _within(owner, setting), [word for word in words if word not in setting]
    if changed and changed[-1].low in OCCASIONS:
        return _time_of(owner, words[to:])
    return Position(f"{owner}|is", key(words[to + 1 :])) if _holds_one(changed) else None


def _within(subject: str, setting: list[Word]) -> str:
    """ "At work my laptop is …" has the subject of "my laptop at work is …"."""
    return f"{subject} {key(setting)}".rstrip()


def _holds_one(words: list[Word]) -> bool:
    texts = lows(words)
    head = texts[: place_of(PREPOSITIONS, texts, len(texts))]
    return bool(head) and (head[-1] in ATTRIBUTES or not FAVOURITE.isdisjoint(head))


def _time_of(subject: str, words: list[Word]) -> Position:
    return Position(f"{subject}|when", " ".join(sorted(key([word]) for word in words if word.low not in PREPOSITIONS)))
