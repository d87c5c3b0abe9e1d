"""How long a claim holds. A lapsed memory leaves the prompt and a past one never ends, so doubt means `lasting`."""

from datetime import date
from itertools import takewhile

from scrubjay.candidates import Lasts
from scrubjay.english.date_forms import UNTIL
from scrubjay.english.durations import end_of_duration, end_of_period
from scrubjay.english.numbers import as_year
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.keys import essential
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import MONTHS, OCCASIONS, PREPOSITIONS
from scrubjay_extractor.text.words import low_at, lows, place_of

_LEAVING_A_STATE = word_set("leaving_a_state")
_MOODS = word_set("moods")
_MINOR_AILMENTS = word_set("minor_ailments")
_CHRONIC = word_set("ailments")
_REGULAR = word_set("regular_occasions")
_UP_TO = UNTIL | {"to"}
_TIMELESS = frozenset({"name", "age", "born", "comes_from", "allergic_to", "speaks", "likes", "prefers", "avoids"})


def lifetime(meaning: Meaning, today: date) -> tuple[Lasts, date | None]:
    """The kind of lifetime, and its last day if the speaker said."""
    texts = _main_words(meaning)
    if meaning.predicate.name in _TIMELESS and meaning.clause.verb.low != "used":
        return "lasting", None
    is_ahead = meaning.day is not None and meaning.day > today
    if meaning.tense == "past" and not is_ahead:
        if _is_unwell(meaning, texts) and meaning.clause.verb.lemma in ("catch", "come", "get", "wake", "test"):
            return "passing", None
        return "past" if _is_over(meaning, texts) else "lasting", None
    if has_no_end(texts, today):
        return "lasting", None
    if until := _last_day(meaning, texts, today):
        is_state = meaning.subject.is_speaker and meaning.clause.verb.lemma in ("be", "feel", "stay", "live")
        is_ahead = (is_ahead or "next year" in " ".join(texts)) and "until" not in texts
        starts_later = meaning.tense == "future" or (is_ahead and not is_state)
        return "planned" if starts_later and until > today else "passing", until
    is_passing = _is_unwell(meaning, texts) or _is_mood(meaning) or _is_whereabouts(meaning)
    return "passing" if is_passing and meaning.tense == "present" and not meaning.clause.negated else "lasting", None


def has_no_end(texts: list[str], today: date) -> bool:
    """Any day that it names comes round again, or is only the first."""
    is_open = phrases("from_a_day").find(texts) and _UP_TO.isdisjoint(texts) and not end_of_duration(texts, today)
    return bool(is_open or phrases("recurring").find(texts) or phrases("from_then_on").find(texts))


def _main_words(meaning: Meaning) -> list[str]:
    """A date in a relative clause is not the claim's: "I have a dog that sees the vet tomorrow"."""
    clause = meaning.clause
    rest = lows(clause.rest)
    relative = place_of({"who", "which", "that", "whose", "because"}, rest[1:], len(rest)) + 1
    return lows(clause.words)[: len(clause.words) - len(rest)] + rest[:relative]


def _is_over(meaning: Meaning, texts: list[str]) -> bool:
    """A finished event, and no count, record or state that is told in the past tense and can go out of date."""
    clause = meaning.clause
    if (clause.verb.low == "used" and low_at(clause.rest, 0) == "to") or phrases("long_ago").find(texts):
        return True
    is_perfect = not {"have", "has"}.isdisjoint(lows(clause.middle))
    if is_perfect or meaning.negated or meaning.changed or phrases("running_total").find(texts):
        return False
    if clause.verb.lemma in _LEAVING_A_STATE or clause.verb.tag in ("VBG", "VBN") or meaning.predicate.rule:
        return False
    if clause.verb.lemma in ("be", "have"):
        return not any(kind_of(text) in ("number", "time") for text in texts)
    is_dated = meaning.day or phrases("time_phrase").find(texts) or any(as_year(t) or t in MONTHS for t in texts)
    # "I sold 40 tickets" is a count that may move on. The number in "I sold a ticket for 40 euros" is not.
    is_counted = any(kind_of(text) == "number" for text in takewhile(_is_in_object, lows(clause.rest)))
    return bool(is_dated) or not is_counted


def _is_in_object(text: str) -> bool:
    return text in ("about", "around", "over") or (text not in PREPOSITIONS and text not in ("a", "an"))


def _last_day(meaning: Meaning, texts: list[str], today: date) -> date | None:
    clause = meaning.clause
    helpers = lows(clause.middle)
    if "been" in (*helpers, clause.verb.low) or (
        meaning.changed and meaning.subject.is_speaker and meaning.predicate.rule
    ):
        return None  # "I've been vegan for two weeks" looks back
    is_under_way = clause.verb.tag == "VBG" or clause.verb.lemma in ("be", "have", "get", "feel")
    is_regular = not _REGULAR.isdisjoint(texts) and OCCASIONS.union(_REGULAR).issuperset(lows(clause.subject[-1:]))
    is_regular |= not is_under_way and not helpers and bool(phrases("range_of_days").find(texts))
    if is_regular and {"this", "next", "tomorrow", "today", "tonight", *MONTHS}.isdisjoint(texts):
        return None  # "The standup is on Monday" may mean every Monday
    start = meaning.day if meaning.day and meaning.day >= today else None
    if is_under_way or start or meaning.tense == "future" or "next" in texts or "until" in texts:
        period = end_of_period(texts, today)
        return end_of_duration(texts, period if start and period else today) or period
    return None


def _is_unwell(meaning: Meaning, texts: list[str]) -> bool:
    """ "I have a cold" and "I'm ill", unlike "I have a cold cellar", "I'm sick of jazz" and "I get headaches"."""
    if not meaning.subject.is_being or not _CHRONIC.isdisjoint(texts):
        return False
    named = (
        meaning.object[2:]
        if low_at(meaning.object, 1) == "with" and meaning.object[0].low in ("down", "up", "off")
        else meaning.thing
    )
    is_had = meaning.predicate.name in ("has", "be", "feel") or meaning.clause.verb.tag in ("VBG", "VBD", "VBN")
    return is_had and bool(named) and (named[-1].low in _MINOR_AILMENTS or named[0].low == "sore")


def _is_mood(meaning: Meaning) -> bool:
    """What someone feels towards a thing ("afraid of heights", "happy with my job") is no mood."""
    felt = [word.low for word in meaning.object if word.low not in ("bit", "little", "kinda", "rather")]
    is_felt = meaning.subject.is_being and meaning.predicate.name in ("be", "feel") and bool(felt)
    return is_felt and felt[0] in _MOODS and felt[1:2] not in (["of"], ["in"], ["with"], ["around"], ["person"])


def _is_whereabouts(meaning: Meaning) -> bool:
    if not meaning.subject.is_speaker or meaning.predicate.rule:
        return False
    verb, words = meaning.clause.verb.low, essential(meaning.clause.rest)
    is_in_town = verb in ("am", "are") and low_at(words, 0) == "in" and any(w.label == "place" for w in words[1:2])
    return (is_in_town and not meaning.changed) or bool(phrases("away").at([verb, *lows(words)]))
