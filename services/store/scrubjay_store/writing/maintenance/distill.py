"""`distill`: makes a run's lasting facts the user's."""

from functools import partial

from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Memory
from scrubjay_store.domain.slots import as_the_users
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.consolidation.consolidator import Consolidation, Consolidator
from scrubjay_store.writing.maintenance.steps import Step, step


async def distill(
    db: Database, consolidator: Consolidator, space: Space, *, run_id: str | None, dry_run: bool
) -> list[Step]:
    lasting, steps = where.worth_distilling(run_id, clock.now()), []
    async for keys in db.pages(Memory, space, lasting):
        steps += await consolidator.commit(
            space, partial(_promote, lasting | where.keyed(space, keys)), dry_run=dry_run
        )
    return steps


async def _promote(query: Query, consolidation: Consolidation) -> list[Step]:
    slots, space, steps = consolidation.slots, consolidation.slots.change.space, []
    memories = await slots.change.db.find(Memory, space, query)
    await slots.open(memory.slot for memory in memories)
    for memory in memories:
        own = slots.behind(memory)
        wholes = {statement.message for statement in own if statement.role == "whole"}
        parts = [s for s in slots.statements.values() if s.role == "part" and s.message in wholes] if wholes else []
        with consolidation.as_committed():
            # What the user has erased since stays with the run, and expires with it.
            erased = {s.message for s in own + parts if consolidation.neighbours.erased_at(as_the_users(space, s))}
        if promoted := [statement for statement in own + parts if statement.message not in erased]:
            steps.append(step(space, "distilled", space.public(memory.key)))
        for statement in promoted:
            slots.put(as_the_users(space, statement))
    await consolidation.judge(list(slots.changed))
    await slots.close()
    return steps
