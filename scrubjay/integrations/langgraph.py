"""LangGraph's long-term store. Each item is a keyed fact of a user, so searches and the context block find it too."""

import asyncio
import json
import logging
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count, islice
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    ListNamespacesOp,
    MatchCondition,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    get_text_at_path,
    validate_op_namespace,
)

from scrubjay.client import Client, ScrubjayError
from scrubjay.schemas.common import MAX_FACT
from scrubjay.schemas.memories import Memory

Namespace = tuple[str, ...]

SOURCE = "langgraph"
SHARED_USER = "langgraph"
"""Holds the items whose namespaces are too short to name a user."""
PAGE = 100
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "$eq": operator.eq,
    "$ne": operator.ne,
    "$gt": operator.gt,
    "$gte": operator.ge,
    "$lt": operator.lt,
    "$lte": operator.le,
}
_log = logging.getLogger("scrubjay")


class ScrubjayStore(BaseStore):
    def __init__(self, *, user_at: int, client: Client | None = None) -> None:
        """`user_at` is the place of the user's id in your namespaces: 1 for `("memories", user_id)`."""
        if user_at < 0:
            raise ValueError("user_at counts from the start of a namespace, so it can't be negative")
        self._user_at, self._client = user_at, client or Client()

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return list(map(self._run, ops))

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, list(ops))

    def _run(self, op: Op) -> Result:
        validate_op_namespace(op)
        match op:
            case GetOp():
                return next(self._items(self._user(op.namespace), key=_name(op.namespace, op.key)), None)
            case SearchOp():
                return self._search(op)
            case ListNamespacesOp():
                return self._namespaces(op)
            case PutOp(value=None):
                self._delete(op)
            case PutOp():
                self._put(op)
        return None

    def _user(self, namespace: Namespace) -> str:
        return namespace[self._user_at] if len(namespace) > self._user_at else SHARED_USER

    def _users_under(self, prefix: Namespace) -> list[str]:
        if len(prefix) > self._user_at:
            return [self._user(prefix)]
        return [user.user_id for user in self._client.users()]

    def _put(self, op: PutOp) -> None:
        name, value = _name(op.namespace, op.key), json.loads(json.dumps(dict(op.value or {})))
        text = _text_of(value, op.index)
        metadata = {"value": value, "indexed": bool(text)}
        # With a conversation of its own, an item and all of its versions can be erased in one call.
        options: dict[str, Any] = {"key": name, "conversation_id": name, "source": SOURCE, "metadata": metadata}
        memory = self._client.remember(self._user(op.namespace), text or "A stored item", **options).memory
        if memory.metadata.get("value") != value:
            _log.warning("An item was stored with part of its value redacted or withheld.")

    def _delete(self, op: PutOp) -> None:
        with _unless_missing():
            self._client.delete_conversation(self._user(op.namespace), _name(op.namespace, op.key))

    def _items(self, user_id: str, key: str | None = None) -> Iterator[SearchItem]:
        """The last value that was put under each key, even if it has lapsed as a memory or chat has outdated it."""
        seen = set()
        for memory in self._client.memories(user_id, source=SOURCE, key=key, mode="history", limit=PAGE):
            was_replaced = memory.ended_by and memory.ended_by.by == "key"
            if memory.key not in seen and not was_replaced and (item := _item(memory)):
                seen.add(memory.key)
                yield item

    def _found(self, user_id: str, query: str) -> Iterator[SearchItem]:
        for page in count(1):
            options = {"source": SOURCE, "metadata": {"indexed": True}, "top_k": PAGE, "page": page}
            hits = self._client.search(user_id, query, **options).memories
            yield from filter(None, (_item(hit, hit.score) for hit in hits))
            if len(hits) < PAGE:
                return

    def _search(self, op: SearchOp) -> list[SearchItem]:
        def is_wanted(item: SearchItem) -> bool:
            within = item.namespace[: len(op.namespace_prefix)] == op.namespace_prefix
            return within and all(_passes(item.value.get(name), test) for name, test in (op.filter or {}).items())

        found: list[SearchItem] = []
        for user_id in self._users_under(op.namespace_prefix):
            items = self._found(user_id, op.query) if op.query else self._items(user_id)
            found += islice(filter(is_wanted, items), op.offset + op.limit)
        if op.query:
            found.sort(key=lambda item: -(item.score or 0))
        return found[op.offset : op.offset + op.limit]

    def _namespaces(self, op: ListNamespacesOp) -> list[Namespace]:
        conditions = op.match_conditions or ()
        prefix = next((each.path for each in conditions if each.match_type == "prefix"), ())
        users = self._users_under(() if self._user(prefix) == "*" else prefix)
        every = {item.namespace for user_id in users for item in self._items(user_id)}
        matching = {each[: op.max_depth] for each in every if all(_meets(each, one) for one in conditions)}
        return sorted(matching)[op.offset : op.offset + op.limit]


def _name(namespace: Namespace, key: str) -> str:
    """A label is never empty and has no dot, so this can be taken apart again."""
    return f"{'.'.join(namespace)}..{key}"


def _item(memory: Memory, score: float | None = None) -> SearchItem | None:
    namespace, found, key = (memory.key or "").partition("..")
    if not found or not isinstance(value := memory.metadata.get("value"), dict):
        return None
    return SearchItem(tuple(namespace.split(".")), key, value, memory.created_at, memory.updated_at, score)


def _text_of(value: dict[str, Any], index: list[str] | bool | None) -> str:
    """What searches match and the context block shows: a value's one text, or else its fields with their names."""
    if isinstance(index, list):
        texts = [text for path in index for text in get_text_at_path(value, path)]
    else:
        fields = [] if index is False else list(_leaves(value))
        is_one_text = len(fields) == 1 and isinstance(fields[0][1], str) and " " in fields[0][1]
        texts = [leaf if is_one_text else f"{name}: {leaf}" for name, leaf in fields]
    return "; ".join(texts).strip()[:MAX_FACT]


def _leaves(value: object, name: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for field, inner in value.items():
            yield from _leaves(inner, field)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, name)
    elif value not in (None, ""):
        yield name, value


def _passes(value: Any, test: object) -> bool:
    if not isinstance(test, Mapping):
        return bool(value == (list(test) if isinstance(test, tuple) else test))
    if not any(name.startswith("$") for name in test):
        return isinstance(value, dict) and all(_passes(value.get(name), inner) for name, inner in test.items())
    if unknown := test.keys() - _COMPARISONS.keys():
        raise ValueError(f"Unsupported operator: {unknown.pop()}")
    try:
        return all(_COMPARISONS[name](value, bound) for name, bound in test.items())
    except TypeError:  # The field is missing, or of another type.
        return False


def _meets(namespace: Namespace, condition: MatchCondition) -> bool:
    size = len(condition.path)
    labels = namespace[:size] if condition.match_type == "prefix" else namespace[len(namespace) - size :]
    return len(namespace) >= size and all(
        wanted in ("*", label) for wanted, label in zip(condition.path, labels, strict=True)
    )


@contextmanager
def _unless_missing() -> Iterator[None]:
    try:
        yield
    except ScrubjayError as error:
        if error.status != 404:
            raise
