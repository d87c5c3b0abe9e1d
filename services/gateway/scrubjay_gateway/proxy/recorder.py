"""Stores each exchange after it was answered, so that no chat waits for a write or fails with one."""

import asyncio
from dataclasses import dataclass, field
from uuid import uuid4
from weakref import WeakValueDictionary

import structlog
import tenacity
from pydantic import TypeAdapter

from scrubjay.faults import Backlogged
from scrubjay.schemas.memories import Write
from scrubjay.schemas.messages import NewMessage, NewMessages
from scrubjay_gateway import metrics
from scrubjay_gateway.proxy.spool import Spool
from scrubjay_gateway.screening import add_screened
from scrubjay_store.facade import Store, is_off_record_after, is_outage

log = structlog.get_logger()

MAX_WAITING_CHARACTERS = 32_000_000
OVERHEAD_CHARACTERS = 4_000
"""About what a waiting exchange takes beside its text."""
CLOSING_SECONDS = 1.5


@dataclass(frozen=True)
class Exchange:
    secret: str
    """The caller's key. It is checked again, since it may have been revoked while the exchange waited."""
    tenant: str
    write: Write
    history: list[NewMessage]
    """It says which conversation this goes on with, and is never stored."""
    new: list[NewMessage]
    said_before: list[str]
    """The user's earlier turns, which may have taken the chat off the record."""
    id: str = field(default_factory=lambda: uuid4().hex)
    """It names the turns, so that an attempt whose commit went unconfirmed is not stored a second time."""

    @property
    def size(self) -> int:
        texts = (*self.said_before, *(turn.content for turn in (*self.history, *self.new)))
        return OVERHEAD_CHARACTERS + sum(map(len, texts))


_EXCHANGES = TypeAdapter(list[Exchange])


class Recorder:
    def __init__(self, store: Store, spool: Spool) -> None:
        self._store, self._spool = store, spool
        self._tasks: dict[asyncio.Task[None], Exchange] = {}
        self._waiting = 0
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    def resume(self) -> None:
        for data in self._spool.take():
            for exchange in _EXCHANGES.validate_json(data):
                self.record(exchange)

    def record(self, exchange: Exchange) -> None:
        if self._waiting + exchange.size > MAX_WAITING_CHARACTERS:
            _lost("too many are waiting")
            return
        self._waiting += exchange.size
        task = asyncio.create_task(self._record(exchange))
        self._tasks[task] = exchange
        task.add_done_callback(self._tasks.pop)

    async def aclose(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=CLOSING_SECONDS)
        left = [exchange for task, exchange in self._tasks.items() if task.cancel()]
        try:
            if left:
                self._spool.put(_EXCHANGES.dump_json(left))
        except OSError as error:
            for _ in left:
                _lost("the gateway is stopping, and can't write to its home", error)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _record(self, exchange: Exchange) -> None:
        for number, turn in enumerate(exchange.new):
            turn.id = f"{exchange.id}-{number}"
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(lambda error: is_outage(error) or isinstance(error, Backlogged)),
            wait=tenacity.wait_random_exponential(multiplier=0.2, max=5),
        )
        # One at a time for each user, since an exchange is placed by the one before it.
        turn_of_user = self._turns.setdefault((exchange.tenant, exchange.write.user_id), asyncio.Lock())
        try:
            async with turn_of_user:
                await retrying(self._attempt, exchange)
            metrics.PROXY.labels("write", "ok").inc()
        except Exception as error:
            _lost("it was refused", error)
        finally:
            self._waiting -= exchange.size

    async def _attempt(self, exchange: Exchange) -> None:
        store, write = self._store, exchange.write
        access = await store.keys.authenticate(exchange.secret)
        found, unseen = await store.continuations.place(access, write, exchange.history, exchange.new)
        # A stored conversation knows whether it is off the record. One that wasn't found shows it only in its words.
        if found is None and await asyncio.to_thread(is_off_record_after, exchange.said_before):
            return
        if unseen:
            # Screening rewrites the turns in place, and another attempt needs them as they were said.
            turns = [turn.model_copy() for turn in unseen]
            fields = dict(write) | {"conversation_id": write.conversation_id or found or exchange.id, "messages": turns}
            earlier = [*exchange.history, *exchange.new[: exchange.new.index(unseen[0])]]
            await add_screened(store, access, NewMessages(**fields), None, [turn.content for turn in earlier])


def _lost(reason: str, error: Exception | None = None) -> None:
    metrics.PROXY.labels("write", "failed").inc()
    log.error("an exchange of the chat proxy was not stored", reason=reason, exc_info=error)
