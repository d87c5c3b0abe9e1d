"""The routes that add and change. Text goes through the same screening as on Scrubjay's own routes."""

from typing import Any
from uuid import NAMESPACE_OID, uuid4, uuid5

from scrubjay.faults import Invalid
from scrubjay.mem0_labels import conversation_of
from scrubjay.schemas.common import Asker, Id
from scrubjay.schemas.memories import MemoryEdit, NewMemory, Result
from scrubjay.schemas.messages import MessageList, NewMessage, NewMessages
from scrubjay_gateway.auth import Caller, TheStore, keyed_router
from scrubjay_gateway.mem0 import requests
from scrubjay_gateway.mem0.excludes import excluded_categories
from scrubjay_gateway.mem0.filters import BadFilter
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
        _give_ids(turns, idempotency_key)
    excluded = await excluded_categories(store, access, where["user_id"], body.excludes)
    accepted = await add_screened(
        store, access, NewMessages(messages=turns, wait=True, **where), idempotency_key, never_store=excluded
    )
    # So is a transcript whose run, agent or app was erased. A retry, which has a key, must bring nothing back.
    if not (accepted.stored or accepted.withheld or idempotency_key) and await _is_erased(store, access, where):
        _give_ids(turns, None)
        accepted = await add_screened(
            store, access, NewMessages(messages=turns, wait=True, **where), None, never_store=excluded
        )
    results = accepted.results
    if body.expiration_date:
        expiry = MemoryEdit(expires_at=body.expiration_date)
        for result in results or []:
            # What was known before is not this call's to expire.
            if result.outcome not in ("duplicate", "retracted"):
                result.memory = await store.memory_edits.edit(access, result.memory.id, expiry, Asker())
    return results


def _give_ids(turns: list[NewMessage], idempotency_key: str | None) -> None:
    request = uuid5(NAMESPACE_OID, idempotency_key) if idempotency_key else uuid4()
    for place, turn in enumerate(turns):
        turn.id = turn.id or f"{request.hex}-{place}"


async def _is_erased(store: Store, access: Access, where: dict[str, Any]) -> bool:
    if where["conversation_id"] is None:
        return False
    asked = MessageList(user_id=where["user_id"], conversation_id=where["conversation_id"], limit=1)
    return not (await store.messages.page(access, asked)).items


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
    excluded = await excluded_categories(store, access, where["user_id"], body.excludes)
    if excluded or len(facts) > 1:
        facts = [await store.intake.allowed(access, fact, excluded) for fact in facts]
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


async def check_batch(store: Store, access: Access, batch: requests.Batch) -> None:
    """A wrong id refuses the whole batch, before anything changes."""
    for item in batch.memories:
        access.to_write((await store.memories.get(access, item.memory_id, Asker())).user_id)


@router.put("/v1/batch/")
async def batch_update(batch: requests.Batch, store: TheStore, access: Caller) -> Json:
    edits = [(item.memory_id, await _edit(access, item)) for item in batch.memories]
    await check_batch(store, access, batch)
    for memory_id, edit in edits:
        await store.memory_edits.edit(access, memory_id, edit, Asker())
    return {"message": f"Successfully updated {len(edits)} memories"}
