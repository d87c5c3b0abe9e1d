"""Users, their counts, and moving them in and out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryFile
from typing import IO, Annotated

from fastapi import Query, Request
from fastapi.responses import StreamingResponse

from scrubjay.schemas.admin import Imported, Stats, StatsRequest, User
from scrubjay.schemas.common import Id, Page, Paging
from scrubjay.schemas.messages import Erased
from scrubjay_gateway.auth import Caller, TheStore, keyed_router

router = keyed_router("Users")


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"


_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
UPLOAD = {"requestBody": {"required": True, "content": _FILE}}


@asynccontextmanager
async def _spooled(request: Request) -> AsyncIterator[IO[bytes]]:
    """On disk and nameless, so that a file of any size can be checked whole before it changes anything."""
    with TemporaryFile() as file:
        async for piece in request.stream():
            file.write(piece)
        yield file


@router.get("/users")
async def list_users(request: Annotated[Paging, Query()], store: TheStore, access: Caller) -> Page[User]:
    """The users that the key reaches, by id."""
    return await store.overview.users(access, request)


@router.delete("/users/{user_id:path}")
async def delete_user(user_id: Id, store: TheStore, access: Caller) -> Erased:
    """Erases all that is stored for a user, messages still in the queue included."""
    return await store.erasure.user(access, user_id)


@router.delete("/users")
async def delete_user_by_query(user_id: Id, store: TheStore, access: Caller) -> Erased:
    """The same, with the id in the query. Browsers and proxies take an id of `.` or `..` out of a path."""
    return await store.erasure.user(access, user_id)


@router.get("/stats")
async def stats(request: Annotated[StatsRequest, Query()], store: TheStore, access: Caller) -> Stats:
    """Messages and memories by status: a user's, or every user's."""
    return await store.overview.stats(access, request)


@router.get("/export", response_class=JsonLines)
async def export_user(user_id: Id, store: TheStore, access: Caller) -> JsonLines:
    """All that is stored for a user but the vectors, as JSON Lines."""
    return JsonLines(await store.transfer.export(access, user_id))


@router.post("/import", openapi_extra=UPLOAD)
async def import_user(user_id: Id, request: Request, store: TheStore, access: Caller) -> Imported:
    """Reads an export into an empty user, all or nothing."""
    await store.transfer.admit_import(access, user_id)
    async with _spooled(request) as file:
        return await store.transfer.import_user(access, user_id, file)


@router.get("/backup", response_class=JsonLines)
async def backup(store: TheStore, access: Caller) -> JsonLines:
    """Every tenant's users, keys and tuning, as JSON Lines. Needs the operator's key."""
    return JsonLines(await store.transfer.backup(access))


@router.post("/restore", openapi_extra=UPLOAD)
async def restore(request: Request, store: TheStore, access: Caller) -> Imported:
    """Reads a backup into an installation that has no users, but for what the erasure log names.

    Needs the operator's key.
    """
    await store.transfer.admit_restore(access)
    async with _spooled(request) as file:
        return await store.transfer.restore(access, file)


@router.get("/erasures", response_class=JsonLines)
async def export_erasures(store: TheStore, access: Caller) -> JsonLines:
    """The log of erasures and revoked keys, as JSON Lines of ids and digests. Needs the operator's key."""
    return JsonLines(await store.erasure_log.export(access))


@router.post("/erasures", openapi_extra=UPLOAD)
async def import_erasures(request: Request, store: TheStore, access: Caller) -> Imported:
    """Takes in an erasure log, for what is stored and what is restored later. Needs the operator's key."""
    access.to_operate()
    async with _spooled(request) as file:
        return await store.erasure_log.take_in(access, file)
