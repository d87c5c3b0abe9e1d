"""Writes users out, and reads them in all or nothing."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO

from msgspec import Struct
from msgspec.structs import replace
from pydantic import BaseModel, Field

from scrubjay.faults import Conflict
from scrubjay.schemas.admin import Imported, Key
from scrubjay.schemas.recall import Tuning
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo import agents, erasure_log, keys, policies, spaces
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.loading import adding_users
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.erasures import LoggedErasure, as_last_logged
from scrubjay_store.domain.policy import Policy
from scrubjay_store.domain.records import FORMAT_VERSION, KINDS, Record
from scrubjay_store.domain.space import Space, space_id
from scrubjay_store.reading import lookup
from scrubjay_store.transfer.erasures import ErasureLog
from scrubjay_store.transfer.lines import Closing, Header, Opening, Reader, line, lines_of, record_line
from scrubjay_store.transfer.replay import replay_for_tenant
from scrubjay_store.writing.maintenance.rebuild import embedded
from scrubjay_store.writing.policy.classifier import Classifier
from scrubjay_store.writing.policy.stored import refuse_file

PAGE = 256
_OF_THE_SPACE = ("created_at", "secret", "policy", "forgettings", "has_gone_off_record")
_NAMES = {kind: name for name, kind in KINDS.items()}

Users = Iterator[tuple[Space, Iterator[Record]]]


class _KeyLine(Key):
    hash: str


class _AgentLine(BaseModel):
    key: str = Field(alias="_id")
    tuning: Tuning


class _PolicyLine(Struct):
    tenant: str
    policy: Policy


@dataclass
class Transfer:
    db: Database
    embedder: Embedder
    erasures: ErasureLog
    classifier: Classifier

    async def export(self, access: Access, user_id: str) -> AsyncIterator[bytes]:
        access.to_span_scopes()
        return self._lines(await lookup.space_of(self.db, access, user_id), for_backup=False)

    async def backup(self, access: Access) -> AsyncIterator[bytes]:
        access.to_operate()
        await self.db.ping()
        return self._all_lines()

    async def admit_import(self, access: Access, user_id: str) -> None:
        """For refusing before the upload. The import asks again, as the user may have been written to since."""
        access.to_administer()
        access.to_write()
        if await self.db.space(space_id(access.tenant, user_id)):
            raise Conflict("This user is not empty. Import into another user_id, or erase this one first.")

    async def admit_restore(self, access: Access) -> None:
        access.to_operate()
        if await spaces.any_exists(self.db):
            raise Conflict("This installation has users. Restore into an empty one.")

    async def import_user(self, access: Access, user_id: str, file: IO[bytes]) -> Imported:
        await self.admit_import(access, user_id)

        def users() -> Users:
            reader = _reader(file, "header")
            space = replace(_space(reader.read(Header), access.tenant, user_id), imported_at=clock.now())
            yield space, reader.records(space)
            reader.end()

        counts = await asyncio.to_thread(lambda: sum(_count(users()).values(), Counter[str]()))
        policy = await policies.of_tenant(self.db, access.tenant)
        await refuse_file(self.classifier, policy, (record for _, records in users() for record in records))
        await self._load(users())
        return Imported(counts=counts)

    async def restore(self, access: Access, file: IO[bytes]) -> Imported:
        """What the erasure log names is done again: the installation's own log, its home's, and the backup's."""
        await self.admit_restore(access)
        logged: dict[str, LoggedErasure] = {}
        issued: dict[str, tuple[Key, str]] = {}
        tunings: dict[str, Tuning] = {}
        tenants_policies: dict[str, Policy] = {}

        def users() -> Users:
            reader, counts = _reader(file, "backup"), Counter[str]()
            while (kind := reader.next()) != "end":
                counts[kind] += 1
                if kind == "key":
                    key = reader.model(_KeyLine)
                    issued[key.id] = Key(**dict(key)), key.hash
                elif kind == "agent":
                    agent = reader.model(_AgentLine)
                    tunings[agent.key] = agent.tuning
                elif kind == "erasure":
                    entry = reader.record(LoggedErasure)
                    logged[entry.id] = entry
                elif kind == "policy":
                    found = reader.record(_PolicyLine)
                    tenants_policies[found.tenant] = found.policy
                else:
                    header = reader.read(Header)
                    yield (space := _space(header, header.tenant, header.user_id)), reader.records(space)
            reader.close(counts)
            reader.end()

        counted = await asyncio.to_thread(lambda: _count(users()))
        await self.erasures.add([*logged.values(), *await self.erasures.in_home()])
        erased, to_replay, lost = set(), set(), 0
        for space in counted:
            entries = await erasure_log.about(self.db, space)
            if any(entry.kind == "user" for entry in entries):
                erased.add(space.id)
            elif entries:
                to_replay.add(space.id)
                lost += as_last_logged(space.policy, entries, space.secret)[1]
        await self._load(
            (replace(space, awaits_erasures=space.id in to_replay), records) for space, records in _but(erased, users())
        )
        await self.erasures.apply_to_restored()
        valid = [(key, digest) for key, digest in issued.values() if not await erasure_log.is_revoked(self.db, key.id)]
        for key, digest in valid:
            await keys.save(self.db, key, digest)
        for agent, tuning in tunings.items():
            await agents.tune(self.db, agent, tuning)
        for tenant in {*tenants_policies, *await erasure_log.tenants_with_policies(self.db)}:
            lost += await replay_for_tenant(self.db, tenant, tenants_policies.get(tenant, Policy()))
        counts = sum((own for space, own in counted.items() if space.id not in erased), Counter[str]())
        left_out = Counter(erased_user=len(erased), revoked_key=len(issued) - len(valid), lost_category=lost)
        return Imported(counts=dict(counts + left_out) | {"key": len(valid), "agent": len(tunings)})

    async def _lines(self, space: Space, *, for_backup: bool) -> AsyncIterator[bytes]:
        counts: Counter[str] = Counter()
        async with self.db.snapshot() as db:
            revision = await spaces.revision(db, space)
            about = {name: getattr(space, name) for name in ("user_id", "tenant", *_OF_THE_SPACE)}
            about["imported_at"] = space.imported_at if for_backup else None
            lines = [line(Header(kind="header", format="scrubjay", version=FORMAT_VERSION, revision=revision, **about))]
            for name, kind in KINDS.items():
                async for record in db.each(kind, space, {}, without=[] if for_backup else ["embedding"]):
                    counts[name] += 1
                    lines.append(record_line(name, record))
                    if len(lines) == PAGE:
                        yield b"".join(lines)
                        lines.clear()
        yield b"".join([*lines, line(Closing("trailer", counts))])

    async def _all_lines(self) -> AsyncIterator[bytes]:
        counts: Counter[str] = Counter()
        yield line(Opening(kind="backup", format="scrubjay", version=FORMAT_VERSION))
        async for key, digest in keys.each(self.db):
            counts["key"] += 1
            yield record_line("key", _KeyLine(**dict(key), hash=digest).model_dump())
        async for agent, tuning in agents.each(self.db):
            counts["agent"] += 1
            yield record_line("agent", _AgentLine(_id=agent, tuning=tuning).model_dump(by_alias=True))
        async for tenant, policy in policies.each(self.db):
            counts["policy"] += 1
            yield record_line("policy", _PolicyLine(tenant, policy))
        async for entry in erasure_log.each(self.db):
            counts["erasure"] += 1
            yield record_line("erasure", entry)
        async for space in spaces.each(self.db, {}):
            counts["header"] += 1
            async for lines in self._lines(space, for_backup=True):
                yield lines
        yield line(Closing("end", counts))

    async def _load(self, users: Users) -> None:
        async with adding_users(self.db) as stage:
            for space, records in users:
                await stage(space)
                while page := list(islice(records, PAGE)):
                    await self.db.save(space, await embedded(self.embedder, page), new=True)


def _count(users: Users) -> dict[Space, Counter[str]]:
    """Reads the whole file, and so checks it before anything is written."""
    return {space: Counter(_NAMES[type(record)] for record in records) for space, records in users}


def _but(space_ids: set[str], users: Users) -> Users:
    for space, records in users:
        if space.id in space_ids:
            deque(records, maxlen=0)  # The next user's lines come after these.
        else:
            yield space, records


def _reader(file: IO[bytes], opening: str) -> Reader:
    reader = Reader(lines_of(file))
    reader.open(opening)
    return reader


def _space(header: Header, tenant: str, user_id: str) -> Space:
    kept = {name: getattr(header, name) for name in ("revision", "imported_at", *_OF_THE_SPACE)}
    return replace(Space.new(tenant, user_id), **kept)
