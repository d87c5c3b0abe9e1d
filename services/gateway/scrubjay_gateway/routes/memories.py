"""Memories."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import Query, Response

from scrubjay.candidates import Turn
from scrubjay.schemas import memories as api
from scrubjay.schemas.common import Id, Page, UserList
from scrubjay.schemas.messages import Accepted
from scrubjay.schemas.policy import ErasedMemories, MemoryErasure
from scrubjay_gateway.auth import Caller, TheStore, keyed_router
from scrubjay_gateway.routes.parameters import Asking, IdempotencyKey
from scrubjay_gateway.screening import screen_exchange, screen_fact

router = keyed_router("Memories")


@router.get("/memories")
async def list_memories(
    request: Annotated[api.MemoryList, Query()], store: TheStore, access: Caller
) -> Page[api.Memory]:
    """A user's memories: by default the active ones, newest first."""
    return await store.memories.page(access, request)


@router.post("/memories", responses={202: {"model": Accepted, "description": "Durable, and not done within 30 s."}})
async def add_memory(
    request: api.NewMemory, response: Response, store: TheStore, access: Caller, idempotency_key: IdempotencyKey = None
) -> api.Result | Accepted:
    """Takes a fact as written, in any language, through the same consolidation as chat."""
    reply = await store.intake.fact(access, await screen_fact(access, request), idempotency_key)
    response.status_code = 202 if isinstance(reply, Accepted) else 200
    return reply


@router.delete("/memories")
async def delete_memories(
    request: Annotated[MemoryErasure, Query()], store: TheStore, access: Caller
) -> ErasedMemories:
    """Erases the memories that the list's filters find, or all that touches a category. It needs one or the other."""
    return await store.selected_erasure.erase(access, request)


@router.get("/memories/{memory_id}")
async def get_memory(memory_id: Id, asker: Asking, store: TheStore, access: Caller) -> api.Memory:
    """One memory, whatever its status."""
    return await store.memories.get(access, memory_id, asker)


@router.put("/memories/{memory_id}")
async def edit_memory(
    memory_id: Id, edit: api.MemoryEdit, asker: Asking, store: TheStore, access: Caller
) -> api.Memory:
    """Changes the fields given, under the same id. Archiving closes a TODO."""
    return await store.memory_edits.edit(access, memory_id, await screen_fact(access, edit), asker)


@router.delete("/memories/{memory_id}", status_code=204)
async def delete_memory(memory_id: Id, asker: Asking, store: TheStore, access: Caller) -> None:
    """Erases a memory, and its words in the stored messages. Only saying it anew brings it back."""
    await store.erasure.memory(access, memory_id, asker)


@router.post("/memories/{memory_id}/boost")
async def boost_memory(memory_id: Id, asker: Asking, store: TheStore, access: Caller) -> api.Memory:
    """Raises a memory's importance by 0.1, and makes it fresh and slower to fade."""
    return await store.memory_edits.boost(access, memory_id, asker)


@router.post("/memories/{memory_id}/settle")
async def settle_conflict(memory_id: Id, request: api.Settle, store: TheStore, access: Caller) -> api.Settled:
    """Keeps this side of a conflict and archives the others, at one stroke. 409 if it is in no conflict any more."""
    return await store.memory_edits.settle(access, memory_id, request)


@router.get("/memories/{memory_id}/history")
async def memory_history(memory_id: Id, asker: Asking, store: TheStore, access: Caller) -> api.History:
    """The memories that replaced one another, and the edits made to this one."""
    return await store.memories.history(access, memory_id, asker)


@router.get("/labels")
async def list_labels(request: Annotated[api.LabelsRequest, Query()], store: TheStore, access: Caller) -> api.Labels:
    """The tags, projects and keys by which a user's memories can be filtered."""
    return await store.overview.labels(access, request)


@router.get("/changes")
async def list_changes(request: Annotated[UserList, Query()], store: TheStore, access: Caller) -> Page[api.Change]:
    """The journal of a user's memories and requests, oldest first. It holds ids, never text."""
    return await store.overview.changes(access, request)


@router.post("/extract-memory")
async def extract_memory(request: api.ExtractRequest, store: TheStore, access: Caller) -> api.Extracted:
    """Runs the extractor and the screen on one turn, and stores nothing."""
    previous, text = await screen_exchange(access, request.previous, request.text)
    turn = Turn(text=text, previous=previous, intent=request.intent, said_at=request.timestamp or datetime.now(UTC))
    return await store.explainer.extract(await store.withheld_turn(access, turn), explain=request.explain)
