"""A message's sentences, and how much each is likely to tell about a query."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from scrubjay.english.small_talk import PLEASANTRIES
from scrubjay.english.words import fold, stems
from scrubjay_store.adapters.embedding.passages import pieces
from scrubjay_store.index.query import Query
from scrubjay_store.index.ranking.signals import ANSWERED_BY
from scrubjay_store.index.traits import traits

MAX_CHARACTERS = 280
"""People run on without a full stop."""
MAX_SENTENCES = 12
MATCHING, ASKING, ANSWERING = 2.5, 0.3, 3.0
"""How much likelier a sentence is to tell, if it has the query's terms, is a question, or has the kind of answer."""

# Not after an initial, a title or the number of a list's item.
_END = re.compile(
    r"[.!?…](?<!\b[A-Z]\.)(?<!^\d\.)(?<!^\d\d\.)(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\b(?:Ms|St|vs)\.)(?<!\.[eg]\.)"
    r"[\"'”’)*]*\s+|[。！？\n]\s*",
    re.MULTILINE,
)
_DENIAL = re.compile(r"n['’]t\b|\b(?:not?|never|cannot|dont|cant)\b", re.IGNORECASE)
_EMPTY = frozenset(stems(" ".join(PLEASANTRIES) + " noted erased"))


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    span: tuple[int, int]
    terms: frozenset[str]


def terms_of(text: str) -> frozenset[str]:
    """What a text says, for telling whether another says the same."""
    terms = frozenset(stems(text)) - _EMPTY
    return terms | {"not"} if terms and _DENIAL.search(text) else terms


def spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in (*(found.end() for found in _END.finditer(text)), len(text)):
        for piece in pieces(text[start:end], MAX_CHARACTERS) if end > start else ():
            yield start, (start := start + len(piece))


def sentences(text: str, query: Query | None) -> list[Sentence]:
    """Of a long text, those that have most of the query's terms or come right after them."""
    found = list(spans(text))
    if len(found) > MAX_SENTENCES:
        starts = [term[: max(len(term) - 1, 4)] for term in query.terms[:32]] if query else []
        matches = [0, *(sum(map(fold(text[start:end]).__contains__, starts)) for start, end in found)]
        places = sorted(range(len(found)), key=lambda place: -2 * matches[place + 1] - matches[place])
        found = [found[place] for place in sorted(places[:MAX_SENTENCES])]
    return [Sentence(text[start:end], (start, end), terms_of(text[start:end])) for start, end in found]


def chances(said: list[Sentence], query: Query | None, names: frozenset[str]) -> list[float]:
    """How likely each is to be the one that tells. `names` are the speakers', who are only being addressed."""
    if len(said) == 1:
        return [1.0]
    asked = frozenset(query.terms if query else ())
    answers = [trait for kind, trait in ANSWERED_BY.items() if query and kind in query.asks]
    matches = [len(asked & sentence.terms) for sentence in said]
    best, odds = max(matches, default=0) or 1, []
    for sentence, match in zip(said, matches, strict=True):
        odd = (0.3 + len(sentence.terms - asked - names)) * MATCHING ** (match / best)
        odd *= ASKING if "?" in sentence.text else 1
        odds.append(odd * (ANSWERING if answers and any(map(traits(sentence.text).get, answers)) else 1))
    return odds
