"""Endings that take a knowledge of kinds, which the store's judge lacks: a Honda is a car, and Emacs replaces Vim."""

from collections.abc import Iterator
from itertools import takewhile

from scrubjay.candidates import Position
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.subject import speaker_subject
from scrubjay_extractor.text.keys import key, word_key
from scrubjay_extractor.text.lexicon import groups, phrases
from scrubjay_extractor.text.vocabulary import ACQUIRING
from scrubjay_extractor.text.words import lows

_RIVALS = groups("names", "rivals")
_KINDS = groups("names", "kinds")


def ruled_out(meaning: Meaning, position: Position) -> Iterator[Position]:
    """A `*` in a slot stands for whole words."""
    if meaning.tense != "present" or meaning.clause.hedged or meaning.is_temporary:
        return
    subject, predicate, thing = meaning.subject.key, meaning.predicate, key(meaning.thing)
    for template in predicate.also_ends if meaning.negated else predicate.rules_out:
        objects, _, template = template.rpartition(": ")
        if (thing or "{object}" not in template) and (not objects or thing in objects.split(",")):
            slot, _, value = template.format(object=thing).partition("=")
            yield Position(f"{subject}|{slot}", value)
    if not meaning.changed:
        return
    if meaning.negated and predicate.name == "has":
        for member in (word_key(member) for member, kind in _KINDS.items() if kind == thing):
            yield from (Position(f"{subject}|has|{words}") for words in (member, f"{member} *", f"* {member}"))
    elif not meaning.negated and predicate.name == "uses" and not meaning.clause.listed:
        named = set(lows(meaning.object))
        kinds = {_RIVALS[name] for name in named if name in _RIVALS}
        rivals = (word_key(rival) for rival, kind in _RIVALS.items() if kind in kinds and rival not in named)
        yield from (Position(f"{subject}|uses|{rival}") for rival in rivals)
    elif not meaning.negated and position.slot.endswith("|region"):  # a move to a country leaves the town
        yield Position(position.slot.removesuffix("|region"))


def refuted(meaning: Meaning, position: Position, speaker: str | None) -> tuple[Position, ...]:
    """The wider denials that having something ends: a puppy is a dog, and a dog is a pet."""
    is_got = (
        meaning.tense == "past"
        and meaning.predicate.name in ACQUIRING
        and not phrases("long_ago").find(lows(meaning.clause.words))
    )
    is_had = meaning.tense == "present" and meaning.predicate.name == "has"
    is_for_another = is_got and "for" in lows(meaning.object)
    if not (is_got or is_had) or is_for_another or meaning.negated or meaning.clause.hedged:
        return ()
    named = takewhile(lambda word: word.low not in ("called", "named", "now"), meaning.thing)
    kinds = [word.lemma for word in named][-1:]
    while kinds and kinds[-1] in _KINDS:
        kinds.append(_KINDS[kinds[-1]])
    owner = speaker_subject(speaker) if meaning.subject.is_speaker else meaning.subject
    slots = (f"{owner.key}|has|{word_key(kind)}" for kind in kinds if kind in _KINDS or kind in _KINDS.values())
    return tuple(Position(slot) for slot in slots if slot != position.slot)
