"""Messages and conversations."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from scrubjay.context_block import strip_blocks
from scrubjay.faults import Invalid
from scrubjay.schemas import messages as api
from scrubjay.schemas.common import Id, Page, UserList, UserRequest
from scrubjay.schemas.memories import Extracted
from scrubjay_gateway.auth import Caller, TheStore, keyed_router
from scrubjay_gateway.routes.parameters import IdempotencyKey
from scrubjay_gateway.screening import add_screened, screen_edit

router = keyed_router("Messages")
Ref = Annotated[api.MessageRef, Query()]


@router.post(
    "/messages",
    response_model=api.Accepted,
    responses={202: {"model": api.Accepted, "description": "Durable, and not yet searchable."}},
)
async def add_messages(
    request: api.NewMessages, store: TheStore, access: Caller, idempotency_key: IdempotencyKey = None
) -> Response:
    """Stores chat turns and extracts memories from the user's. Turns that were sent before are recognised."""
    accepted = await add_screened(store, access, request, idempotency_key)
    return Response(accepted.model_dump_json(), 202 if accepted.results is None else 200, media_type="application/json")


@router.get("/messages")
async def list_messages(
    request: Annotated[api.MessageList, Query()], store: TheStore, access: Caller
) -> Page[api.Message]:
    """A user's messages, or every user's failed ones, oldest first."""
    return await store.messages.page(access, request)


@router.delete("/messages")
async def delete_speaker(request: Annotated[api.SpeakerRef, Query()], store: TheStore, access: Caller) -> api.Erased:
    """Erases all that one speaker said in a user's chats, and the memories that nobody else stated."""
    return await store.erasure.speaker(access, request)


@router.post("/messages/retry")
async def retry_messages(request: api.Retry, store: TheStore, access: Caller) -> api.Retried:
    """Queues failed messages again: a user's, or every user's."""
    return await store.message_edits.retry(access, request)


@router.post("/messages/explain")
async def explain_message(request: api.ExplainMessage, store: TheStore, access: Caller) -> Extracted:
    """Reads a stored message again, with the turns before it, and says why each sentence is kept or dropped.

    It changes nothing.
    """
    return await store.explainer.message(access, request)


@router.get("/messages/{message_id:path}")
async def get_message(message_id: Id, ref: Ref, store: TheStore, access: Caller) -> api.Message:
    """A message with its status."""
    return await store.messages.get(access, message_id, ref)


@router.put("/messages/{message_id:path}")
async def edit_message(message_id: Id, ref: Ref, edit: api.MessageEdit, store: TheStore, access: Caller) -> api.Message:
    """Replaces a message's text, and waits until the memories that depended on it are redone."""
    if not strip_blocks(edit.content).strip():
        raise Invalid("content: has no text. DELETE removes a message.")
    return await store.message_edits.edit(
        access, message_id, ref, partial(screen_edit, access, ref.user_id, edit.content)
    )


@router.delete("/messages/{message_id:path}", status_code=204)
async def delete_message(message_id: Id, ref: Ref, store: TheStore, access: Caller) -> None:
    """Erases a message, and the memories that only it supports. What they had superseded is current again."""
    await store.erasure.message(access, message_id, ref)


@router.get("/conversations")
async def list_conversations(
    request: Annotated[UserList, Query()], store: TheStore, access: Caller
) -> Page[api.Conversation]:
    """A user's conversations, latest first."""
    return await store.messages.conversations(access, request)


@router.delete("/conversations/{conversation_id:path}")
async def delete_conversation(
    conversation_id: Id, request: Annotated[UserRequest, Query()], store: TheStore, access: Caller
) -> api.Erased:
    """Erases a conversation, and the memories that only it supports."""
    return await store.erasure.conversation(access, conversation_id, request)
