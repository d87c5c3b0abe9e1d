"""Writes users out, and reads them in all or nothing."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import IO, Any

from bson.errors import BSONError
from msgspec.structs import replace
from pydantic import ValidationError
from pymongo.errors import BulkWriteError, DuplicateKeyError

from scrubjay.faults import Conflict, Invalid
from scrubjay.schemas.admin import Imported, Key
from scrubjay.schemas.recall import Tuning
from scrubjay_store import lookup
from scrubjay_store.access import Access
from scrubjay_store.database import Database
from scrubjay_store.documents import Document
from scrubjay_store.embedding import Embedder
from scrubjay_store.erasure import purge
from scrubjay_store.maintenance.rebuild import embedded
from scrubjay_store.records import FORMAT_VERSION, KINDS, Record
from scrubjay_store.space import Space, space_id
from scrubjay_store.transfer.format import Closing, Header, Opening, Reader, line, record_line

PAGE = 256
MAX_LINE_BYTES = 32 * 2**20
# What a load that was killed leaves behind is purged after this long.
ABANDONED = timedelta(days=1)


@dataclass
class Transfer:
    db: Database
    embedder: Embedder

    async def export(self, access: Access, user_id: str) -> AsyncIterator[bytes]:
        access.to_span_scopes()
        return self._lines(await lookup.space_of(self.db, access, user_id), with_vectors=False)

    async def backup(self, access: Access) -> AsyncIterator[bytes]:
        access.to_operate()
        await self.db.meta.find_one()
        return self._all_lines()

    async def admit_import(self, access: Access, user_id: str) -> None:
        """For refusing before the upload. The import asks again, as the user may have been written to since."""
        access.to_administer()
        access.to_write()
        if await self.db.space(space_id(access.tenant, user_id)):
            raise Conflict("This user is not empty. Import into another user_id, or erase this one first.")

    async def admit_restore(self, access: Access) -> None:
        access.to_operate()
        if await self.db.spaces.find_one():
            raise Conflict("This installation has users. Restore into an empty one.")

    async def import_user(self, access: Access, user_id: str, file: IO[bytes]) -> Imported:
        await self.admit_import(access, user_id)

        def users() -> Iterator[tuple[Space, Iterator[Record]]]:
            reader = _reader(file, "header")
            yield _space(reader.read(Header), access.tenant, user_id), reader.records()
            reader.end()

        return await self._load(users)

    async def restore(self, access: Access, file: IO[bytes]) -> Imported:
        await self.admit_restore(access)
        shared: dict[str, dict[str, Document]] = {"key": {}, "agent": {}}

        def users() -> Iterator[tuple[Space, Iterator[Record]]]:
            reader, counts = _reader(file, "backup"), Counter[str]()
            while (kind := reader.next()) != "end":
                counts[kind] += 1
                if kind in shared:
                    document = _shared_document(kind, reader)
                    shared[kind][document["_id"]] = document
                else:
                    header = reader.read(Header)
                    yield _space(header, header.tenant, header.user_id), reader.records()
            reader.close(counts)
            reader.end()

        imported = await self._load(users)
        for kind, collection in (("key", self.db.keys), ("agent", self.db.agents)):
            for key, document in shared[kind].items():
                await collection.replace_one({"_id": key}, document, upsert=True)
            imported.counts[kind] = len(shared[kind])
        return imported

    async def _lines(self, space: Space, *, with_vectors: bool) -> AsyncIterator[bytes]:
        counts: Counter[str] = Counter()
        # One moment's state, however long the reader takes, within MongoDB's five minutes of history.
        async with self.db.client.start_session(snapshot=True) as session:
            db = self.db.within(session)
            found = await db.spaces.find_one(space.selector | {"_id": space.id}, session=session)
            revision = found["revision"] if found else 0
            about = {name: getattr(space, name) for name in ("user_id", "tenant", "created_at", "secret")}
            lines = [line(Header(kind="header", format="scrubjay", version=FORMAT_VERSION, revision=revision, **about))]
            for name, kind in KINDS.items():
                projection = None if with_vectors else {"embedding": 0}
                async for record in db.each(kind, space, {}, projection=projection):
                    counts[name] += 1
                    lines.append(record_line(name, record))
                    if len(lines) == PAGE:
                        yield b"".join(lines)
                        lines.clear()
        yield b"".join([*lines, line(Closing("trailer", counts))])

    async def _all_lines(self) -> AsyncIterator[bytes]:
        counts: Counter[str] = Counter()
        yield line(Opening(kind="backup", format="scrubjay", version=FORMAT_VERSION))
        for kind, collection in (("key", self.db.keys), ("agent", self.db.agents)):
            async for document in collection.find():
                counts[kind] += 1
                yield record_line(kind, document)
        async for space in self.db.each_space({}):
            counts["header"] += 1
            async for lines in self._lines(space, with_vectors=True):
                yield lines
        yield line(Closing("end", counts))

    async def _load(self, users: Callable[[], Iterator[tuple[Space, Iterator[Record]]]]) -> Imported:
        """Checks the whole file, then writes it under epochs that nobody reads, and last makes those the users'."""
        counts = await asyncio.to_thread(
            lambda: Counter(type(r).__name__.lower() for _, records in users() for r in records)
        )
        staged: list[Space] = []
        try:
            for space, records in users():
                staged.append(space)
                await purge.schedule(self.db, space, ABANDONED)
                while page := list(islice(records, PAGE)):
                    await self.db.save(space, await embedded(self.embedder, page), new=True)
            while staged:
                await self.db.transact(staged[-1].id, partial(_adopt, staged[-PAGE:]))
                del staged[-PAGE:]
        except (DuplicateKeyError, BulkWriteError, BSONError, OverflowError) as error:
            for space in staged:
                await purge.purge(self.db, space.selector)
            if isinstance(error, DuplicateKeyError):
                raise Conflict("A user was written to meanwhile, and is not empty.") from error
            raise Invalid("The file holds a record twice, or a value that can't be stored.") from error
        return Imported(counts=counts)


async def _adopt(spaces: list[Space], db: Database) -> None:
    for space in spaces:
        await db.add_space(space)
        await purge.cancel(db, space)


def _reader(file: IO[bytes], opening: str) -> Reader:
    file.seek(0)
    reader = Reader(iter(partial(file.readline, MAX_LINE_BYTES), b""))
    reader.open(opening)
    return reader


def _space(header: Header, tenant: str, user_id: str) -> Space:
    return replace(
        Space.new(tenant, user_id), secret=header.secret, revision=header.revision, created_at=header.created_at
    )


def _shared_document(kind: str, reader: Reader) -> Document:
    document = reader.record(dict[str, Any])
    try:
        if kind == "key":
            key = Key.model_validate(document)
            return key.model_dump() | {"_id": key.id, "hash": str(document["hash"])}
        return {"_id": str(document["_id"]), "tuning": Tuning.model_validate(document["tuning"]).model_dump()}
    except (ValidationError, KeyError) as error:
        raise reader.fault("is damaged") from error
