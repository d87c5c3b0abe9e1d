"""Brings a user into memory, from their stored index or else from their records, and up to date."""

import asyncio
from functools import cache, partial
from hashlib import blake2b
from importlib import metadata
from pathlib import Path

from msgspec.structs import replace

from scrubjay import candidates, english
from scrubjay.candidates import ERASED, WITHHELD
from scrubjay_store import domain
from scrubjay_store.adapters.mongo import stored_indexes, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.records import JournalEntry, ManualEdge, Memory, Message, Statement
from scrubjay_store.domain.space import Space, StoredIndex
from scrubjay_store.index.cached_user import CachedUser

# Further behind than this, loading in a thread disturbs other readers less than catching up would.
MAX_CATCH_UP = 2_000
# The keys of more records than this would make too large a query.
MAX_CATCH_UP_IN_A_THREAD = 50_000
_UNUSED = dict.fromkeys(("digests", "results", "jobs", "queued_at", "conversation", "space", "epoch", "_id"), 0)


@cache
def version(model: str) -> str:
    """Any change to the code that builds an index makes a new version, so that nobody has to remember to."""
    folders = [Path(file).parent for file in (__file__, domain.__file__, english.__file__)]
    sources = [Path(candidates.__file__), *(path for folder in folders for path in sorted(folder.rglob("*.py")))]
    code = blake2b(b"".join(path.read_bytes() for path in sources), digest_size=8).hexdigest()
    return f"{code} {metadata.version('pystemmer')} {model}"


def usable_index(space: Space, model: str) -> StoredIndex | None:
    return space.index if space.index and space.index.version == version(model) else None


def _is_searched(message: Message) -> bool:
    """A fact that was posted directly is found through its memory."""
    has_words = message.text.replace(ERASED, "").replace(WITHHELD, "").strip(" \n.,!")
    return message.searchable and not message.origin.verbatim and bool(has_words)


async def build(db: Database, space: Space, model: str) -> CachedUser:
    """It may pick up records newer than `space.revision`. Catching up just puts those again."""
    memories, messages, edges = await asyncio.gather(
        db.find(Memory, space, {}), db.find(Message, space, {}, projection=_UNUSED), db.find(ManualEdge, space, {})
    )
    cached = CachedUser(space, model)
    if any(memory.unlisted_sources for memory in memories):
        await _add_repeats(db, cached)
    await asyncio.to_thread(cached.put, memories, list(filter(_is_searched, messages)), edges)
    return cached


async def restore(db: Database, space: Space, model: str) -> CachedUser | None:
    """From the stored index, if there is one that serves."""
    stored = usable_index(space, model)
    if stored is None or (data := await stored_indexes.read(db, space, stored)) is None:
        return None
    cached = CachedUser(replace(space, revision=stored.revision), model)
    await asyncio.to_thread(cached.restore, memoryview(data))
    if stored.has_repeats:
        await _add_repeats(db, cached)
    return cached if await catch_up(db, cached, space, shared=False) else None


def described(cached: CachedUser, model: str) -> StoredIndex:
    return StoredIndex(
        version=version(model),
        revision=cached.space.revision,
        cached_bytes=cached.nbytes,
        has_repeats=bool(cached.index.memories.repeats),
    )


async def _add_repeats(db: Database, cached: CachedUser) -> None:
    repeats = await db.find(Statement, cached.space, where.COUNTED, without=["embedding"])
    cached.index.memories.repeats.replace((), repeats)


async def catch_up(db: Database, cached: CachedUser, space: Space, *, shared: bool) -> bool:
    """False if the user had better be loaded afresh. One that is `shared` with readers changes in one step."""
    if cached.space.revision >= space.revision:
        return True
    changed: dict[str, set[str]] = {"memory": set(), "message": set(), "tie": set()}
    missed = range(cached.space.revision + 1, space.revision + 1)
    entries = await db.find(JournalEntry, space, where.revisions(missed))
    if len(entries) < len(missed):  # The journal has been trimmed since.
        return False
    statements = {key for entry in entries for key in entry.statements}
    for entry in entries:
        for event in entry.events:
            if event.kind in changed:
                changed[event.kind].add(event.key)
    most = max(MAX_CATCH_UP, len(cached.messages) // 2) if shared else MAX_CATCH_UP_IN_A_THREAD
    if sum(map(len, changed.values())) > most:
        return False
    memories, messages, edges = await asyncio.gather(
        db.get(Memory, space, changed["memory"]),
        db.get(Message, space, changed["message"]),
        db.get(ManualEdge, space, changed["tie"]),
    )
    repeats = cached.index.memories.repeats
    if statements and (repeats or any(memory.unlisted_sources for memory in memories.values())):
        counted = where.keyed(space, statements) | where.COUNTED
        repeats.replace(statements, await db.find(Statement, space, counted, without=["embedding"]))
    messages = {key: message for key, message in messages.items() if _is_searched(message)}
    cached.drop(changed["memory"] - set(memories), changed["message"] - set(messages), changed["tie"] - set(edges))
    put = partial(cached.put, list(memories.values()), list(messages.values()), list(edges.values()))
    if shared:
        put()
    else:
        await asyncio.to_thread(put)
    cached.space = space
    return True
