"""Stores each exchange after it was answered, so that no chat waits for a write or fails with one."""

import asyncio
from dataclasses import dataclass
from uuid import uuid4
from weakref import WeakValueDictionary

import structlog
import tenacity

from scrubjay.faults import Backlogged
from scrubjay.schemas.memories import Write
from scrubjay.schemas.messages import NewMessage, NewMessages
from scrubjay_gateway import metrics
from scrubjay_gateway.screening import add_screened
from scrubjay_store.facade import Store, is_off_record_after, is_outage

log = structlog.get_logger()

RETRY_SECONDS = 600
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

    @property
    def size(self) -> int:
        texts = (*self.said_before, *(turn.content for turn in (*self.history, *self.new)))
        return OVERHEAD_CHARACTERS + sum(map(len, texts))


class Recorder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting = 0
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    def record(self, exchange: Exchange) -> None:
        if self._waiting + exchange.size > MAX_WAITING_CHARACTERS:
            _lost("too many are waiting")
            return
        self._waiting += exchange.size
        task = asyncio.create_task(self._record(exchange))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def aclose(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=CLOSING_SECONDS)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _record(self, exchange: Exchange) -> None:
        # With ids, an attempt whose commit went unconfirmed is not stored a second time.
        for turn in exchange.new:
            turn.id = uuid4().hex
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(lambda error: is_outage(error) or isinstance(error, Backlogged)),
            wait=tenacity.wait_random_exponential(multiplier=0.2, max=5),
        )
        # One at a time for each user, since an exchange is placed by the one before it.
        turn_of_user = self._turns.setdefault((exchange.tenant, exchange.write.user_id), asyncio.Lock())
        try:
            async with asyncio.timeout(RETRY_SECONDS), turn_of_user:
                await retrying(self._attempt, exchange, uuid4().hex)
            metrics.PROXY.labels("write", "ok").inc()
        except asyncio.CancelledError:
            _lost("the gateway is stopping")
            raise
        except Exception as error:
            _lost("it was refused, or an outage went on too long", error)
        finally:
            self._waiting -= exchange.size

    async def _attempt(self, exchange: Exchange, fresh_id: str) -> None:
        store, write = self._store, exchange.write
        access = await store.keys.authenticate(exchange.secret)
        found, unseen = await store.continuations.place(access, write, exchange.history, exchange.new)
        # A stored conversation knows whether it is off the record. One that wasn't found shows it only in its words.
        if found is None and await asyncio.to_thread(is_off_record_after, exchange.said_before):
            return
        if unseen:
            # Screening rewrites the turns in place, and another attempt needs them as they were said.
            turns = [turn.model_copy() for turn in unseen]
            fields = dict(write) | {"conversation_id": write.conversation_id or found or fresh_id, "messages": turns}
            earlier = [*exchange.history, *exchange.new[: exchange.new.index(unseen[0])]]
            await add_screened(store, access, NewMessages(**fields), None, [turn.content for turn in earlier])


def _lost(reason: str, error: Exception | None = None) -> None:
    metrics.PROXY.labels("write", "failed").inc()
    log.error("an exchange of the chat proxy was not stored", reason=reason, exc_info=error)
