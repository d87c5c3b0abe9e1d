"""Plain messages and `/messages` bodies. What has no id gets one from its content, so a second run repeats it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from scrubjay.importers.items import NOT_SPEECH, Record, Skip, Turn, digest, inherit_times, respelt
from scrubjay.schemas.common import MAX_MESSAGES
from scrubjay.schemas.memories import Write
from scrubjay.schemas.messages import ROLES
from scrubjay.schemas.shapes import is_one_exchange, opened, read_turn
from scrubjay.schemas.times import find_time

SYNONYMS = {"conversation_id": ("session_id", "thread_id"), "messages": ("contents",)}
DETAILS = ("name", "recipients", "participants", "intent", "metadata")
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
        self._named_after_file = f"import-{file_stem}"
        self._loose: list[Turn] = []
        self._last_time: datetime | None = None
        self._seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._openings: defaultdict[str, list[str]] = defaultdict(list)
        self._sends_exchanges: set[str] = set()

    def body(self, record: dict[str, Any], where: str) -> list[Turn | Skip]:
        body = fields(record)
        request = {name: body[name] for name in REQUEST_FIELDS if name in body}
        items = [_turn(Record(f"{where}, message {n}", m), request) for n, m in enumerate(body["messages"], 1)]
        turns = [item for item in items if isinstance(item, Turn)]
        inherit_times(turns, _time_of_body(record, turns))
        request.setdefault("conversation_id", f"import-{digest(*map(_saying, turns))}")
        # A log of requests repeats the whole transcript each time.
        opening = self._openings[conversation := _conversation(request)]
        opens_alike = len(turns) > 1 and [_words(turn) for turn in turns[: len(opening)]] == opening
        # In a log of exchanges, one that equals the first was said again.
        is_exchange = conversation in self._sends_exchanges and is_one_exchange(turn.message["role"] for turn in turns)
        if opening and opens_alike and not is_exchange:
            self._seen[conversation].clear()
            self._sends_exchanges.discard(conversation)
        elif opening and turns:
            self._sends_exchanges.add(conversation)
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
            turn.named_after_file = not when and "conversation_id" not in turn.request
            turn.request.setdefault("conversation_id", f"import-{when.date()}" if when else self._named_after_file)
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
    given = opened(record.value)
    try:
        message = read_turn(given)
        if message["role"] not in ROLES:
            return Skip(record.where, NOT_SPEECH, fault=False)
        message["timestamp"] = find_time(given)
    except ValueError as error:
        return Skip(record.where, str(error))
    details = {name: given[name] for name in DETAILS if given.get(name) not in (None, "")}
    return Turn(record.where, request, details | message)


def _time_of_body(body: dict[str, Any], turns: list[Turn]) -> datetime | None:
    """It matters only if the first turn has no time of its own."""
    return find_time(opened(body)) if turns and not turns[0].message["timestamp"] else None


def _conversation(request: dict[str, Any]) -> str:
    return digest(str(request.get("user_id")), str(request["conversation_id"]))


def _words(turn: Turn) -> str:
    return digest(turn.message["role"], turn.message.get("name"), turn.message["content"])


def _saying(turn: Turn) -> str:
    when = turn.message["timestamp"]
    return digest(_words(turn), when and when.timestamp())
