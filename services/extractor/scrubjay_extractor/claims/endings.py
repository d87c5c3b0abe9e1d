"""What else a claim makes untrue. A `*` in a slot stands for whole words."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from scrubjay.candidates import Position
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.positions import present_position
from scrubjay_extractor.claims.subject import owner_prefix, speaker_subject
from scrubjay_extractor.text.keys import essential, key, word_key
from scrubjay_extractor.text.lexicon import groups, phrases
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import ACQUIRING, BEINGS, WEEKDAYS
from scrubjay_extractor.text.words import Word, low_at, lows, place_of

_RIVALS = groups("names", "rivals")
_KINDS = groups("names", "kinds")


def endings(meaning: Meaning, position: Position, speaker: str | None) -> list[Position]:
    if meaning.clause.hedged or meaning.tense == "future" or meaning.is_temporary:
        return []
    found = [
        *_no_longer(meaning, position, speaker),
        *_replaced(meaning, position),
        *_listed_in_table(meaning, speaker),
        *_under_other_names(meaning, position),
    ]
    return [ended for ended in dict.fromkeys(found) if ended.slot != position.slot]


def _no_longer(meaning: Meaning, position: Position, speaker: str | None) -> Iterator[Position]:
    """ "I used to smoke" ends smoking, and "I don't play tennis" ends playing it on Sundays."""
    clause = meaning.clause
    if meaning.tense == "past" and clause.verb.low == "used" and low_at(clause.rest, 0) == "to" and not meaning.negated:
        yield present_position(replace(meaning, tense="present"), speaker)
    if meaning.tense != "present" or not meaning.negated:
        return
    if meaning.predicate.holds == "one" or position.value:
        yield Position(f"{position.slot}|{position.value}")  # a second job has a slot of its own
        return
    if meaning.changed or (meaning.predicate.rule != "preference" and 0 < len(meaning.object) <= 2):
        # One who has stopped drinking still drinks tea.
        yield Position(position.slot + ("*" if not meaning.object and meaning.predicate.name != "drink" else " *"))
    job = meaning.predicate.name.removesuffix("e") + "er"
    if meaning.changed and not meaning.object:  # no longer a teacher, or a smoker
        yield Position(f"{meaning.subject.key}|works_as", word_key(job))
        yield Position(f"{meaning.subject.key}|be|{word_key(job)}")
    # "I don't have kids at home" leaves the kids.
    if meaning.predicate.name == "has" and meaning.thing and (meaning.changed or meaning.thing == meaning.object):
        prefix, thing = f"{meaning.subject.key}|has", key(meaning.thing)
        yield from _containing(prefix, thing)
        for member in (member for member, kind in _KINDS.items() if kind == thing):
            yield from _containing(prefix, word_key(member))


def _replaced(meaning: Meaning, position: Position) -> Iterator[Position]:
    """ "Emacs instead of Vim", "from Vim to Emacs" """
    if meaning.negated:
        return
    subject, rest = meaning.subject.key, meaning.clause.rest
    texts = lows(rest)
    old: list[Word] = []
    if instead := phrases("instead_of").find(texts):
        old = rest[instead.stop :]
    elif "from" in texts and "to" in texts and meaning.changed and meaning.predicate.name == "uses":
        start = texts.index("from") + 1
        old = rest[start : texts.index("to", start) if "to" in texts[start:] else len(rest)]
    elif meaning.clause.verb.low in ("replaced", "swapped"):
        old = rest[: place_of({"with", "for"}, texts)]
    if old := essential(old):
        yield Position(f"{subject}|*|{key(old)}")
    if meaning.changed and meaning.tense == "present" and not meaning.clause.listed:
        yield from _of_the_same_kind(meaning, position)


def _of_the_same_kind(meaning: Meaning, position: Position) -> Iterator[Position]:
    """What a change leaves behind without naming it: the last home, team lead, weekday or editor."""
    subject = meaning.subject.key
    if meaning.subject.is_one_of_many and meaning.predicate.holds == "one":
        yield Position(f"{subject}|{meaning.predicate.name}|*")
    elif meaning.predicate.object == "place" and meaning.predicate.holds == "one":
        slot = f"{subject}|{meaning.predicate.name}"
        yield from (Position(slot), Position(f"{slot}|region"))
    elif meaning.predicate.name == "prefers" and len(meaning.object) > 1:
        yield Position(f"{subject}|prefers|* {key(meaning.object[-1:])}")
    elif meaning.predicate.name == "leads":
        yield Position("*|" + position.slot.partition("|")[2])
    elif days := [word for word in meaning.object if kind_of(word.low) == "day" and word.low.endswith("s")]:
        yield from (Position(position.slot.replace(key(days[:1]), word_key(day))) for day in sorted(WEEKDAYS))
    elif meaning.predicate.holds == "many" and meaning.predicate.name != "likes":
        prefix = position.slot.rpartition("|")[0]
        named = {word.low for word in meaning.object}
        kinds = {_RIVALS[name] for name in named if name in _RIVALS}
        for rival in (rival for rival, kind in _RIVALS.items() if kind in kinds and rival not in named):
            yield from (Position(f"{prefix}|{word_key(rival)}{after}") for after in ("", " *"))
            yield Position(f"{subject}|has|{word_key(rival)}")


def _listed_in_table(meaning: Meaning, speaker: str | None) -> Iterator[Position]:
    templates = meaning.predicate.also_ends if meaning.negated else meaning.predicate.rules_out
    if not templates or meaning.tense != "present":
        return
    subject = meaning.subject
    fields = {
        "subject": subject.key,
        "speaker": speaker_subject(speaker).key,
        "my": owner_prefix(speaker),
        "object": key(meaning.thing),
        "being": key(word for word in subject.words if word.lemma in BEINGS),
    }
    for template in templates:
        condition, _, template = template.rpartition(": ")
        unfilled = any(f"{{{name}}}" in template and not fields[name] for name in ("object", "being"))
        is_anothers = "{my}" in template and not subject.is_speaker
        if not (unfilled or is_anothers) and (not condition or fields["object"] in condition.split(",")):
            slot, _, value = template.format(**fields).partition("=")
            yield Position(slot, value)


def _under_other_names(meaning: Meaning, position: Position) -> Iterator[Position]:
    """ "Maren" and "my sister" may both be "my sister Maren"."""
    subject = meaning.subject
    if not meaning.changed or meaning.predicate.holds != "one" or meaning.tense != "present" or subject.is_speaker:
        return
    rest = position.slot.removeprefix(subject.key)
    value = position.value if meaning.negated else ""
    if subject.kind == "named":
        yield Position(f"* {subject.key}{rest}", value)
    elif subject.kind == "own" and subject.is_being and "'s" not in lows(subject.words):
        names = [word for word in subject.words[1:] if word.is_name]
        yield Position(f"{key(names)}{rest}" if names else f"{subject.key} *{rest}", value)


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


def _containing(prefix: str, words: str) -> list[Position]:
    """The slots under a prefix whose object contains these whole words."""
    return [Position(f"{prefix}|{before}{words}{after}") for before in ("", "* ") for after in ("", " *")]
