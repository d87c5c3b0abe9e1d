"""`distill`: makes a run's lasting facts the user's."""

from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.change import Change
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import SWEEPING
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Audience, Memory
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.statements import as_the_users, erasure_of, readdressed
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.maintenance.steps import Step, page_by_page, step
from scrubjay_store.writing.requeue import requeue


async def distill(db: Database, outbox: Outbox, space: Space, *, run_id: str | None, dry_run: bool) -> list[Step]:
    steps = await page_by_page(
        db, space, Memory, where.worth_distilling(run_id, clock.now()), _promote, dry_run=dry_run
    )
    if steps and not dry_run:
        # The user may have asked to forget some of this since it was said.
        await requeue(db, outbox, space, SWEEPING | {"status": "done"})
    return steps


async def _promote(change: Change, memories: list[Memory]) -> list[Step]:
    space, ledger, steps = change.space, OpenSlots(change), []
    await ledger.open(slot for m in memories for slot in (m.slot, readdressed(space, m.slot, Audience())))
    for memory in memories:
        shared = (as_the_users(space, statement) for statement in ledger.behind(memory))
        # What the user has erased since stays with the run, and expires with it.
        if promoted := [statement for statement in shared if not erasure_of(statement, ledger.slot(statement.slot))]:
            steps.append(step(space, "distilled", space.public(memory.key)))
        for statement in promoted:
            ledger.put(statement)
    await ledger.close()
    return steps
