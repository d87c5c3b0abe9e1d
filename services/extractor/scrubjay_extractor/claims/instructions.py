"""The claim and position of a standing instruction or a reminder."""

from datetime import date

from scrubjay.candidates import Claim, Position
from scrubjay_extractor.claims.subject import Subject
from scrubjay_extractor.text.keys import alternative, essential, key
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.openers import without_leading
from scrubjay_extractor.text.vocabulary import NEGATIONS
from scrubjay_extractor.text.words import Word, low_at, lows, written

_UNDERSTOOD = word_set("understood_in_instructions")
_REVERSING = NEGATIONS | {"stop", "avoid", "quit", "without", "skip", "drop", "omit"}


def reminder_claim(words: list[Word], subject: Subject, day: date | None) -> tuple[Claim, Position]:
    task = without_leading("reminder", words)
    if task is words and (onto := phrases("onto_list").find(lows(words))):
        task = words[1 : onto.start]
    task = task[low_at(task, 0) in ("to", "2", "about", "that") :]
    slot = f"{subject.key}|todo|{key(essential(task))}" + (f" {day}" if day else "")
    return Claim(subject.label, "todo", written(task)), Position(slot)


def instruction_claim(words: list[Word], subject: Subject) -> tuple[Claim, Position]:
    """ "Always answer in Polish" and "Reply in German from now on" share a slot, as both settle the language."""
    if instead := phrases("instead_of").find(lows(words)):
        words = words[: instead.start] or words
    texts = lows(words)
    lasting = phrases("lasting").find(texts)
    words = [word for at, word in enumerate(words) if at not in lasting] or words
    negated = not _REVERSING.isdisjoint(lows(words[:4]))
    if naming := phrases("naming").find(lows(words)) or phrases("calling_me").find(lows(words)):
        name = essential(words[naming.stop :])
        return Claim(subject.label, "called", written(name), negated), Position(f"{subject.key}|called", key(name))
    named = [
        word
        for word in essential(words)
        if _UNDERSTOOD.isdisjoint((word.low, word.lemma)) and word.low not in _REVERSING
    ]
    chosen = [word for word in named if alternative(word)]
    choices = " ".join(sorted({alternative(word) for word in chosen}))
    slot = f"{subject.key}|instruction|{key(word for word in named if word not in chosen)}|{choices}"
    value = " ".join(sorted({key([word]) for word in chosen}))
    return Claim(subject.label, "instruction", written(words), negated), Position(slot, value)
