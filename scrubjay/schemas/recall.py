"""Search, the context block, and an agent's defaults for both."""

from typing import Literal, get_args

from pydantic import ConfigDict, Field

from scrubjay.schemas.common import Id, Reply, Request, Share, Text, Time, UserRequest
from scrubjay.schemas.memories import Filters, Memory
from scrubjay.schemas.messages import Said

SHORT_ID = 12
"""The end of a memory's id that tells it from its user's others."""
MAX_IN_PROMPT = 200
SEARCH_DEPTH = 1_000

Section = Literal["profile", "instructions", "todos", "actions", "memories", "messages"]


class Tuning(Request):
    """Search options that an agent may set once. `null` is the default."""

    top_k: int | None = Field(None, ge=1, le=100)
    """How many memories, and how many messages. 10 by default."""
    min_score: Share | None = None
    graph_expand: bool | None = None
    """Also find memories that the graph joins to the best matches."""
    graph_max_hops: int | None = Field(None, ge=0, le=3)


class RecallOptions(UserRequest, Filters, Tuning):
    also: list[Id] = Field(default_factory=list, max_length=16)
    """More `user_id`s to read, such as a team's."""
    exclude_conversation_id: Id | None = None
    """Leave out the conversation that the prompt holds already."""
    now: Time | None = None
    """What "last week" counts from."""
    rerank: bool = False
    explain: bool = False
    """Return each signal's share of the score."""


class Search(RecallOptions):
    model_config = ConfigDict(json_schema_extra={"examples": [{"user_id": "ana", "query": "where do I live"}]})

    query: Text
    page: int = Field(1, ge=1, le=SEARCH_DEPTH)
    """Each page has the next `top_k`, up to 1,000 in all. One with fewer is the last. Only the first is reranked."""


class MemoryHit(Memory):
    score: float
    explain: dict[str, float] | None = None


class MessageHit(Said):
    score: float
    outdated: bool
    """A fact in it was superseded, archived or edited, or it asks to forget. A lapsed mood or plan doesn't count."""
    explain: dict[str, float] | None = None


class Found(Reply):
    memories: list[MemoryHit]
    messages: list[MessageHit]
    warnings: list[str] = Field(default_factory=list)
    """Says so when a model's endpoint was down and the search did without it."""


class ContextRequest(RecallOptions):
    model_config = ConfigDict(json_schema_extra={"examples": [{"user_id": "ana", "query": "plan my weekend"}]})

    query: Text | None = None
    max_tokens: int = Field(800, ge=1, le=100_000)
    """The block never has more, as OpenAI's o200k counts them."""
    ids: bool | Literal["short"] = False
    """Show each memory's id beside it, or with `short` its last 12 characters."""
    sections: list[Section] | dict[Section, Share | None] | None = None
    """Which to include, or for each the share of `max_tokens` that it may take. All by default."""
    in_prompt: list[Text] = Field(default_factory=list, max_length=MAX_IN_PROMPT)
    """The texts of messages that the prompt holds already. They leave their room in the block to others."""

    @property
    def shares(self) -> dict[Section, float | None]:
        if isinstance(self.sections, dict):
            return self.sections
        return dict.fromkeys(get_args(Section) if self.sections is None else self.sections)


class Context(Reply):
    text: str
    """`stable`, then `dynamic`."""
    stable: str
    """The profile and standing commands. It seldom changes, so prompt caches hit."""
    dynamic: str
    """Open to-dos, and what bears on the query. Without a query, the project's memories, or the latest."""
    tokens: int = 0
    """Of `text`, as o200k counts them."""
    memory_ids: list[str]
    warnings: list[str] = Field(default_factory=list)
