"""API keys."""

from typing import Annotated

from fastapi import Query

from scrubjay.schemas.admin import IssuedKey, Key, NewKey
from scrubjay.schemas.common import Id, Page, Paging
from scrubjay_gateway.auth import Caller, TheStore, keyed_router

router = keyed_router("Keys")


@router.post("/keys")
async def create_key(request: NewKey, store: TheStore, access: Caller) -> IssuedKey:
    """Issues a key. It is shown this once."""
    return await store.keys.issue(access, request)


@router.get("/keys")
async def list_keys(request: Annotated[Paging, Query()], store: TheStore, access: Caller) -> Page[Key]:
    """The tenant's keys; for the operator, every tenant's."""
    return await store.keys.page(access, request)


@router.get("/keys/self")
async def own_key(access: Caller) -> Key:
    """What the calling key is bound to."""
    return access.key


@router.delete("/keys/{key_id}", status_code=204)
async def delete_key(key_id: Id, store: TheStore, access: Caller) -> None:
    """Revokes a key at once."""
    await store.keys.revoke(access, key_id)
