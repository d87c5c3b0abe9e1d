"""Cuts run-on statements apart. The parser does far better on the halves."""

from collections.abc import Iterator

from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import (
    AUXILIARIES,
    BEINGS,
    BELIEVING_VERBS,
    CONDITIONS,
    OPENS_OWN_CLAUSE,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    TIME_NOUNS,
)
from scrubjay_extractor.text.words import Word, lows, trimmed

_TIME_NOUNS = TIME_NOUNS | {"days", "years", "lately", "recently", "sometimes", "maybe"}
_INTRODUCING = PREPOSITIONS | CONDITIONS | {"while", "growing", "back"}
_SUBORDINATE = CONDITIONS | BELIEVING_VERBS | {"wish", "hope", "said", "says", "dreamt", "dreamed", "thinks"}


def spliced(words: list[Word]) -> Iterator[list[Word]]:
    """Cuts at a comma or a conjunction where a new statement starts."""
    if taste := phrases("leads_to_taste").find(lows(words)):
        cut = lows(words).index("i", taste.start)
        if (words[cut - 1].low != "how" or "i" not in lows(words[:cut])) and "not" not in lows(words[:cut]):
            yield from spliced(trimmed(words[: taste.start]) if "," in lows(words[: taste.start]) else [])
            words = words[cut:]
    texts, start = lows(words), 0
    for at in range(2, len(words) - 2):
        is_own = texts[at] in ("i", "we")
        if not (is_own or (texts[at] in ("that", "it") and texts[at + 1] in ("is", "was"))):
            continue
        before = at - 1 - (texts[at - 1] in ("so", "but", "and"))
        is_joined = is_own and before < at - 1 and _ends_statement(words[start : at - 1])
        if not ((texts[before] in (",", "-", ":") or is_joined) and _is_whole(texts[start:before])):
            continue
        # In "…, but lately, I …", what follows the "but" belongs to the next statement.
        link = next((link for link in range(before - 2, start + 1, -1) if texts[link] in ("but", "and")), 0)
        is_lead = link and (texts[link] == "but" or texts[link + 1] in _INTRODUCING) and texts[before] == ","
        is_lead = is_lead and SUBJECT_PRONOUNS.isdisjoint(texts[link:before])
        yield trimmed(words[start : link if is_lead else before + 1])
        start = link + 1 if is_lead else at
    yield words[start:]


def _ends_statement(words: list[Word]) -> bool:
    """Whether an "and I" after these starts afresh, unlike that of "my wife and I"."""
    texts = lows(words)
    if len(texts) < 3 or texts[-1].removesuffix("s") in BEINGS or texts[-1] == "family":
        return False
    is_partner = words[-1].text[0].isupper() and texts[-2] not in ("in", "on")
    has_verb = texts[0] in ("i", "our") or not AUXILIARIES.isdisjoint(texts)
    return has_verb and not is_partner and _SUBORDINATE.isdisjoint(texts)


def _is_whole(texts: list[str]) -> bool:
    """Not an introduction such as "last week" or "when I was six"."""
    if not texts or "if" in texts or texts[0] in _INTRODUCING or phrases("hedge").at(texts) == len(texts):
        return False
    is_time = phrases("time_phrase").at(texts) or (len(texts) <= 3 and texts[-1] in _TIME_NOUNS)
    return texts[0] in OPENS_OWN_CLAUSE or not (is_time or phrases("supposing").at(texts))
