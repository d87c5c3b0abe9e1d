"""Finds the clauses of one sentence that are requests, and what each is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from scrubjay_store.judging.asking.grammar import CATEGORY_WORDS, GISTS, Words, forms_at, pattern

MAX_CLAUSES = 24
_CLAUSE = re.compile(r"\b(?!but\b)\w+(?: (?!but\b)\w+)*")
_DROPS_ALL = ("erase", "forget_all", "forget_all_perhaps")


@dataclass(frozen=True)
class Clause:
    form: str
    """Its name in grammar.toml."""
    span: tuple[int, int]
    """In the message."""
    categories: tuple[str, ...] = ()
    about: str = ""
    """The words that name a topic or a fact."""


def requests_in(words: Words) -> Iterator[Clause]:
    done = 0
    for start, is_surely_addressed in islice(_clause_starts(words), MAX_CLAUSES):
        if start >= done and (found := _request_at(words, start, is_surely_addressed or done > 0)):
            clause, done = found
            yield clause
    if not done and (loose := _by_gist(words) or _by_hint(words)):
        yield loose


def _by_gist(words: Words) -> Clause | None:
    for start, end in _stretches_of_request_words(words.text):
        stretch = words.text[start:end]
        is_directed = pattern("<directing>").search(stretch) or any(start <= at < end for at in words.pleaded)
        if not is_directed or pattern("<no_request>").search(stretch):
            continue
        for form, sources in GISTS.items():
            if form in _DROPS_ALL and (start or pattern("<condition>").search(words.text)):
                continue
            if all(pattern(source).search(stretch) for source in sources):
                return Clause(form, words.span(start, end), categories_named(stretch) if form == "categories" else ())
    return None


def _stretches_of_request_words(text: str) -> Iterator[tuple[int, int]]:
    """Runs of whole clauses."""

    def fits(clause: re.Match[str]) -> bool:
        return not pattern("<request_words>").sub("", clause[0]).strip()

    for is_fitting, run in groupby(islice(_CLAUSE.finditer(text), MAX_CLAUSES), fits):
        if is_fitting:
            clauses = list(run)
            yield clauses[0].start(), clauses[-1].end()


def _by_hint(words: Words) -> Clause | None:
    hint = pattern("<hint>").search(words.text)
    if hint is None or pattern("<not_a_hint>").search(words.text, 0, hint.end()):
        return None
    return Clause("hint", words.span(*hint.span()))


def categories_named(text: str) -> tuple[str, ...]:
    return tuple(name for name, source in CATEGORY_WORDS.items() if pattern(source).search(text))


def only_categories(text: str) -> tuple[str, ...]:
    """The categories that a phrase such as "any medical details" names, if it names nothing else."""
    words = Words.of(text, 0, len(text)).text
    return (
        categories_named(words) if pattern("[(<do_not> <keep>|exclude|no) ]<some_categories>").fullmatch(words) else ()
    )


def _clause_starts(words: Words) -> Iterator[tuple[int, bool]]:
    """Each place, and whether a verb there can't share an earlier subject, as in "they leave and forget me"."""
    text, openings, joined = words.text, {0}, set[int]()
    for start in words.starts:
        if start in words.pleaded and not text.endswith(" to ", 0, start):
            openings.add(start)
        if text[start] in ",:":
            openings.add(start + 2)
        elif start in openings and (opener := pattern("<opener>").match(text, start)):
            openings.add(opener.end() + 1)
        elif joint := pattern("<joint>").match(text, start):
            (joined if _may_share_a_subject(text, joint) else openings).add(joint.end() + 1)
        if start in openings or start in joined:
            yield start, start in openings or bool(pattern("<you_do>").match(text, start))


def _may_share_a_subject(text: str, joint: re.Match[str]) -> bool:
    if joint[0] in ("and", "then"):
        return not pattern("<ordering>").match(text)
    return bool(pattern("<others>").search(text, 0, joint.start()))


def _request_at(words: Words, start: int, is_surely_addressed: bool) -> tuple[Clause, int] | None:
    for form, match in forms_at(words.text, start):
        if form in _DROPS_ALL and pattern("<condition>").search(words.text, 0, start):
            return None
        if form in (*_DROPS_ALL, "forget", "forget_it") and not is_surely_addressed:
            return None
        if form == "categories" and not pattern("<as_data>").search(match[0]):
            continue
        about = match.groupdict().get("topic") or match.groupdict().get("fact") or ""
        categories = categories_named(match[0]) if form == "categories" else ()
        return Clause(form, words.span(*match.span()), categories, about), match.end()
    return None
