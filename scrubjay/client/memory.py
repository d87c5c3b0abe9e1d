"""Calls that write, recall and edit. `options` are the other fields of the request model that a call names."""

from types import NoneType
from typing import Any
from uuid import uuid4

from scrubjay.client.api import Api
from scrubjay.client.binding import endpoint, listing
from scrubjay.client.call import PATIENT, Call, segment
from scrubjay.client.turns import plain_turns
from scrubjay.schemas.common import Asker, Page, UserList, UserRequest
from scrubjay.schemas.memories import (
    Change,
    Extracted,
    ExtractRequest,
    History,
    Labels,
    LabelsRequest,
    Memory,
    MemoryEdit,
    MemoryList,
    NewMemory,
    Result,
    Settle,
    Settled,
)
from scrubjay.schemas.messages import (
    Accepted,
    Conversation,
    Erased,
    ExplainMessage,
    Message,
    MessageEdit,
    MessageList,
    MessageRef,
    NewMessages,
    Retried,
    Retry,
)
from scrubjay.schemas.recall import Context, ContextRequest, Found, Search, Tuning

FAIL_OPEN_TIMEOUT = 2.0
UNAVAILABLE = "Scrubjay is unavailable"


class MemoryApi(Api):
    @endpoint
    def add(
        self,
        /,
        user_id: str,
        messages: object,
        *,
        idempotency_key: str | None = None,
        fail_open: bool = False,
        **options: Any,
    ) -> Call[Accepted]:
        """Store one chat turn or several: dicts, `(role, text)` pairs or SDKs' message objects. A string is the user's.

        With `fail_open`, an outage or two seconds of silence gives a reply with a warning and no ids.
        """
        body = self._fields(NewMessages, user_id=user_id, messages=plain_turns(messages), **options)
        call = Call("POST", "/messages", Accepted, body=body, idempotency_key=idempotency_key or uuid4().hex)
        if fail_open:
            call.timeout = None if body.get("wait") else FAIL_OPEN_TIMEOUT
            conversation_id = body.get("conversation_id") or ""
            call.fallback = Accepted(conversation_id=conversation_id, message_ids=[], stored=0, warnings=[UNAVAILABLE])
        return call

    @endpoint
    def remember(
        self, /, user_id: str, fact: str, *, idempotency_key: str | None = None, **options: Any
    ) -> Call[Result]:
        """Store a fact as written, and wait for its outcome."""
        body = self._fields(NewMemory, user_id=user_id, fact=fact, **options)
        return Call("POST", "/memories", Result, body=body, idempotency_key=idempotency_key or uuid4().hex)

    @endpoint
    def extract(self, /, text: str, **options: Any) -> Call[Extracted]:
        """What the extractor finds in a text. Stores nothing."""
        body = self._fields(ExtractRequest, text=text, **options)
        return Call("POST", "/extract-memory", Extracted, body=body, read_only=True)

    @endpoint
    def search(self, /, user_id: str, query: str, **options: Any) -> Call[Found]:
        """The relevant memories and messages, best first."""
        body = self._fields(Search, user_id=user_id, query=query, **options)
        return Call("POST", "/search", Found, body=body, read_only=True)

    @endpoint
    def context(
        self, /, user_id: str, query: str | None = None, *, fail_open: bool = False, **options: Any
    ) -> Call[Context]:
        """A block for the prompt. With `fail_open`, an outage or two seconds of silence gives an empty one."""
        body = self._fields(ContextRequest, user_id=user_id, query=query, **options)
        call = Call("POST", "/context", Context, body=body, read_only=True)
        if fail_open:
            call.timeout = FAIL_OPEN_TIMEOUT
            call.fallback = Context(text="", stable="", dynamic="", memory_ids=[], warnings=[UNAVAILABLE])
        return call

    @listing
    def memories(self, /, user_id: str, **options: Any) -> Call[Page[Memory]]:
        return Call("GET", "/memories", Page[Memory], self._fields(MemoryList, user_id=user_id, **options))

    @endpoint
    def get(self, /, memory_id: str, **asker: Any) -> Call[Memory]:
        return Call("GET", f"/memories/{segment(memory_id)}", Memory, self._fields(Asker, **asker))

    @endpoint
    def history(self, /, memory_id: str, **asker: Any) -> Call[History]:
        return Call("GET", f"/memories/{segment(memory_id)}/history", History, self._fields(Asker, **asker))

    @endpoint
    def update(self, /, memory_id: str, **changes: Any) -> Call[Memory]:
        """Change the fields given. `agent_id`, `run_id` and `all_scopes` say who is asking."""
        asker = self._fields(Asker, **{name: changes.pop(name) for name in Asker.model_fields if name in changes})
        return Call("PUT", f"/memories/{segment(memory_id)}", Memory, asker, self._fields(MemoryEdit, **changes))

    @endpoint
    def boost(self, /, memory_id: str, **asker: Any) -> Call[Memory]:
        return Call("POST", f"/memories/{segment(memory_id)}/boost", Memory, self._fields(Asker, **asker))

    @endpoint
    def settle(self, /, memory_id: str, **options: Any) -> Call[Settled]:
        """Keep this side of a conflict, and archive the others."""
        return Call("POST", f"/memories/{segment(memory_id)}/settle", Settled, body=self._fields(Settle, **options))

    @endpoint
    def delete(self, /, memory_id: str, **asker: Any) -> Call[None]:
        """Erase a memory, and its words in the stored messages."""
        return Call("DELETE", f"/memories/{segment(memory_id)}", NoneType, self._fields(Asker, **asker))

    @endpoint
    def labels(self, /, user_id: str, **options: Any) -> Call[Labels]:
        """The tags, projects and keys of a user's memories."""
        return Call("GET", "/labels", Labels, self._fields(LabelsRequest, user_id=user_id, **options))

    @listing
    def changes(self, /, user_id: str, **options: Any) -> Call[Page[Change]]:
        return Call("GET", "/changes", Page[Change], self._fields(UserList, user_id=user_id, **options))

    @listing
    def messages(self, /, user_id: str | None = None, **options: Any) -> Call[Page[Message]]:
        """With `status="failed"` and no user, every user's."""
        return Call("GET", "/messages", Page[Message], self._fields(MessageList, user_id=user_id, **options))

    @endpoint
    def get_message(self, /, user_id: str, conversation_id: str, message_id: str, **asker: Any) -> Call[Message]:
        ref = self._fields(MessageRef, user_id=user_id, conversation_id=conversation_id, **asker)
        return Call("GET", f"/messages/{segment(message_id)}", Message, ref)

    @endpoint
    def explain_message(self, /, user_id: str, conversation_id: str, message_id: str, **asker: Any) -> Call[Extracted]:
        """Why each of its sentences is kept or dropped."""
        ref = {"user_id": user_id, "conversation_id": conversation_id, "message_id": message_id}
        body = self._fields(ExplainMessage, **ref, **asker)
        return Call("POST", "/messages/explain", Extracted, body=body, read_only=True)

    @endpoint
    def update_message(
        self, /, user_id: str, conversation_id: str, message_id: str, content: str, **asker: Any
    ) -> Call[Message]:
        ref = self._fields(MessageRef, user_id=user_id, conversation_id=conversation_id, **asker)
        return Call("PUT", f"/messages/{segment(message_id)}", Message, ref, self._fields(MessageEdit, content=content))

    @endpoint
    def delete_message(self, /, user_id: str, conversation_id: str, message_id: str, **asker: Any) -> Call[None]:
        ref = self._fields(MessageRef, user_id=user_id, conversation_id=conversation_id, **asker)
        return Call("DELETE", f"/messages/{segment(message_id)}", NoneType, ref)

    @endpoint
    def retry_failed(self, /, user_id: str | None = None, **options: Any) -> Call[Retried]:
        return Call("POST", "/messages/retry", Retried, body=self._fields(Retry, user_id=user_id, **options))

    @listing
    def conversations(self, /, user_id: str, **options: Any) -> Call[Page[Conversation]]:
        return Call("GET", "/conversations", Page[Conversation], self._fields(UserList, user_id=user_id, **options))

    @endpoint
    def delete_conversation(self, /, user_id: str, conversation_id: str, **asker: Any) -> Call[Erased]:
        query = self._fields(UserRequest, user_id=user_id, **asker)
        return Call("DELETE", f"/conversations/{segment(conversation_id)}", Erased, query, timeout=PATIENT)

    @endpoint
    def tuning(self, agent_id: str) -> Call[Tuning]:
        """An agent's search defaults."""
        return Call("GET", f"/agents/{segment(agent_id)}/tune", Tuning)

    @endpoint
    def tune(self, /, agent_id: str, **defaults: Any) -> Call[Tuning]:
        return Call("PATCH", f"/agents/{segment(agent_id)}/tune", Tuning, body=self._fields(Tuning, **defaults))
