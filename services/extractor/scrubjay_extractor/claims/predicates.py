"""The table of predicates in data/predicates.toml, which explains its own fields."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from scrubjay.candidates import EntityType
from scrubjay_extractor.text.lexicon import data, spell_out, word_set

Wording = Literal["says", "denies", "turns", "becomes", "ceases"]


@dataclass(frozen=True, slots=True)
class Predicate:
    name: str
    holds: Literal["one", "many"] = "many"
    rule: str = ""
    keywords: tuple[str, ...] = ()
    object: EntityType | None = None
    needs: Literal["name", "person", "number", ""] = ""
    is_a: frozenset[str] = frozenset()

    @property
    def is_listed(self) -> bool:
        """It is from the table, and not just a clause's own verb."""
        return PREDICATES.get(self.name) is self


def _load() -> tuple[
    dict[str, Predicate], dict[tuple[str, ...], list[tuple[Predicate, Wording]]], dict[str, Predicate]
]:
    by_name, by_wording, by_noun = {}, defaultdict(list), dict[str, Predicate]()
    for name, entry in data("predicates").items():
        predicate = by_name[name] = Predicate(
            name,
            entry.get("holds", "many"),
            entry.get("rule", ""),
            tuple(entry.get("keywords", "").split()),
            entry.get("object"),
            entry.get("needs", ""),
            word_set(entry["is_a"]) if "is_a" in entry else frozenset(),
        )
        for wording in get_args(Wording):
            for phrase in (phrase for pattern in entry.get(wording, ()) for phrase in spell_out(pattern)):
                by_wording[phrase].append((predicate, wording))
        by_noun |= {" ".join(noun): predicate for pattern in entry.get("nouns", ()) for noun in spell_out(pattern)}
    return by_name, dict(by_wording), by_noun


PREDICATES, _BY_WORDING, BY_NOUN = _load()
BY_MEMBER = {member: predicate for predicate in PREDICATES.values() for member in predicate.is_a}
_LONGEST = max(map(len, _BY_WORDING))


def entries_opening(texts: Sequence[str]) -> Iterator[tuple[Predicate, Wording, int]]:
    """Each entry whose wording opens the texts, with its length, longest first."""
    for length in range(min(_LONGEST, len(texts)), 0, -1):
        for predicate, wording in _BY_WORDING.get(tuple(texts[:length]), ()):
            yield predicate, wording, length
