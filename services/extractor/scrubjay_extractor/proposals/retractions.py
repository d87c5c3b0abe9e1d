"""What a request to forget or withdraw names."""

from scrubjay.candidates import Position, Retraction, Turn
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.positions import position_of
from scrubjay_extractor.claims.subject import speaker_subject
from scrubjay_extractor.proposals.commands import command_of
from scrubjay_extractor.proposals.whole import position_of_text
from scrubjay_extractor.text.keys import essential, key, word_key
from scrubjay_extractor.text.words import UNNAMED, Sentence, span_of, written


def retraction_of(turn: Turn, sentence: Sentence, meanings: list[Meaning]) -> Retraction:
    if sentence.purpose == "call_off":
        return _reminders_called_off(turn, sentence)
    positions = [position_of(meaning, turn.speaker) for meaning in meanings] or [command_of(turn, sentence).position]
    positions.append(position_of_text(turn, written(sentence.words)))  # if it was kept whole
    # "Forget that I have a son" covers "a son called Leo".
    positions += [Position(f"{p.slot} *") for p in positions if "|has|" in p.slot and sentence.purpose == "forget"]
    has_no_value = sentence.words[-1].shown == UNNAMED
    if has_no_value:
        slots = (position.slot.removesuffix(f"|{word_key(UNNAMED.lower())}") for position in positions)
        positions = [Position(slot + level) for slot in slots for level in ("", "|region", "|*")]
    is_topic = not meanings or (has_no_value and sentence.words[0].low == "my")
    return Retraction(
        span=sentence.span or span_of(sentence.words),
        # Only forgetting closes a denial.
        forget=sentence.purpose == "forget" or any(meaning.negated for meaning in meanings),
        positions=tuple(positions),
        about=written([word for word in essential(sentence.words) if word.end > word.start]) if is_topic else "",
    )


def _reminders_called_off(turn: Turn, sentence: Sentence) -> Retraction:
    """Those whose task holds the words named."""
    prefix, task = f"{speaker_subject(turn.speaker).key}|todo|", key(essential(sentence.words))
    slots = (prefix + before + task + after for before in ("", "* ") for after in ("", " *") if task)
    return Retraction(span=sentence.span or span_of(sentence.words), positions=tuple(map(Position, slots)))
