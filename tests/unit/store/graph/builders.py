"""Memories and edges for tests of the graph, in a line each."""

from datetime import UTC, datetime

from scrubjay.candidates import Claim, Mention, Relation
from scrubjay_store.domain.records import Audience, Content, ManualEdge, Memory, Origin
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.graph import names
from scrubjay_store.index.graph.entity_graph import EntityGraph

NOW = datetime(2026, 6, 1, tzinfo=UTC)
PUBLIC = Audience()
ANYONE = Viewer()


def mention(text):
    """ "Name:type", with a leading * for a subject."""
    name, _, type_ = text.rpartition(":")
    return Mention(name.removeprefix("*"), type_, "subject" if name.startswith("*") else "mentioned")


def memory(key, *mentions, relations=(), audience=PUBLIC, status="active", expires_at=None, fact=None, **origin):
    content = Content(
        fact=fact or key,
        claim=Claim("user", "said", key),
        tags=("fact",),
        importance=0.6,
        confidence=0.9,
        expires_at=expires_at,
        mentions=tuple(map(mention, mentions)),
        relations=tuple(Relation(*relation) for relation in relations),
    )
    return Memory(
        key=key,
        slot=key,
        content=content,
        origin=Origin(conversation_id="c", message_id=key, audience=audience, **origin),
        sources=(),
        status=status,
        valid_from=NOW,
        reinforced_at=NOW,
        created_at=NOW,
        updated_at=NOW,
    )


def stating(source, predicate, target, **options):
    key = f"{source} {predicate} {target}"
    return memory(key, f"*{source}:concept", f"{target}:concept", relations=[(source, predicate, target)], **options)


def edge(kind, source, target, type_="", **options):
    ends = (source, target) if kind == "link" else (key(source), key(target))
    return ManualEdge(
        key=f"{kind} {source} {target}",
        kind=kind,
        source=ends[0],
        target=ends[1],
        type=type_,
        **{"created_at": NOW} | options,
    )


def key(name):
    return names.read(name).key


def graph_of(*records):
    graph = EntityGraph()
    graph.put_memories([record for record in records if isinstance(record, Memory)])
    graph.put_edges([record for record in records if isinstance(record, ManualEdge)])
    return graph


def view_of(*records, viewer=ANYONE):
    return graph_of(*records).view(viewer, NOW)


def named(*mentions):
    """A memory for each mention."""
    return [memory(f"m{number}", text) for number, text in enumerate(mentions)]


def entity_names(view):
    return sorted(entity.name for entity in view.entities())
