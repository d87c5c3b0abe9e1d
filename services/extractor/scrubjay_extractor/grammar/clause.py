"""One thing said about one subject."""

from dataclasses import dataclass, field
from typing import Literal

from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.vocabulary import HEDGES, NEGATIONS
from scrubjay_extractor.text.words import Word, lows, trimmed, written

_EMPHASIS = word_set("discourse_adverbs") - {"pretty", "even", "ever", "quite", "especially"}
_SPANS = frozenset({"years", "year", "months", "weeks", "decades", "decade", "ages", "while"})

Tense = Literal["present", "past", "future"]


@dataclass(slots=True)
class Clause:
    """Its words are `lead`, `subject`, `middle`, `verb` and `rest`, in that order."""

    subject: list[Word]
    verb: Word
    lead: list[Word] = field(default_factory=list)
    """What comes before the subject: "Last week", "I think"."""
    middle: list[Word] = field(default_factory=list)
    """Auxiliaries, negation and adverbs."""
    rest: list[Word] = field(default_factory=list)
    listed: bool = False
    """It is a later item of a list, so it adds to the first and cannot replace it."""
    reporter: "Clause | None" = None
    """The "my cousin told me" that introduced it."""
    own: list[Word] = field(default_factory=list)
    """If it shares words with a neighbour, those that it does not share."""

    @property
    def words(self) -> list[Word]:
        return [*self.lead, *self.subject, *self.middle, self.verb, *self.rest]

    @property
    def is_first_person(self) -> bool:
        return lows(self.subject) in (["i"], ["we"])

    @property
    def text(self) -> str:
        """In the speaker's words, less an "actually" or a "right now" that adds nothing once it is written down."""
        words = trimmed(self.words)
        if self.negated:
            return written(words)
        idle = phrases("at_present").find(lows(words)) if self.verb.lemma != "be" else range(0)
        emphasis = [word for word in (*self.middle, *self.rest[:1]) if word.low in _EMPHASIS and word.tag == "RB"]
        return written([word for at, word in enumerate(words) if at not in idle and word not in emphasis])

    @property
    def negated(self) -> bool:
        around = lows([*self.lead[-4:], *self.middle, *self.rest[:2]])
        if "only" in around or ("just" in around[1:] and "not" in around[: around.index("just")]):
            return "not" not in around and not NEGATIONS.isdisjoint(around)
        near = self.rest[: 2 if self.verb.lemma == "be" else 1]
        doubts = self.lead if "think" in lows(self.lead) else []
        return any(word.low in NEGATIONS for word in (*doubts, *self.middle, *near))

    @property
    def hedged(self) -> bool:
        before = [word.low for word in (*self.lead, *self.middle, *self.rest[:1]) if word.text != "May"]
        return not HEDGES.isdisjoint(before) or bool(phrases("hedge").find(lows(self.words)))

    @property
    def tense(self) -> Tense:
        helpers = lows(self.middle)
        if "will" in helpers or "shall" in helpers:
            return "future"
        if not {"did", "was", "were", "had"}.isdisjoint(helpers):
            return "past"
        if self.verb.tag not in ("VBD", "VBN") or not {"am", "is", "are", "'s", "be", "been"}.isdisjoint(helpers):
            return "present"
        is_perfect = "have" in helpers or "has" in helpers
        if is_perfect and self.verb.low == "got":
            return "present"
        said = lows([*self.middle, *self.rest])
        goes_on = phrases("up_to_now").find(said) or ("for" in said and not _SPANS.isdisjoint(said))
        return "present" if is_perfect and goes_on else "past"
