"""Messages and conversations."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from scrubjay import schemas
from scrubjay.schemas.common import (
    MAX_MESSAGES,
    Id,
    MessageStatus,
    Metadata,
    Name,
    PastTime,
    Reply,
    Request,
    Role,
    Scope,
    Text,
    UserList,
    UserRequest,
)
from scrubjay.schemas.memories import Result, Write

ROLES: dict[str, Role] = {"user": "user", "human": "user", "assistant": "assistant", "ai": "assistant"}
MAX_PARTS = 1_000
TEXT_PARTS = ("text", "input_text", "output_text")


def text_of(content: object) -> object:
    """Only top-level text is somebody speaking: tool results, thinking, documents and images are dropped."""
    if not isinstance(content, list):
        return "" if content is None else content
    if len(content) > MAX_PARTS or not all(isinstance(part, str | dict) for part in content):
        raise ValueError(f"must have at most {MAX_PARTS:,} parts, each a string or an object")
    parts = [{"type": "text", "text": part} if isinstance(part, str) else part for part in content]
    texts = [part.get("text") or "" for part in parts if part.get("type", "text") in TEXT_PARTS]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("a text part's `text` must be a string")
    return "\n".join(filter(None, texts))


Spoken = Annotated[Text, BeforeValidator(text_of, json_schema_input_type=Text | list[str | dict[str, Any]] | None)]
People = Annotated[list[Name], Field(max_length=256)]


class NewMessage(BaseModel):
    """A chat turn as OpenAI or Anthropic shape it. Other fields, and other roles' items, are ignored."""

    model_config = ConfigDict(use_attribute_docstrings=not schemas.lean, defer_build=schemas.lean)

    role: str
    content: Spoken = ""
    id: Id | None = None
    timestamp: PastTime | None = None
    name: Name | None = None
    """The speaker, whom "I" means."""
    recipients: People = Field(default_factory=list)
    participants: People = Field(default_factory=list)
    intent: Name | None = None
    """`command` makes it a command."""
    metadata: Metadata | None = None

    @model_validator(mode="before")
    @classmethod
    def _only_turns(cls, item: Any) -> Any:
        """What is ignored needn't be valid: a tool's result may be of any shape and size."""
        if not isinstance(item, dict) or not isinstance(role := item.get("role", item.get("type")), str):
            return item
        if role.lower() not in ROLES:
            return {"role": role}
        # SDKs write what is absent as null or "".
        given = {name: item[name] for name in cls.model_fields if item.get(name) not in (None, "")}
        return given | {"role": ROLES[role.lower()]}


class NewMessages(Write):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"user_id": "ana", "messages": [{"role": "user", "content": "I moved to Riga."}], "wait": True}
            ]
        }
    )

    messages: list[NewMessage] = Field(min_length=1, max_length=MAX_MESSAGES)
    extract: bool = True
    """`false` stores and indexes the messages, and leaves extraction to `/train`."""
    imported: bool = False
    """Old chats: they take the bulk lane, and their commands are unverified."""
    wait: bool = False
    """Answer once the messages are searchable, or with 202 after 30 s."""


class Accepted(Reply):
    conversation_id: str
    message_ids: list[str]
    """One for each user or assistant turn with text, whether it is new or was sent before."""
    stored: int
    """How many of them are new."""
    results: list[Result] | None = None
    """With `wait`, what became of each candidate."""


class Said(Reply):
    id: str
    user_id: str
    conversation_id: str
    role: Role
    name: str | None
    content: str
    timestamp: datetime


class Message(Said):
    source: str
    scope: Scope
    agent_id: str | None
    run_id: str | None
    metadata: dict[str, Any]
    verbatim: bool
    """It is a fact that was posted directly."""
    status: MessageStatus
    error: str | None


class MessageRef(UserRequest):
    conversation_id: Id


class MessageList(UserList):
    conversation_id: Id | None = None
    status: MessageStatus | None = None


class MessageEdit(Request):
    content: Spoken = Field(min_length=1)


class Retry(UserRequest):
    conversation_id: Id | None = None


class Retried(Reply):
    retried: int


class Conversation(Reply):
    id: str
    source: str
    messages: int
    first_at: datetime
    last_at: datetime


class Erased(Reply):
    messages: int
    memories: int
