"""Makes statements of what the language model proposes, and refuses what it may not propose."""

import dataclasses
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scrubjay.candidates import READER_VERSION, Candidate, Extraction, Remark
from scrubjay.context_block import strip_blocks
from scrubjay.english.words import stems
from scrubjay_store.domain.records import Content, Memory, Message, Statement
from scrubjay_store.domain.slots import NAME_SLOT
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.statements import statements_of

TAG = "inferred"
LONGEST_FACT = 200
_PLACEHOLDER = re.compile(r"\[\w+\]")

Span = tuple[int, int]


def is_only_inferred(memory: Memory) -> bool:
    return memory.standing == "unverified" and TAG in memory.content.tags


def span_of(quote: str, text: str) -> Span | None:
    """Where the quote stands in the text, as whole words. Case, spacing and the kind of apostrophe may differ."""
    if len(quote) > 2 * len(text) or not stems(_PLACEHOLDER.sub("", quote)):
        return None
    words = (re.sub("['’]", "['’]", re.escape(word)) for word in quote.split())
    # Only between Latin letters, since some scripts put no spaces between words.
    edge = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"
    found = re.search(edge + r"\s+".join(words) + edge, text, re.IGNORECASE)
    return found.span() if found else None


def is_plain_fact(fact: str) -> bool:
    """One short line, which names nothing that was redacted."""
    is_a_line = len(fact) <= LONGEST_FACT and fact.isprintable() and bool(stems(fact))
    return is_a_line and not _PLACEHOLDER.search(fact) and strip_blocks(fact) == fact


def facts_of(
    space: Space,
    message: Message,
    read: Sequence[tuple[Span, Candidate]],
    noted: Sequence[Content],
    shown: Sequence[Content],
) -> Iterator[Statement]:
    """`read` is each proposed fact as the extractor read it.

    One must add to what the rules `noted` in the message, and to each memory that the model was `shown`.
    Each is entered as a hedge, so it supersedes nothing and stays out of the profile.
    """
    candidates = tuple(
        dataclasses.replace(candidate, span=span, parts=(), hedged=True, tags=(*candidate.tags, TAG))
        for span, candidate in read
        # An instruction would steer the assistant, and a name would decide who else is the user.
        if "command" not in candidate.tags and candidate.position.slot != NAME_SLOT
    )
    known = [list(noted), *([content] for content in shown)]
    for statement in _inferred(space, message, Extraction(candidates)):
        assert statement.content is not None
        if not any(_adds_nothing(statement.content, others) for others in known):
            known.append([statement.content])
            yield statement


def remarks_at(space: Space, message: Message, spans: Sequence[Span]) -> dict[Span, Statement]:
    """To carry the model's verdicts. They hold no words, so the judge leaves them alone."""
    remarks = tuple(Remark("", span) for span in dict.fromkeys(spans))
    return {remark.span: remark for remark in _inferred(space, message, Extraction(remarks=remarks))}


def _inferred(space: Space, message: Message, extraction: Extraction) -> Iterator[Statement]:
    for statement in statements_of(space, message, extraction, READER_VERSION):
        yield replace(statement, key=space.digest(statement.key, TAG), inferred=True, firsthand=False)


def _adds_nothing(new: Content, known: Sequence[Content]) -> bool:
    alike = (content for content in known if content.claim.negated == new.claim.negated)
    return {stem for content in alike for stem in stems(content.fact)}.issuperset(stems(new.fact))
