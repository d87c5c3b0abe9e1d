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
    TIME_NOUNS,
)
from scrubjay_extractor.text.words import Word, lows, trimmed

_TIME_NOUNS = TIME_NOUNS | {"days", "years", "lately", "recently", "sometimes", "maybe"}
_INTRODUCING = PREPOSITIONS | CONDITIONS | {"while", "growing", "back"}
_BEINGS = BEINGS | {"family", "friends", "kids"}
_PLACING = (["in"], ["on"])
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
        opens = texts[at] in ("i", "we") or (texts[at] in ("that", "it") and texts[at + 1] in ("is", "was"))
        opens = opens or (texts[at] == "my" and texts[at - 1] == "," and _starts_statement(texts, start, at))
        before = at - 1 - (texts[at - 1] in ("so", "but", "and"))
        is_joined = texts[at] in ("i", "we") and before < at - 1 and _ends_statement(words[start : at - 1])
        is_spliced = (texts[before] in (",", "-") or is_joined) and opens and _is_whole(texts[start:before])
        if is_spliced and (but := _before_introduction(texts, start, before)):
            yield trimmed(words[start:but])
            start = but + 1
        elif is_spliced or (texts[at - 1] == ":" and texts[at] in OPENS_OWN_CLAUSE):
            yield trimmed(words[start : before + 1])
            start = at
    yield words[start:]


def _before_introduction(texts: list[str], start: int, comma: int) -> int:
    """Where the "but" of "…, but lately, I …" is, or 0. What follows it belongs to the next statement."""
    but = next((at for at in range(comma - 2, start + 1, -1) if texts[at] == "but"), 0)
    return but if but and texts[comma] == "," and not _is_whole(texts[but + 1 : comma]) else 0


def _starts_statement(texts: list[str], start: int, at: int) -> bool:
    """Whether a "my" after a comma has a verb of its own, unlike that of "My wife, my sons and I are …"."""
    return texts[start] != "my" and texts[at + 2] in ("is", "are", "was", "has")


def _ends_statement(words: list[Word]) -> bool:
    """Whether an "and I" after these starts afresh, unlike that of "my wife and I"."""
    texts = lows(words)
    is_partner = not texts or texts[-1] in _BEINGS or (words[-1].text[0].isupper() and texts[-2:-1] not in _PLACING)
    return (
        not is_partner
        and len(texts) > 2
        and (texts[0] in ("i", "our") or not AUXILIARIES.isdisjoint(texts))
        and _SUBORDINATE.isdisjoint(texts)
    )


def _is_whole(texts: list[str]) -> bool:
    """Not an introduction such as "last week" or "when I was six"."""
    if (
        not texts
        or "if" in texts
        or phrases("supposing").at(texts)
        or phrases("time_phrase").at(texts)
        or phrases("hedge").at(texts) == len(texts)
    ):
        return False
    return texts[0] not in _INTRODUCING and (
        len(texts) > 3 or texts[0] in OPENS_OWN_CLAUSE or texts[-1] not in _TIME_NOUNS
    )
