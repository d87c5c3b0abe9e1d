"""The erasure log as a file: exported, taken in, and copied into the home, where it outlives the database."""

import asyncio
import os
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import IO

import msgspec
import structlog

from scrubjay.schemas.admin import Imported
from scrubjay_store.adapters.mongo import erasure_log, keys, spaces
from scrubjay_store.adapters.mongo.change import SpaceErased
from scrubjay_store.adapters.mongo.database import Database, is_outage
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.erasures import LoggedErasure, subject_of, subject_of_tenant
from scrubjay_store.domain.policy import Policy
from scrubjay_store.domain.records import FORMAT_VERSION
from scrubjay_store.transfer.lines import Closing, Opening, Reader, line, lines_of, record_line
from scrubjay_store.transfer.replay import replay, replay_for_tenant

HOME_FILE = "erasures.jsonl"
UPKEEP_SECONDS = 10
LATE = timedelta(minutes=5)
"""An entry may appear this long after its time: its transaction was slow, or another machine's clock is behind."""


class _EntryLine(msgspec.Struct):
    record: LoggedErasure


@dataclass
class ErasureLog:
    db: Database
    outbox: Outbox
    home: Path
    _copied: dict[str, datetime] = field(default_factory=dict)
    """The recent entries that the home's file has."""
    _complete_until: datetime | None = None
    _copying: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def export(self, access: Access) -> AsyncIterator[bytes]:
        access.to_operate()
        await self.db.ping()
        return self._lines()

    async def _lines(self) -> AsyncIterator[bytes]:
        counts: Counter[str] = Counter()
        yield line(Opening(kind="erasures", format="scrubjay", version=FORMAT_VERSION))
        async for entry in erasure_log.each(self.db):
            counts["erasure"] += 1
            yield record_line("erasure", entry)
        yield line(Closing("end", counts))

    async def take_in(self, access: Access, file: IO[bytes]) -> Imported:
        """Adds another installation's log to this one's, and applies it to what is stored."""
        access.to_operate()
        entries = await asyncio.to_thread(lambda: list(_entries(file)))
        await self.add(entries)
        subjects = {entry.subject for entry in entries}
        async for key, _ in keys.each(self.db):
            if key.id in subjects:
                await keys.delete(self.db, None, key.id)
        for tenant in await erasure_log.tenants_with_policies(self.db):
            if subject_of_tenant(tenant) in subjects:
                await replay_for_tenant(self.db, tenant, Policy())
        async for space in spaces.each(self.db, {}):
            if subject_of(space) in subjects:
                with suppress(SpaceErased):
                    await replay(self.db, self.outbox, space)
        return Imported(counts={"erasure": len(entries)})

    async def add(self, entries: list[LoggedErasure]) -> None:
        await erasure_log.add(self.db, entries)
        await self.copy_home(None)

    async def in_home(self) -> list[LoggedErasure]:
        return await asyncio.to_thread(lambda: list(self._home_entries()))

    async def apply_to_restored(self) -> None:
        """Any gateway finishes this, if the one that restored is stopped halfway."""
        async for space in spaces.each(self.db, erasure_log.AWAITS_ERASURES):
            with suppress(SpaceErased):
                await replay(self.db, self.outbox, space)

    async def upkeep(self) -> None:
        now = clock.now()
        if await self.copy_home(self._complete_until):
            self._complete_until = now - LATE
            async with self._copying:
                self._copied = {id: at for id, at in self._copied.items() if at >= now - LATE}
        await self.apply_to_restored()

    async def copy_home(self, since: datetime | None) -> bool:
        """Whether it could. A gateway without a home, as in a container, has the database's log alone."""
        if not os.access(self.home, os.W_OK):
            return False
        async with self._copying:
            try:
                if since is None:
                    self._copied = {entry.id: entry.at for entry in await self.in_home()}
                if new := [entry async for entry in erasure_log.each(self.db, since) if entry.id not in self._copied]:
                    await asyncio.to_thread(self._append, new)
            except Exception as error:
                if not isinstance(error, OSError) and not is_outage(error):
                    raise
                structlog.get_logger().warning("the home's erasure log is behind", error=type(error).__name__)
                return False
            self._copied |= {entry.id: entry.at for entry in new}
        return True

    @asynccontextmanager
    async def copying_home(self) -> AsyncIterator[None]:
        """What is erased within is in the home's file when the block ends."""
        started = clock.now()
        yield
        await self.copy_home(started)

    def _append(self, entries: list[LoggedErasure]) -> None:
        with open(self.home / HOME_FILE, "a+b", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            is_torn = file.tell() and os.pread(file.fileno(), 1, file.tell() - 1) != b"\n"
            file.write(b"\n" * is_torn + b"".join(record_line("erasure", entry) for entry in entries))
            file.flush()
            os.fsync(file.fileno())

    def _home_entries(self) -> Iterator[LoggedErasure]:
        with suppress(FileNotFoundError), (self.home / HOME_FILE).open("rb") as file:
            for text in file:
                # A power cut may tear a line. The next start copies its entry again.
                with suppress(msgspec.DecodeError):
                    yield msgspec.json.decode(text, type=_EntryLine).record


def _entries(file: IO[bytes]) -> Iterator[LoggedErasure]:
    """Of an exported log, or of a home's, which has no first and last line."""
    reader, count = Reader(lines_of(file)), 0
    if reader.next() == "erasure":
        yield reader.record(LoggedErasure)
        while reader.advance():
            yield reader.record(LoggedErasure)
        return
    (reader := Reader(lines_of(file))).open("erasures")
    while reader.next() != "end":
        count += 1
        yield reader.record(LoggedErasure)
    reader.close(Counter(erasure=count))
    reader.end()
