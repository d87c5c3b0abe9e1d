"""Chooses what the language model is shown beside a message. It can name nothing else."""

from dataclasses import dataclass
from heapq import nlargest

import msgspec

from scrubjay.candidates import ACTION, ERASED, WITHHELD
from scrubjay.english.small_talk import is_small_talk
from scrubjay_store.adapters.embedding import vectors
from scrubjay_store.adapters.language_model import Question
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.forgetting import covering
from scrubjay_store.domain.records import Content, Embedding, Memory, Message, Statement
from scrubjay_store.domain.space import Space

MESSAGE_CHARACTERS, PREVIOUS_CHARACTERS, FACT_CHARACTERS = 4_000, 500, 200
NEAREST, NEAREST_OF_THE_PROFILE = 12, 8
"""A change is often implied in words that are far from the fact: a new commute, for a home or a job."""


@dataclass(frozen=True)
class Briefing:
    question: Question
    memories: list[Memory]
    """In the question's order."""
    noted: list[Content]
    """What the rules found in the message. The model is not told, or it would quote their wording."""


async def briefing(db: Database, space: Space, message: Message) -> Briefing | None:
    """`None` for a message that the model is not to read."""
    if message.asks_to_forget or covering(space, message) or ERASED in message.text:
        return None
    if is_small_talk(message.text.replace(WITHHELD, "")):
        return None
    own = await db.find(Statement, space, where.said_in([message.key]), without=["embedding"])
    # What is left of it may still imply what was erased.
    if any(statement.kind == "erased" for statement in own):
        return None
    noted = [statement.content for statement in own if statement.content and not statement.inferred]
    memories = await _memories(db, space, message)
    before = await db.find(Message, space, where.turn(message.conversation, message.number - 1), without=["embedding"])
    before = [turn for turn in before if not covering(space, turn)]
    asking = (turn for turn in before if turn.voice != message.voice and turn.origin.project == message.origin.project)
    question = Question(
        message=message.text[:MESSAGE_CHARACTERS],
        previous_turn="".join(turn.text[-PREVIOUS_CHARACTERS:] for turn in asking),
        memories=tuple(memory.content.fact[:FACT_CHARACTERS] for memory in memories),
    )
    return Briefing(question, memories, noted)


async def _memories(db: Database, space: Space, message: Message) -> list[Memory]:
    """The speaker's own, of the same audience and project, oldest first."""
    fields = "key", "status", "embedding", "content.tags", "origin.speaker"
    speaker, said = (message.origin.speaker or "").casefold(), message.embedding
    found = [
        memory
        for memory in await db.parts(Memory, space, where.open_to_change_by(message), *fields)
        if (memory["origin"]["speaker"] or "").casefold() == speaker and ACTION not in memory["content"]["tags"]
    ]
    nearness = {m["key"]: _cosine(said, msgspec.convert(m["embedding"], Embedding | None)) for m in found}
    profile = (memory["key"] for memory in found if "profile" in memory["content"]["tags"])
    keys = {
        *nlargest(NEAREST, nearness, key=nearness.__getitem__),
        *nlargest(NEAREST_OF_THE_PROFILE, profile, key=nearness.__getitem__),
        # What another model ended here is put to this one again.
        *(memory["key"] for memory in found if memory["status"] == "superseded"),
    }
    return sorted((await db.get(Memory, space, keys)).values(), key=lambda memory: memory.said_order)


def _cosine(passages: Embedding | None, fact: Embedding | None) -> float:
    if passages is None or fact is None or passages.model != fact.model:
        return 0
    return float((vectors(passages) @ vectors(fact).T).max())
