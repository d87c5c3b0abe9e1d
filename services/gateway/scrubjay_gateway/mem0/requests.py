"""What mem0's clients send. An option that would change what is stored or found, and is not here, is refused."""

import ast
import json
from contextlib import suppress
from typing import Annotated, Any

from pydantic import AliasChoices, Field, model_validator

from scrubjay.schemas.common import Fact, Id, Metadata, Name, PastTime, Request, Share, Tags, Text, Time
from scrubjay.schemas.messages import Turns
from scrubjay_gateway.mem0.filters import BadFilter, Filter, parse

MAX_BATCH = 1_000
# `source` names the program that calls, for mem0's statistics.
_WITHOUT_EFFECT = frozenset(
    {"version", "api_version", "async_mode", "enable_graph", "keyword_search", "latest_only", "source"}
    | {"org_id", "org_name", "project_id", "project_name"}
)


class Options(Request):
    output_format: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _skip_those_without_effect(cls, body: Any) -> Any:
        return {name: body[name] for name in body if name not in _WITHOUT_EFFECT} if isinstance(body, dict) else body


class Selection(Options):
    """Ids are taken both inside `filters` and beside it."""

    filters: Any = None
    user_id: Id | None = None
    agent_id: Id | None = None
    run_id: Id | None = None
    app_id: Id | None = None

    def conditions(self) -> list[Any]:
        ids = self.model_dump(include={"user_id", "agent_id", "run_id", "app_id"}, exclude_none=True)
        return [condition for condition in (self.filters, ids) if condition not in (None, {})]


class Add(Selection):
    messages: Turns
    infer: bool = True
    excludes: Annotated[str, Field(max_length=2_000)] | None = None
    metadata: Metadata = Field(default_factory=dict)
    timestamp: PastTime | None = None
    expiration_date: Time | None = None


class Reading(Selection):
    metadata: Metadata | None = None
    categories: Tags | None = None
    start_date: Name | None = None
    end_date: Name | None = None
    fields: Tags | None = None
    show_expired: bool = False

    def conditions(self) -> list[Any]:
        dates = {op: date for op, date in (("gte", self.start_date), ("lte", self.end_date)) if date}
        beside = {"metadata": self.metadata, "categories": self.categories, "created_at": dates}
        return [*super().conditions(), *({name: value} for name, value in beside.items() if value)]


class Query(Reading):
    query: Text
    top_k: int = Field(10, ge=1, le=100, validation_alias=AliasChoices("top_k", "limit"))
    threshold: Share | None = None
    rerank: bool = False
    reference_date: Time | None = None


class Update(Options):
    text: Fact | None = None
    metadata: Metadata | None = None
    expiration_date: Time | None = None


class BatchItem(Update):
    memory_id: Id


class Batch(Options):
    memories: Annotated[list[BatchItem], Field(max_length=MAX_BATCH)]


def filter_of(conditions: list[Any], bound_user_id: str | None) -> Filter:
    """With no id in the conditions, they are about the user whom the key is bound to."""
    chosen = parse({"AND": conditions}) if conditions else None
    if bound_user_id and not (chosen and any(name == "user_id" for name, _ in chosen.owners)):
        chosen = parse({"AND": [{"user_id": bound_user_id}, *conditions]})
    if not chosen or not chosen.owners:
        raise BadFilter("name a user_id, agent_id, run_id or app_id, in every branch of an OR")
    return chosen


def query_conditions(parameters: list[tuple[str, str]]) -> list[Any]:
    """Every query parameter is a condition. The Python client sends an object as its `repr`."""
    return [
        _object(value) if name == "filters" else {name: _object(value) if name == "metadata" else value}
        for name, value in parameters
        if name not in _WITHOUT_EFFECT and name != "output_format"
    ]


def _object(text: str) -> Any:
    for read in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return read(text)
    raise BadFilter("must be a JSON object")
