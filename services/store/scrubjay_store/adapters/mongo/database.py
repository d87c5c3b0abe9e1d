"""The connection to MongoDB, and the few ways in which the store reads and writes through it."""

import math
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable
from contextlib import asynccontextmanager
from copy import copy
from datetime import UTC
from typing import Any, Self, TypeVar

import msgspec
from pymongo import AsyncMongoClient, InsertOne, ReplaceOne
from pymongo.asynchronous.client_session import AsyncClientSession
from pymongo.asynchronous.collection import AsyncCollection
from pymongo.asynchronous.cursor import AsyncCursor
from pymongo.errors import (
    ConfigurationError,
    ConnectionFailure,
    OperationFailure,
    PyMongoError,
    ServerSelectionTimeoutError,
)
from pymongo.read_concern import ReadConcern

from scrubjay.faults import Misconfigured, Unavailable
from scrubjay.settings import Settings
from scrubjay_store.adapters.locks import Locks
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.documents import Document, R, decode, encode
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import records
from scrubjay_store.domain.space import Space

T = TypeVar("T")

COLLECTIONS: dict[type[records.Record], str] = {
    records.Conversation: "conversations",
    records.Message: "messages",
    records.Tombstone: "tombstones",
    records.Receipt: "receipts",
    records.Statement: "statements",
    records.Verdict: "verdicts",
    records.Memory: "memories",
    records.ManualEdge: "ties",
    records.JournalEntry: "journal",
}
PAGE = 250
DOWN = "MongoDB is not reachable."
# A server or shard that is unreachable, shutting down, stepping down, electing, or (211) still loading its keys.
_OUTAGE_CODES = {6, 7, 89, 91, 133, 189, 211, 262, 9001, 10107, 11600, 11602, 13435, 13436}
_OUT_OF_DISK_SPACE = 14031
_REFUSALS = {
    13: "SCRUBJAY_MONGO_URL names no user who may read and write the database of SCRUBJAY_NAMESPACE.",
    18: "MongoDB refuses the user name or password in SCRUBJAY_MONGO_URL.",
}


def is_outage(error: BaseException) -> bool:
    if isinstance(error, OperationFailure) and (error.code in _OUTAGE_CODES or error.code == _OUT_OF_DISK_SPACE):
        return True
    return isinstance(error, Unavailable | ConnectionFailure) or (isinstance(error, PyMongoError) and error.timeout)


def refusal(error: BaseException) -> Misconfigured | None:
    if isinstance(error, OperationFailure) and error.code in _REFUSALS:
        return Misconfigured(_REFUSALS[error.code])
    return None


def _client(url: str) -> AsyncMongoClient[Document]:
    try:
        return AsyncMongoClient(
            url,
            # Whatever the URL says: what a caller was told, or a gateway has cached, must outlive a failover.
            w="majority",
            readPreference="primary",
            readConcernLevel="majority",
            tz_aware=True,
            tzinfo=UTC,
            # A missed heartbeat interrupts the calls under way, so a frozen server fails them too.
            serverSelectionTimeoutMS=2_000,
            connectTimeoutMS=4_000,
            heartbeatFrequencyMS=1_000,
        )
    except (ConfigurationError, ValueError):
        # The driver's own words may quote the password.
        raise Misconfigured("SCRUBJAY_MONGO_URL is not a URL that MongoDB's driver accepts.") from None


