"""A denial or a "used to" ends the claim that it names. The judge decides what else a change makes untrue."""

from dataclasses import replace

from scrubjay.candidates import Position
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.positions import present_position
from scrubjay_extractor.text.words import low_at


def ended_by(meaning: Meaning, position: Position, speaker: str | None) -> list[Position]:
    """The claim in slots other than the denial's own. A `*` stands for whole words."""
    clause = meaning.clause
    if clause.hedged or meaning.is_temporary:
        return []
    if meaning.tense == "past" and clause.verb.low == "used" and low_at(clause.rest, 0) == "to" and not meaning.negated:
        return [present_position(replace(meaning, tense="present"), speaker)]
    if meaning.tense != "present" or not meaning.negated:
        return []
    if position.value:
        return [Position(f"{position.slot}|{position.value}")]  # a second job has a slot of its own
    # "I no longer go to yoga" ends going on Tuesdays too.
    return [Position(f"{position.slot} *")] if meaning.changed and meaning.object else []
