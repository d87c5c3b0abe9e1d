"""Plain messages and `/messages` bodies. What has no id gets one from its content, so a second run repeats it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from scrubjay.importers.items import Record, Skip, Turn, digest, inherit_times, read_role, read_time, respelt
from scrubjay.schemas.common import MAX_MESSAGES
from scrubjay.schemas.memories import Write
from scrubjay.schemas.messages import NewMessage, text_of

SYNONYMS = {
    "role": ("sender", "type"),
    "content": ("text", "message"),
    "timestamp": ("created_at", "create_time", "time", "date"),
    "conversation_id": ("session_id", "thread_id"),
}
REQUEST_FIELDS = (*Write.model_fields, "extract")


def fields(record: dict[str, Any]) -> dict[str, Any]:
    """Under the API's names, without the empty ones."""
    given = {name: value for name, value in respelt(record).items() if value not in (None, "")}
    for name, synonyms in SYNONYMS.items():
        for synonym in synonyms:
            if synonym in given:
                given.setdefault(name, given[synonym])
    return given


class MessageReader:
    def __init__(self, file_stem: str) -> None:
        self._undated = f"import-{file_stem}"
        self._loose: list[Turn] = []
        self._last_time: datetime | None = None
        self._seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._openings: defaultdict[str, list[str]] = defaultdict(list)

    def body(self, record: dict[str, Any], where: str) -> list[Turn | Skip]:
        body = fields(record)
        request = {name: body[name] for name in REQUEST_FIELDS if name in body}
        items = [_turn(Record(f"{where}, message {n}", m), request) for n, m in enumerate(body["messages"], 1)]
        turns = [item for item in items if isinstance(item, Turn)]
        inherit_times(turns, read_time(body.get("timestamp")))
        request.setdefault("conversation_id", f"import-{digest(*map(_saying, turns))}")
        # A log of requests repeats the whole transcript each time.
        opening = self._openings[conversation := _conversation(request)]
        if len(turns) > 1 and opening and [_words(turn) for turn in turns[: len(opening)]] == opening:
            self._seen[conversation].clear()
        return [self._named(item) if isinstance(item, Turn) else item for item in items]

    def message(self, record: dict[str, Any], where: str) -> Iterator[Turn | Skip]:
        """A turn without a time is held back until the file shows one."""
        given = fields(record)
        item = _turn(Record(where, record), {n: given[n] for n in REQUEST_FIELDS if n in given and n != "metadata"})
        if isinstance(item, Skip):
            yield item
            return
        self._loose.append(item)
        if item.message["timestamp"] or self._last_time or len(self._loose) == MAX_MESSAGES:
            yield from self.flush()

    def flush(self) -> Iterator[Turn]:
        turns, self._loose = self._loose, []
        inherit_times(turns, self._last_time)
        for turn in turns:
            when = self._last_time = turn.message["timestamp"]
            turn.request.setdefault("conversation_id", f"import-{when.date()}" if when else self._undated)
            yield self._named(turn)

    def _named(self, turn: Turn) -> Turn:
        conversation, words = _conversation(turn.request), _words(turn)
        seen = self._seen[conversation]
        opening = self._openings[conversation]
        if len(opening) < 2 and seen.total() == len(opening):
            opening.append(words)
        said = _saying(turn)
        seen[said] += 1
        turn.message.setdefault("id", f"{said}-{seen[said]}")
        return turn


def _turn(record: Record, request: dict[str, Any]) -> Turn | Skip:
    if not isinstance(record.value, dict):
        return Skip(record.where, "not a message")
    given = fields(record.value)
    role = read_role(given.get("role"), record.where)
    if isinstance(role, Skip):
        return role
    if {"content", *SYNONYMS["content"], "tool_calls"}.isdisjoint(respelt(record.value)):
        return Skip(record.where, "it has no `content`")
    try:
        content, timestamp = text_of(given.get("content")), read_time(given.get("timestamp"))
    except ValueError as error:
        return Skip(record.where, str(error))
    if not isinstance(content, str):
        return Skip(record.where, "`content` is neither text nor a list of parts")
    message = {name: given[name] for name in NewMessage.model_fields if name in given}
    return Turn(record.where, request, message | {"role": role, "content": content, "timestamp": timestamp})


def _conversation(request: dict[str, Any]) -> str:
    return digest(str(request.get("user_id")), str(request["conversation_id"]))


def _words(turn: Turn) -> str:
    return digest(turn.message["role"], turn.message.get("name"), turn.message["content"])


def _saying(turn: Turn) -> str:
    when = turn.message["timestamp"]
    return digest(_words(turn), when and when.timestamp())