class Database:
    def __init__(self, settings: Settings) -> None:
        if settings.mongo_url is None:
            raise Misconfigured("Set SCRUBJAY_MONGO_URL, or run `scrubjay up`.")
        self.client = _client(settings.mongo_url.get_secret_value())
        self.db = self.client[settings.namespace]
        self.spaces, self.purges, self.jobs = self.db.spaces, self.db.purges, self.db.jobs
        self.keys, self.agents, self.meta = self.db["keys"], self.db.agents, self.db.meta
        self.leases, self.indexes, self.policies = self.db.leases, self.db.indexes, self.db.policies
        self.erasures, self.echoes = self.db.erasures, self.db.echoes
        self._collections = {kind: self.db[name] for kind, name in COLLECTIONS.items()}
        self.is_sharded = False
        self._locks = Locks()
        self.session: AsyncClientSession | None = None

    def __getitem__(self, kind: type[records.Record]) -> AsyncCollection[Document]:
        """A subclass is another way to read the same records."""
        return self._collections[kind if kind in COLLECTIONS else kind.__mro__[1]]

    def within(self, session: AsyncClientSession) -> Self:
        """The same database, whose methods all go through a session."""
        bound = copy(self)
        bound.session = session
        return bound

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Self]:
        """One moment's state, however long the reader takes, within MongoDB's five minutes of history."""
        async with self.client.start_session(snapshot=True) as session:
            yield self.within(session)

    async def ping(self) -> None:
        """Raises during an outage."""
        await self.meta.find_one({"_id": "format"})

    async def free_bytes(self) -> float:
        """On the fullest disk that holds the database."""
        try:
            stats = await self.db.command("dbStats")
        except OperationFailure as error:
            if is_outage(error):
                raise
            return math.inf  # A narrow role may not ask.
        # A `mongos` lists its shards. A hosted server may not tell at all.
        servers = [server for server in stats.get("raw", {"": stats}).values() if server.get("fsTotalSize", 0) > 0]
        return float(min((server["fsTotalSize"] - server["fsUsedSize"] for server in servers), default=math.inf))

    def use_shards(self) -> None:
        """A user's collections may lie on different shards. Only snapshot reads wait for a commit to reach them all."""
        self.is_sharded = True
        self.indexes = self.indexes.with_options(read_concern=ReadConcern("snapshot"))
        for kind, collection in self._collections.items():
            self._collections[kind] = collection.with_options(read_concern=ReadConcern("snapshot"))

    async def space(self, space_id: str) -> Space | None:
        """Every search asks. By `_id` alone, MongoDB skips its planner, but a `mongos` would ask every shard."""
        document = await self.spaces.find_one({"_id": space_id} | ({"space": space_id} if self.is_sharded else {}))
        if document and document.get("awaits_erasures"):
            raise Unavailable("This user is being restored.")
        return msgspec.convert(document, Space) if document else None

    def cursor(self, kind: type[records.Record], space: Space, query: Query, **options: Any) -> AsyncCursor[Document]:
        if without := options.pop("without", None):
            options["projection"] = dict.fromkeys(without, 0)
        if "_id" in query:
            # Left to itself, the planner may walk the whole space in an index that fits the rest of the query.
            options["hint"] = "_id_"
        # Small batches, because decoding one holds up the event loop.
        return self[kind].find(space.selector | query, batch_size=500, session=self.session, **options)

    async def each(self, kind: type[R], space: Space, query: Query, **options: Any) -> AsyncIterator[R]:
        async with self.cursor(kind, space, query, **options) as cursor:
            async for document in cursor:
                yield decode(kind, document)

    async def find(self, kind: type[R], space: Space, query: Query, **options: Any) -> list[R]:
        return [record async for record in self.each(kind, space, query, **options)]

    async def get(self, kind: type[R], space: Space, keys: Iterable[str]) -> dict[str, R]:
        keys = list(keys)
        found = await self.find(kind, space, where.keyed(space, keys)) if keys else []
        return {record.key: record for record in found}

    async def count(self, kind: type[records.Record], space: Space, query: Query) -> int:
        # The index that covers counting begins with the tenant.
        return await self[kind].count_documents({"tenant": space.tenant} | space.selector | query)

    async def exists(self, kind: type[records.Record], space: Space, query: Query) -> bool:
        return bool(await self.parts(kind, space, query, "_id", limit=1))

    async def parts(
        self, kind: type[records.Record], space: Space, query: Query, *fields: str, **options: Any
    ) -> list[Document]:
        """Only these fields of what a query finds."""
        return await self.cursor(kind, space, query, projection=fields, **options).to_list()

    async def pages(
        self, kind: type[records.Record], space: Space, query: Query, **options: Any
    ) -> AsyncIterator[list[str]]:
        """The keys of what a query finds now, few enough at a time for one short transaction."""
        keys = [found["key"] for found in await self.parts(kind, space, query, "key", **options)]
        for start in range(0, len(keys), PAGE):
            yield keys[start : start + PAGE]

    async def find_across(self, kind: type[R], queries: Iterable[tuple[Space, Query]]) -> dict[str, list[R]]:
        """What each user's query finds, by their space's id, in one round trip."""
        found: dict[str, list[R]] = defaultdict(list)
        if branches := [space.selector | query for space, query in queries]:
            async for document in self[kind].find(where.any_of(*branches), session=self.session):
                found[document["space"]].append(decode(kind, document))
        return found

    async def save(self, space: Space, items: Iterable[records.Record], *, new: bool = False) -> None:
        await self.save_across(((space, record) for record in items), new=new)

    async def save_across(self, items: Iterable[tuple[Space, records.Record]], *, new: bool = False) -> None:
        writes: dict[type[records.Record], list[InsertOne[Document] | ReplaceOne[Document]]] = defaultdict(list)
        for space, record in items:
            document = encode(space, record)
            same = {"space": space.id, "_id": document["_id"]}
            writes[type(record)].append(InsertOne(document) if new else ReplaceOne(same, document, upsert=True))
        for kind, batch in writes.items():
            await self[kind].bulk_write(batch, session=self.session)

    async def set_all(self, kind: type[records.Record], space: Space, query: Query, **fields: object) -> None:
        await self[kind].update_many(space.selector | query, {"$set": fields}, session=self.session)

    async def delete(self, kind: type[records.Record], space: Space, keys: Iterable[str]) -> None:
        await self[kind].delete_many(space.selector | where.keyed(space, keys), session=self.session)

    async def transact(self, contends_for: Hashable, work: Callable[[Self], Awaitable[T]]) -> T:
        """Runs `work` within a transaction, and again whenever it loses a race, so it must have no other effect."""

        async def attempt(session: AsyncClientSession) -> T:
            try:
                return await work(self.within(session))
            except ServerSelectionTimeoutError as error:
                # The driver would go on retrying for two minutes.
                raise Unavailable(DOWN) from error

        # Rivals within this process take turns, which is cheaper than aborting and backing off.
        async with self._locks[contends_for], self.client.start_session() as session:
            return await session.with_transaction(attempt, read_concern=ReadConcern("local"))
