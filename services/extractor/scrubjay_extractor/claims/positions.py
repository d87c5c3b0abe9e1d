"""Which claims can replace each other. When in doubt a word goes in the slot, so that both claims are kept."""

from scrubjay.candidates import SELF, Position
from scrubjay_extractor.claims.keys import alternative, essential, key, spelling
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.subject import subject_of
from scrubjay_extractor.lexicon import REGIONS, phrases, word_set
from scrubjay_extractor.values import kind_of, number
from scrubjay_extractor.words import Word, lows

_ATTRIBUTES = word_set("attributes")
_MANY_OF = word_set("many_of")
_SCHEDULING = word_set("scheduling")
_PREPOSITIONS = word_set("prepositions")
_CHANGING = word_set("changing")
_OCCASIONS = word_set("occasions")
_COMPARING = ("over", "than", "to")
FAVOURITE = word_set("favourite")


def position_of(meaning: Meaning, speaker: str | None) -> Position:
    subject, name = meaning.subject.key, meaning.predicate.name
    if when := _schedule(meaning):
        return when
    if amount := _new_amount(meaning):
        return amount
    if meaning.tense != "present":
        return Position(f"{subject}|{meaning.tense} {key_of_verb(name)}|{key(meaning.object)}|{meaning.day or ''}")
    return present_position(meaning, speaker)


def present_position(meaning: Meaning, speaker: str | None) -> Position:
    subject, predicate = meaning.subject.key, meaning.predicate
    if predicate.holds == "one":
        return _single(meaning)
    is_ranking = predicate.name == "likes" and not meaning.negated and "than" in lows(meaning.object)
    if (predicate.name == "prefers" or is_ranking) and (choice := _choice(meaning)):
        return choice
    if attribute := _attribute(meaning, speaker):
        return attribute
    changing = [] if predicate.rule == "preference" else _amounts(meaning)
    fixed = [word for word in meaning.object if word not in changing and not (changing and word.low == "times")]
    name = predicate.name if predicate.keywords else key_of_verb(predicate.name)
    dated = f"|{meaning.day}" if meaning.day and not meaning.changed and not meaning.predicate.rule else ""
    is_single = lows(changing) in (["one"], ["1"]) and predicate.name == "has"
    return Position(f"{subject}|{name}|{key(fixed)}{dated}", "1" if is_single else key(changing))


def key_of_verb(verb: str) -> str:
    return key([Word(verb, verb, verb)])


def _single(meaning: Meaning) -> Position:
    slot, thing = f"{meaning.subject.key}|{meaning.predicate.name}", meaning.thing
    if meaning.predicate.needs == "number":
        return Position(slot, key(thing[:1]))
    if meaning.predicate.object == "place" and thing:
        # "Leeds, England" is Leeds, and a country does not replace a town in it.
        rest = meaning.clause.rest
        commas = [rest[at - 1] for at, word in enumerate(rest) if word.low == "," and rest[at - 1] in thing]
        thing = thing[: thing.index(commas[0]) + 1] if commas else [word for word in thing if word.is_name] or thing
        slot += "|region" if " ".join(lows(thing)) in REGIONS else ""
    adds = meaning.clause.listed or phrases("adding").find(lows(meaning.clause.words))
    is_one_of_many = meaning.predicate.name == "name" and any(word.lemma in _MANY_OF for word in meaning.subject.words)
    value = key(word for word in thing if word.shown not in ("strict", "qualified", "registered", "job"))
    value = spelling(thing) if meaning.predicate.name == "name" else value
    return Position(f"{slot}|{value}") if (adds or is_one_of_many) and not meaning.negated else Position(slot, value)


def _choice(meaning: Meaning) -> Position | None:
    """ "tea over coffee" shares a slot with "coffee over tea", and "window seats" with "aisle seats"."""
    slot, words = f"{meaning.subject.key}|prefers", meaning.object
    chosen = [word for word in meaning.thing if alternative(word)]
    texts = lows(words)
    at = next((texts.index(text, 1) for text in _COMPARING if text in texts[1:]), 0)
    if at and (texts[at] != "to" or texts[0] != "to"):
        shares_verb = (
            at > 1 and words[0].low == meaning.clause.verb.low and not any(word.is_verb for word in words[at:])
        )
        sides = [
            key(word for word in side if word.low not in ("rather", "more", "better", "to"))
            for side in (words[shares_verb:at], words[at + 1 :])
        ]
        return Position(f"{slot}|{' or '.join(sorted(sides))}", sides[0])
    if chosen:
        return Position(
            f"{slot}|{key(word for word in words if word not in chosen)}|{alternative(chosen[0])}", key(chosen)
        )
    return None


def _schedule(meaning: Meaning) -> Position | None:
    """ "The standup is at 9", "The standup has moved to 10" """
    if meaning.subject.is_being or meaning.subject.kind == "unknown" or meaning.predicate.name not in _SCHEDULING:
        return None
    words = [word for word in meaning.object if word.lemma not in _SCHEDULING and word.low not in _SCHEDULING]
    texts = lows(words)
    if "from" in texts and "to" in texts and meaning.tense == "past":
        words, texts = words[texts.index("to") :], texts[texts.index("to") :]
    kinds = {kind_of(text) for text in texts}
    is_timed = kinds & {"time", "day", "month"} or ("number" in kinds and texts[0] == "at" and len(texts) == 2)
    is_past = meaning.tense == "past" and meaning.predicate.name in ("be", "start", "begin")
    when = [word for word in words if word.low not in _PREPOSITIONS]
    if not is_timed or is_past or sum(not kind_of(word.low) for word in when) > 2:
        return None
    return Position(f"{meaning.subject.key}|when", " ".join(sorted(key([word]) for word in when)))


