"""Which claims can replace each other. When in doubt a word goes in the slot, so that both claims are kept."""

from scrubjay.candidates import Position
from scrubjay_extractor.claims.amounts import amounts
from scrubjay_extractor.claims.attributes import attribute, new_value, schedule
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.qualifiers import holds_in_part
from scrubjay_extractor.text.keys import alternative, key, spelling, word_key
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import REGIONS
from scrubjay_extractor.text.words import lows

_COMPARING = ("over", "than", "to")


def position_of(meaning: Meaning, speaker: str | None) -> Position:
    subject, name = meaning.subject.key, meaning.predicate.name
    if position := schedule(meaning) or new_value(meaning):
        return _beside_others(meaning, position)
    if meaning.tense != "present":
        return Position(f"{subject}|{meaning.tense} {word_key(name)}|{key(meaning.object)}|{meaning.day or ''}")
    return present_position(meaning, speaker)


def present_position(meaning: Meaning, speaker: str | None) -> Position:
    subject, predicate = meaning.subject.key, meaning.predicate
    if predicate.holds == "one" and not meaning.is_temporary:
        return _single(meaning)
    is_ranking = predicate.name == "likes" and not meaning.negated and "than" in lows(meaning.object)
    if (predicate.name == "prefers" or is_ranking) and (choice := _choice(meaning)):
        return choice
    if position := attribute(meaning, speaker):
        return _beside_others(meaning, position)
    changing = [] if predicate.rule == "preference" else amounts(meaning)
    fixed = [word for word in meaning.object if word not in changing and not (changing and word.low == "times")]
    name = predicate.name if predicate.is_listed else word_key(predicate.name)
    dated = f"|{meaning.day}" if meaning.day and not meaning.changed and not meaning.predicate.rule else ""
    is_single = lows(changing) in (["one"], ["1"]) and predicate.name == "has"
    return Position(f"{subject}|{name}|{key(fixed)}{dated}", "1" if is_single else key(changing))


def _beside_others(meaning: Meaning, position: Position) -> Position:
    """A later item of a list does not replace the first: "Our offices are in Cork and Tallinn"."""
    return Position(f"{position.slot}|{position.value}") if meaning.clause.listed and position.value else position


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
    adds = meaning.clause.listed or meaning.subject.is_one_of_many or phrases("adding").find(lows(meaning.clause.words))
    value = key(word for word in thing if word.shown not in ("strict", "qualified", "registered", "job"))
    value = spelling(thing) if meaning.predicate.name == "name" else value
    is_added = adds or holds_in_part(meaning)
    return Position(f"{slot}|{value}") if is_added and not meaning.negated else Position(slot, value)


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
