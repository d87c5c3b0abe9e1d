"""Finds the slot of a claim that was made before with another verb. Embeddings propose; the claim decides."""

from collections.abc import Iterable

from scrubjay.english.words import stems
from scrubjay_store.adapters.embedding import Embedder, vectors
from scrubjay_store.domain.records import Content, Embedding, Statement

FACT_COSINE = 0.85
# Opposites make near sentences ("I bought a bike", "I sold a bike"), so the verbs are compared by themselves too.
# Even so, "lend" and "borrow" reach 0.79. Looser synonyms belong in the extractor's table of predicates.
VERB_COSINE = 0.84


def _cosine(a: Embedding | None, b: Embedding | None) -> float:
    return float(vectors(a)[0] @ vectors(b)[0]) if a and b and a.model == b.model else 0.0


def differ_in_verb_alone(a: Content, b: Content) -> bool:
    """Two forms of one verb are no paraphrase: the extractor told "live in" from "lived in" on purpose."""
    verb_a, verb_b = set(stems(a.claim.predicate)), set(stems(b.claim.predicate))
    differing = set(stems(a.fact)) ^ set(stems(b.fact))
    return bool(verb_a - verb_b and verb_b - verb_a) and differing <= verb_a ^ verb_b


async def find_paraphrase(
    statement: Statement, same_topic: Iterable[Statement], embedder: Embedder
) -> Statement | None:
    """A topic's statements agree in subject, object, numbers, polarity and date."""
    assert statement.content is not None
    for other in same_topic:
        if (
            other.content
            and _cosine(statement.embedding, other.embedding) >= FACT_COSINE
            and differ_in_verb_alone(statement.content, other.content)
        ):
            verbs = [content.claim.predicate.replace("_", " ") for content in (statement.content, other.content)]
            if _cosine(*await embedder.facts(verbs)) >= VERB_COSINE:
                return other
    return None