def _new_amount(meaning: Meaning) -> Position | None:
    """ "My rent went up to 1,350", "We switched our database to Postgres" """
    clause, subject = meaning.clause, meaning.subject
    words = essential(clause.rest)
    texts = lows(words)
    if clause.tense != "past" or clause.negated or clause.verb.lemma not in _CHANGING or "to" not in texts[:-1]:
        return None
    to = len(texts) - 1 - texts[::-1].index("to")
    if subject.is_speaker:
        changed = words[: texts.index("from") if "from" in texts else to]
        is_own = lows(clause.rest[:1]) == ["my"] and subject.kind == "speaker" and subject.key != SELF
        owner = f"{subject.key}'s " * is_own + key(changed)
    else:
        changed, owner = essential(subject.words), subject.key
    if subject.is_being and not subject.is_speaker:
        return None
    if lows(changed[-1:]) and changed[-1].low in _OCCASIONS:
        return Position(
            f"{owner}|when", " ".join(sorted(key([word]) for word in words[to:] if word.low not in _PREPOSITIONS))
        )
    return Position(f"{owner}|is", key(words[to + 1 :])) if _holds_one(changed) else None


def _attribute(meaning: Meaning, speaker: str | None) -> Position | None:
    """ "My favourite film is Alien", "Dana is my manager", "Our budget is 40k" """
    subject, words, clause = meaning.subject, meaning.object, meaning.clause
    if meaning.predicate.name != "be" or subject.is_speaker or not words:
        return None
    rest = lows(clause.rest)
    owner = next((at for at, text in enumerate(rest[:3]) if text in ("my", "our", "the")), None)
    if (
        owner is not None
        and subject.kind in ("named", "thing")
        and "of" not in rest[:owner]
        and _holds_one(clause.rest[owner:])
    ):
        subject, words = subject_of(clause.rest[owner:], speaker), essential(clause.subject)
    named = essential(subject.words)
    if not named:
        return None
    if (
        subject.is_being
        and subject.kind == "own"
        and all(word.is_name for word in words)
        and words[0].low not in word_set("languages")
    ):
        many = f"|{spelling(words)}" if named[-1].lemma in _MANY_OF else ""
        return Position(f"{subject.key}|name{many}", "" if many else spelling(words))
    if not FAVOURITE.isdisjoint(lows(named)):
        if named[-1].tag == "NNS" or clause.listed or lows(named)[0] == "one" or named[-1].low in FAVOURITE:
            return Position(f"{subject.key}|is|{key(words)}")
        return Position(f"{subject.key}|is", key(words))
    is_value = any(word.is_name or kind_of(word.low) or not word.common for word in words) or words[-1].is_noun
    is_naming = lows(subject.words[:1]) == ["our"] and not subject.is_being and clause.verb.low == "is"
    is_naming = is_naming and all(word.is_name and word.tag == "NNP" for word in clause.rest)
    if (_holds_one(named) or is_naming) and is_value and not clause.listed:
        return Position(f"{subject.key}|is", spelling(words) if named[-1].low.endswith("name") else key(words))
    if (
        subject.kind != "named"
        and not subject.is_being
        and words[0].low == "in"
        and all(word.is_name for word in words[1:])
    ):
        return Position(f"{subject.key}|where", key(words[1:]))
    if len(words) == 1 and alternative(words[0]):
        return Position(f"{subject.key}|is|{alternative(words[0])}", key(words))
    return None


def _holds_one(words: list[Word]) -> bool:
    texts = lows(words)
    head = texts[: next((at for at, text in enumerate(texts) if text in _PREPOSITIONS), len(texts))]
    return bool(head) and (head[-1] in _ATTRIBUTES or not FAVOURITE.isdisjoint(head))


def _amounts(meaning: Meaning) -> list[Word]:
    """Counts, measures and times of day, which change while the claim stays; not the numbers that name things."""
    words, amounts = meaning.object, []
    for at, word in enumerate(words):
        following = words[at + 1 : at + 3]
        if not (kind := kind_of(word.low)) or "old" in lows(following) or word.low.endswith("old"):
            continue
        counts = any(other.tag == "NNS" or other.low in word_set("units") for other in following) or word.low in (
            "one",
            "1",
            "once",
            "twice",
        )
        is_measure = word.low.endswith("k") or not word.low.isalnum() or not (word.low.isalpha() or number(word.low))
        is_label = (
            at > 0
            and word.low.isdigit()
            and "times" not in lows(following)
            and words[at - 1].is_noun
            and words[at - 1].low not in ("size", "version", "port", "number")
        )
        stands_alone = (
            meaning.predicate.name == "be"
            or not meaning.subject.is_speaker
            or lows(words[at - 1 : at]) in (["at"], ["size"])
            or len(words) == 1
        )
        if kind == "time" or (
            kind == "number"
            and (counts or is_measure or stands_alone)
            and (not is_label or not meaning.subject.is_speaker)
        ):
            amounts.append(word)
    return amounts
