"""Finds names that no rule joins, but that an embedding and the guards agree on: "Postgres" and "PostgreSQL"."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterator

from scrubjay_store.adapters.embedding import Embedder, vectors
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Audience, ManualEdge, Memory
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.graph.aliases import Usage
from scrubjay_store.index.graph.entity_graph import EntityGraph
from scrubjay_store.index.graph.view import View
from scrubjay_store.writing.manual_edges import edge_key

MIN_COSINE = 0.85
PREFIX = 4
"""Words that start with this many of the same letters may be forms of one word."""
WINDOW = 8
"""Within a block, a name is compared with this many of the next in the alphabet."""


async def near_duplicates(
    space: Space, memories: list[Memory], edges: list[ManualEdge], embedder: Embedder
) -> list[ManualEdge]:
    """The merges to commit. Each is judged only on what its audience sees."""
    graph, now = EntityGraph(), clock.now()
    await asyncio.to_thread(graph.put_memories, memories)
    graph.put_edges(edges)
    pairs: list[tuple[Usage, Usage, Audience]] = []
    everything = graph.view(Viewer(all_scopes=True), now)
    for first, second in _blocked(everything):
        audience = max(everything.audience(first), everything.audience(second), key=lambda a: a.scope != "user")
        owner = audience.owner
        view = graph.view(Viewer(agent_id=owner) if audience.scope == "agent" else Viewer(run_id=owner), now)
        merges = (edge for edge in view.postings.merges.get(first, ()) if view.viewer.sees(edge.audience))
        if any(second in (edge.source, edge.target) for edge in merges):
            continue  # Merged already, or merged and undone.
        one, other = view.usage(first), view.usage(second)
        if one and other and view.entity(first) is not view.entity(second) and agree(one, other):
            kept, joined = sorted((one, other), key=lambda usage: (-view.count(usage), usage.spelling.key))
            pairs.append((kept, joined, audience))

    texts = sorted({usage.spelling.text for kept, joined, _ in pairs for usage in (kept, joined)})
    vector = {text: vectors(found)[0] for text, found in zip(texts, await embedder.facts(texts), strict=True)}
    return [
        ManualEdge(
            key=edge_key(space, "merge", joined.spelling.key, kept.spelling.key, audience),
            kind="merge",
            source=joined.spelling.key,
            target=kept.spelling.key,
            audience=audience,
            created_at=now,
        )
        for kept, joined, audience in pairs
        if vector[kept.spelling.text] @ vector[joined.spelling.text] >= MIN_COSINE
    ]


def agree(one: Usage, other: Usage) -> bool:
    """Cosine alone would join Python 2 to Python 3, Dana Reyes to Diana Reyes, and North Korea to South Korea."""
    first, second = one.spelling.words, other.spelling.words
    if one.type != other.type or _numbers(first) != _numbers(second):
        return False
    if one.type == "person":
        # Only a middle name or an initial may differ, by being left out.
        shorter, longer = sorted((first, second), key=len)
        return len(longer) > 2 and shorter == (longer[0], longer[-1])
    first, second = _content(first), _content(second)
    if one.type == "place" or len(first) != len(second):
        return first == second
    # A word may be cut short, as "auth" is, but not to a letter or a numeral: Henry VII is not Henry VIII.
    return all(
        a == b or (len(a) >= PREFIX and b.startswith(a)) for a, b in map(sorted, zip(first, second, strict=True))
    )


def _blocked(view: View) -> Iterator[tuple[str, str]]:
    blocks: dict[tuple[bool, object, object], list[tuple[tuple[str, ...], str]]] = defaultdict(list)
    for key in view.postings.names:
        if (usage := view.usage(key)) and not usage.spelling.address:
            words = usage.spelling.words
            person = usage.type == "person"
            blocks[person, _numbers(words), (words[0], words[-1]) if person else _outline(words)].append((words, key))
    for (person, *_), block in blocks.items():
        if person and len(block) > 2:  # Ivan Petrov may be Ivan A. Petrov or Ivan B. Petrov.
            continue
        keys = [key for _, key in sorted(block)]
        yield from ((key, other) for at, key in enumerate(keys) for other in keys[at + 1 : at + 1 + WINDOW])


def _content(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(word for word in words if word not in ("of", "the", "and", "for")))


def _outline(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word[:PREFIX] for word in _content(words))


def _numbers(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+", " ".join(words)))
