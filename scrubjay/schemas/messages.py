"""Messages and conversations."""

from collections import Counter
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from scrubjay import schemas
from scrubjay.schemas.common import (
    MAX_MESSAGES,
    Asker,
    ChatRequest,
    Id,
    InProject,
    MessageStatus,
    Metadata,
    Name,
    Paging,
    PastTime,
    Reply,
    Request,
    Role,
    Scope,
    Text,
    UserRequest,
)
from scrubjay.schemas.memories import Result, Write
from scrubjay.schemas.shapes import as_object, opened, plain_name, read_turn, text_of, with_few_parts
from scrubjay.schemas.times import find_time

ROLES: dict[str, Role] = {"user": "user", "assistant": "assistant"}
MAX_WARNINGS = 10

Spoken = Annotated[Text, BeforeValidator(text_of, json_schema_input_type=Text | list[str | dict[str, Any]] | None)]
People = Annotated[list[Name], Field(max_length=256)]


class NewMessage(BaseModel):
    """A chat turn. The shapes of OpenAI, Anthropic, Gemini, LangChain and the Vercel AI SDK are read as well."""

    model_config = ConfigDict(use_attribute_docstrings=not schemas.lean, defer_build=schemas.lean)

    role: str
    """`user` or `assistant`. System, tool and reasoning items are skipped, and any other role is refused."""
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
    unused_time: SkipJsonSchema[Annotated[str, Field(max_length=256)] | None] = None
    """Why a field that looks like a time was not used. A field, so that it survives the client's validation."""

    @model_validator(mode="before")
    @classmethod
    def _from_any_shape(cls, item: Any) -> Any:
        """What is skipped needn't be valid: a tool's result may be of any shape and size."""
        if (written := as_object(item)) is None:
            return item
        turn = read_turn(fields := opened(written))
        if turn["role"] not in ROLES:
            return turn
        # SDKs write what is absent as null or "".
        given = {name: value for name in _DETAILS if (value := fields.get(plain_name(name))) not in (None, "")}
        if "timestamp" not in given:
            try:
                given |= {"timestamp": when} if (when := find_time(fields)) else {}
            except ValueError as error:
                given["unused_time"] = str(error)
        return given | turn


_DETAILS = NewMessage.model_fields.keys() - {"role", "content", "id"}
Turns = Annotated[list[NewMessage], Field(min_length=1, max_length=MAX_MESSAGES), BeforeValidator(with_few_parts)]


class NewMessages(Write):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"user_id": "ana", "messages": [{"role": "user", "content": "I moved to Riga."}], "wait": True}
            ]
        }
    )

    messages: Turns
    extract: bool = True
    """`false` stores and indexes the messages, and leaves extraction to `/train`."""
    imported: bool = False
    """Old chats: they take the bulk lane, and their commands are unverified."""
    wait: bool = False
    """Answer once the messages are searchable, or with 202 after 30 s."""

    def skipped(self) -> dict[str, int]:
        kinds = (turn.role for turn in self.messages if not turn.content.strip())
        return dict(Counter("no_text" if kind in ROLES else kind for kind in kinds))

    def warnings(self) -> list[str]:
        undated = ((number, turn) for number, turn in enumerate(self.messages) if not turn.timestamp)
        found = [f"messages.{n} is dated on arrival: {turn.unused_time}" for n, turn in undated if turn.unused_time]
        return found[:MAX_WARNINGS]


class Accepted(Reply):
    conversation_id: str
    message_ids: list[str]
    """One for each user or assistant turn with text, whether it is new or was sent before."""
    stored: int
    """How many of them are new."""
    skipped: dict[str, int] = Field(default_factory=dict)
    """How many items were not speech, by kind: `system`, `tool`, `reasoning` or `no_text`."""
    warnings: list[str] = Field(default_factory=list)
    """The first ten turns with a field that looks like a time and could not be used, and the first that is in a
    language which the server is not set to read."""
    withheld: dict[str, int] = Field(default_factory=dict)
    """How many sentences of the new turns were not stored, by reason: a category's name, `off_the_record`,
    `forget_all`, `erased` or `paused`."""
    requests: list[ChatRequest] = Field(default_factory=list)
    """What the user asked for in the new turns. All are honoured, but erasing for good is left to the application."""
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
    project: str | None


class Message(Said):
    source: str
    scope: Scope
    agent_id: str | None
    run_id: str | None
    metadata: dict[str, Any]
    verbatim: bool
    """It is a fact that was posted directly."""
    withheld: dict[str, int] = Field(default_factory=dict)
    """How many of its sentences were replaced by `[withheld]`, by reason."""
    status: MessageStatus
    error: str | None
    results: list[Result] | None = None
    """If a list is asked for them: what its last reading did, with each memory as it is now."""


class MessageRef(UserRequest):
    conversation_id: Id


class ExplainMessage(MessageRef):
    message_id: Id


class MessageList(Asker, InProject, Paging):
    user_id: Id | None = None
    """With `status=failed` it may be left out, for every user that the key reaches."""
    conversation_id: Id | None = None
    message_id: Id | None = None
    """Needs a `conversation_id`."""
    status: MessageStatus | None = None
    results: bool = False
    """Say what became of each message."""

    @model_validator(mode="after")
    def _names_enough(self) -> Self:
        if self.user_id is None and (self.status != "failed" or self.conversation_id or self.results):
            raise ValueError("give a user_id. Only `status=failed` lists across users")
        if self.message_id and not self.conversation_id:
            raise ValueError("a message_id needs its conversation_id")
        return self


class MessageEdit(Request):
    content: Spoken = Field(min_length=1)


class Retry(Asker):
    user_id: Id | None = None
    """By default, every user that the key may write to."""
    conversation_id: Id | None = None

    @model_validator(mode="after")
    def _names_enough(self) -> Self:
        if self.conversation_id and not self.user_id:
            raise ValueError("a conversation_id needs its user_id")
        return self


class Retried(Reply):
    retried: int


class Conversation(Reply):
    id: str
    source: str
    project: str | None
    """That of its first message."""
    messages: int
    first_at: datetime
    last_at: datetime


class SpeakerRef(Request):
    user_id: Id
    speaker: Name
    """The `name` of the messages, in any case."""


class Erased(Reply):
    messages: int
    memories: int
