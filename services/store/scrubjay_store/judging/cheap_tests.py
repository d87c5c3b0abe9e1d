"""Which of a sentence's nearest earlier statements are worth the judge's time.

Most near pairs in chat are two remarks on one topic. Each costs as much as a message does, and now and then the
judge takes one for an ending. Each test looks at the pair alone, so the order of arrival plays no part.
"""

from functools import lru_cache

from scrubjay.english import signs
from scrubjay.english.everyday import telling_stems
from scrubjay.english.words import stems
from scrubjay_store.domain.records import Content, Statement

# Nearness, in multiples of the sketches' own threshold.
FARTHEST, FAR, NEAR, NEAREST = 0.3, 1.25, 3.1, 4.25
FRAGMENT_WORDS, SHORT_WORDS, LONG_WORDS = 2, 8, 12


@lru_cache(maxsize=1024)  # A text is in many pairs.
def stem_set(text: str) -> frozenset[str]:
    return frozenset(stems(text))


def is_worth_judging(earlier: Statement, later: Statement, text: str, nearness: float, place: int) -> bool:
    """`text` is the later statement's, and `place` the earlier one's among its neighbours, from 0."""
    old, new = earlier.content, later.content
    assert old is not None
    if nearness < 1 and (place > 0 or not _may_imply_a_change(text)):
        return False
    words = stem_set(text)
    if _stands_unless_named(earlier) and words.isdisjoint(stem_set(old.claim.object)):
        return False
    if old.tags == ("sentiment",) or _is_fragment(earlier):
        return False
    has_numbers = bool(signs.numbers_in(text) and signs.numbers_in(old.fact))
    may_be_news = has_numbers or _may_imply_a_change(text)
    if nearness < 1 or (may_be_news and not words.isdisjoint(telling_stems(old.fact))):
        return True
    if (nearness < FAR and (place > 0 or not may_be_news)) or (place > 1 and nearness < NEAR):
        return False
    shares_a_word = not words.isdisjoint(stem_set(old.fact))
    if later.origin.verbatim or later.edited_at or ("command" in old.tags and (shares_a_word or place == 0)):
        return True
    if place > 0 and not (shares_a_word and (nearness >= NEAR or has_numbers or signs.denies(text))):
        return False
    length = len(text.split())
    is_short = length <= SHORT_WORDS
    # Nearly every long sentence has some weak sign, such as a past tense.
    is_marked = signs.may_mark_a_change(text) if length <= LONG_WORDS or nearness >= NEAREST else signs.denies(text)
    is_plainly_marked = signs.sets_now_against_before(text) or has_numbers
    if not (new or signs.is_of_the_speaker(text) or (shares_a_word and (is_short or is_plainly_marked))):
        return False
    if is_plainly_marked or (is_marked and (nearness >= NEAR or (is_short and place == 0))):
        return True
    if new is None:
        return False
    # With no sign of a change, only a like statement can replace or repeat it, or affirm what it denied.
    may_affirm = earlier.negated and not later.negated and place == 0
    return nearness >= NEAREST or ((shares_a_word or may_affirm) and is_alike(old, new))


def is_alike(one: Content, other: Content) -> bool:
    return (one.claim.subject, one.claim.predicate) == (other.claim.subject, other.claim.predicate)


def _may_imply_a_change(text: str) -> bool:
    """News of the speaker can end a statement with which it has little in common."""
    return signs.sets_now_against_before(text) and signs.is_of_the_speaker(text)


def _is_fragment(earlier: Statement) -> bool:
    """A word or two of chat in which the extractor found no claim say too little to be ended."""
    said = earlier.content
    if said is None or earlier.origin.verbatim or "command" in said.tags:
        return False
    return said.claim.predicate == "states" and len(said.fact.split()) <= FRAGMENT_WORDS


def _stands_unless_named(earlier: Statement) -> bool:
    """To lose an allergy is dangerous, so only words that name it can end it."""
    return earlier.content is not None and earlier.content.claim.predicate == "allergic_to" and not earlier.negated
