"""The routes that erase."""

from contextlib import suppress

from fastapi import Request

from scrubjay.faults import NotFound
from scrubjay.mem0_labels import IDS, labels_in
from scrubjay.schemas.common import Asker, Id, UserList, UserRequest
from scrubjay_gateway.auth import Caller, TheStore, keyed_router
from scrubjay_gateway.mem0 import requests
from scrubjay_gateway.mem0.filters import BadFilter, Filter
from scrubjay_gateway.mem0.reading import PAGE, every, memories_in
from scrubjay_gateway.mem0.replies import Json
from scrubjay_gateway.mem0.writing import check_batch
from scrubjay_store.facade import Access, Store

router = keyed_router("mem0", include_in_schema=False)


@router.delete("/v1/memories/{memory_id}/")
async def delete(memory_id: Id, store: TheStore, access: Caller, delete_linked: bool = False) -> Json:
    """`delete_linked` also erases the memories that this one replaced."""
    doomed = [memory_id]
    if delete_linked:
        versions = (await store.memories.history(access, memory_id, Asker())).versions
        for successor in doomed:
            doomed += [each.id for each in versions if each.superseded_by == successor and each.id not in doomed]
    await store.erasure.memory(access, memory_id, Asker())
    await _erase_memories(store, access, doomed[1:], Asker())
    return {"message": "Memory deleted successfully!"}


@router.delete("/v1/batch/")
async def batch_delete(batch: requests.Batch, store: TheStore, access: Caller) -> Json:
    await check_batch(store, access, batch)
    await _erase_memories(store, access, [item.memory_id for item in batch.memories], Asker())
    return {"message": f"Successfully deleted {len(batch.memories)} memories"}


@router.delete("/v1/memories/")
async def delete_all(request: Request, store: TheStore, access: Caller) -> Json:
    conditions = requests.query_conditions(request.query_params.multi_items())
    if not conditions:
        raise BadFilter("name whose memories to delete")
    count = await _erase_matching(store, access, requests.filter_of(conditions, access.key.user_id))
    return {"message": "Memories deleted successfully!", "count": count}


@router.delete("/v1/entities/{kind}/{name:path}/")
@router.delete("/v2/entities/{kind}/{name:path}/")
async def delete_entity(kind: str, name: Id, store: TheStore, access: Caller) -> Json:
    if f"{kind}_id" not in IDS:
        raise BadFilter("an entity is a user, agent, run or app")
    if kind == "user":
        await store.erasure.user(access, name)
    else:
        await _erase_matching(store, access, requests.filter_of([{f"{kind}_id": name}], access.key.user_id))
    return {"message": "Entity deleted successfully!"}


async def _erase_matching(store: Store, access: Access, chosen: Filter) -> int:
    """Returns how many memories went."""
    user_ids = sorted({*chosen.spaces, *await _labelled_users(store, access, chosen)})
    # The key's rights are checked for all, before anything is erased.
    access.agent(chosen.asker["agent_id"])
    for user_id in user_ids:
        access.to_write(user_id)
    return sum([await _erase_from(store, access, chosen, user_id) for user_id in user_ids])


async def _labelled_users(store: Store, access: Access, chosen: Filter) -> set[str]:
    """Unlike a read, an erasure by an agent, run or app alone reaches every user who has something under that id."""
    labels = [owner for owner in chosen.owners if owner[0] != "user_id"]
    users = {user_id for label in labels for user_id in await store.overview.users_with(access, *label)}
    if users:
        for label in chosen.fixed.items() - set(labels):
            users.intersection_update(await store.overview.users_with(access, *label))
    return users


async def _erase_from(store: Store, access: Access, chosen: Filter, user_id: str) -> int:
    if chosen.whole_spaces and user_id in chosen.spaces and access.key.agent_id is None:
        return (await store.erasure.user(access, user_id)).memories
    count = await _erase_conversations(store, access, chosen, user_id) if chosen.only_ids else 0
    memories = await memories_in(store, access, [user_id], chosen, "history")
    doomed = [memory.id for memory in memories if chosen.covers(memory)]
    await _erase_memories(store, access, doomed, Asker(**chosen.asker))
    return count + len(doomed)


async def _erase_conversations(store: Store, access: Access, chosen: Filter, user_id: str) -> int:
    """Erases what was added under the filter's ids, with the messages that gave no memory or are still queued."""
    asked = UserList(user_id=user_id, limit=PAGE, **chosen.asker)
    listed = every(lambda cursor: store.messages.conversations(access, asked.model_copy(update={"cursor": cursor})))
    wanted = {(name, value) for name, value in chosen.fixed.items() if name != "user_id"}
    doomed = [each.id async for each in listed if wanted and wanted <= labels_in(each.id).items()]
    request = UserRequest(user_id=user_id, **chosen.asker)
    return sum([(await store.erasure.conversation(access, each, request)).memories for each in doomed])


async def _erase_memories(store: Store, access: Access, memory_ids: list[str], asker: Asker) -> None:
    for memory_id in memory_ids:
        # Erasing one memory takes with it those that stood in the same words.
        with suppress(NotFound):
            await store.erasure.memory(access, memory_id, asker)
