"""The routes that add, change and erase. Text goes through the same screening as on Scrubjay's own routes."""

from contextlib import suppress
from typing import Any
from uuid import NAMESPACE_OID, uuid4, uuid5

from fastapi import Request

from scrubjay.faults import Invalid, NotFound
from scrubjay.mem0_labels import IDS, conversation_of, space_of
from scrubjay.schemas.common import Asker, Id
from scrubjay.schemas.memories import MemoryEdit, NewMemory, Result
from scrubjay.schemas.messages import NewMessages
from scrubjay_gateway.auth import Caller, TheStore, keyed_router
from scrubjay_gateway.mem0 import requests
from scrubjay_gateway.mem0.filters import BadFilter
from scrubjay_gateway.mem0.reading import memories_in
from scrubjay_gateway.mem0.replies import Json, event_reply, memory_reply
from scrubjay_gateway.routes.parameters import IdempotencyKey
from scrubjay_gateway.screening import add_screened, screen_fact
from scrubjay_store.facade import Access, Store

router = keyed_router("mem0", include_in_schema=False)


@router.post("/v3/memories/add/")
async def add(body: requests.Add, store: TheStore, access: Caller, idempotency_key: IdempotencyKey = None) -> Json:
    """Waits for the memories, so there is no event to poll."""
    chosen = requests.filter_of(body.conditions(), access.key.user_id)
    if not chosen.only_ids or len(chosen.spaces) > 1:
        raise BadFilter("`add` takes one value for each id, and no other condition")
    where = chosen.asker | {
        "user_id": chosen.spaces[0],
        "conversation_id": conversation_of(chosen.fixed),
        "metadata": body.metadata,
    }
    results = await (_add_turns if body.infer else _add_facts)(store, access, body, where, idempotency_key)
    return {"status": "PENDING" if results is None else "SUCCEEDED", "results": list(map(event_reply, results or []))}


async def _add_turns(
    store: Store, access: Access, body: requests.Add, where: dict[str, Any], idempotency_key: str | None
) -> list[Result] | None:
    turns = [turn.model_copy(update={"timestamp": turn.timestamp or body.timestamp}) for turn in body.messages]
    # One exchange is said anew each time. Without ids, a repeat would be taken for a transcript that is sent again.
    if sum(turn.role == "user" for turn in turns) == 1:
        exchange = uuid5(NAMESPACE_OID, idempotency_key) if idempotency_key else uuid4()
        for place, turn in enumerate(turns):
            turn.id = turn.id or f"{exchange.hex}-{place}"
    request = NewMessages(messages=turns, wait=True, **where)
    results = (await add_screened(store, access, request, idempotency_key)).results
    if body.expiration_date:
        expiry = MemoryEdit(expires_at=body.expiration_date)
        for result in results or []:
            # What was known before is not this call's to expire.
            if result.outcome not in ("duplicate", "retracted"):
                result.memory = await store.memory_edits.edit(access, result.memory.id, expiry, Asker())
    return results


async def _add_facts(
    store: Store, access: Access, body: requests.Add, where: dict[str, Any], idempotency_key: str | None
) -> list[Result] | None:
    """All are checked before any is stored."""
    turns = [turn for turn in body.messages if turn.role == "user" and turn.content.strip()]
    if not turns:
        raise Invalid("messages: with infer=False, each `user` message is a fact, and there is none")
    facts = [
        await screen_fact(
            access,
            NewMemory(
                fact=turn.content, timestamp=turn.timestamp or body.timestamp, expires_at=body.expiration_date, **where
            ),
        )
        for turn in turns
    ]
    replies = [
        await store.intake.fact(access, fact, idempotency_key and f"{idempotency_key}:{place}")
        for place, fact in enumerate(facts)
    ]
    results = [reply for reply in replies if isinstance(reply, Result)]
    return results if len(results) == len(facts) else None


async def _edit(access: Access, update: requests.Update) -> MemoryEdit:
    names = {"text": "fact", "metadata": "metadata", "expiration_date": "expires_at"}
    given = update.model_dump(include=set(names), exclude_unset=True)
    return await screen_fact(access, MemoryEdit(**{names[name]: value for name, value in given.items()}))


@router.put("/v1/memories/{memory_id}/")
async def update(memory_id: Id, body: requests.Update, store: TheStore, access: Caller) -> Json:
    memory = await store.memory_edits.edit(access, memory_id, await _edit(access, body), Asker())
    return memory_reply(memory) | {"text": memory.fact}


@router.delete("/v1/memories/{memory_id}/")
async def delete(memory_id: Id, store: TheStore, access: Caller, delete_linked: bool = False) -> Json:
    """`delete_linked` also erases the memories that this one replaced."""
    doomed = [memory_id]
    if delete_linked:
        versions = (await store.memories.history(access, memory_id, Asker())).versions
        for successor in doomed:
            doomed += [each.id for each in versions if each.superseded_by == successor and each.id not in doomed]
    await store.erasure.memory(access, memory_id, Asker())
    await _erase(store, access, doomed[1:], Asker())
    return {"message": "Memory deleted successfully!"}


async def _erase(store: Store, access: Access, memory_ids: list[str], asker: Asker) -> None:
    for memory_id in memory_ids:
        # Erasing one memory takes with it those that stood in the same words.
        with suppress(NotFound):
            await store.erasure.memory(access, memory_id, asker)


@router.delete("/v1/memories/")
async def delete_all(request: Request, store: TheStore, access: Caller) -> Json:
    conditions = requests.query_conditions(request.query_params.multi_items())
    if not conditions:
        raise BadFilter("name whose memories to delete")
    chosen = requests.filter_of(conditions, access.key.user_id)
    for user_id in chosen.spaces:
        access.to_write(user_id)
    if chosen.whole_spaces and access.key.agent_id is None:
        count = sum([(await store.erasure.user(access, user_id)).memories for user_id in chosen.spaces])
    else:
        doomed = [memory.id for memory in await memories_in(store, access, chosen, "history") if chosen.covers(memory)]
        await _erase(store, access, doomed, Asker(**chosen.asker))
        count = len(doomed)
    return {"message": "Memories deleted successfully!", "count": count}


@router.delete("/v2/entities/{kind}/{name:path}/")
async def delete_entity(kind: str, name: Id, store: TheStore, access: Caller) -> Json:
    if f"{kind}_id" not in IDS:
        raise BadFilter("an entity is a user, agent, run or app")
    await store.erasure.user(access, space_of(f"{kind}_id", name))
    return {"message": "Entity deleted successfully!"}


async def _check_all(store: Store, access: Access, batch: requests.Batch) -> None:
    """A wrong id refuses the whole batch, before anything changes."""
    for item in batch.memories:
        access.to_write((await store.memories.get(access, item.memory_id, Asker())).user_id)


@router.put("/v1/batch/")
async def batch_update(batch: requests.Batch, store: TheStore, access: Caller) -> Json:
    edits = [(item.memory_id, await _edit(access, item)) for item in batch.memories]
    await _check_all(store, access, batch)
    for memory_id, edit in edits:
        await store.memory_edits.edit(access, memory_id, edit, Asker())
    return {"message": f"Successfully updated {len(edits)} memories"}


@router.delete("/v1/batch/")
async def batch_delete(batch: requests.Batch, store: TheStore, access: Caller) -> Json:
    await _check_all(store, access, batch)
    await _erase(store, access, [item.memory_id for item in batch.memories], Asker())
    return {"message": f"Successfully deleted {len(batch.memories)} memories"}
