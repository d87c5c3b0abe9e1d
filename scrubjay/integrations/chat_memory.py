"""The two steps that every framework's agent takes: recall before the model is called, and store after the run."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypedDict, Unpack

from scrubjay.client import Client
from scrubjay.client.turns import plain_turn
from scrubjay.schemas.common import MAX_MESSAGES, MAX_TEXT
from scrubjay.schemas.messages import ROLES
from scrubjay.schemas.recall import MAX_IN_PROMPT, Context
from scrubjay.schemas.shapes import as_object, opened, read_turn


class Options(TypedDict, total=False):
    client: Client
    """By default, one that connects as `Client()` does."""
    project: str
    max_tokens: int
    also: Sequence[str]
    fail_open: bool
    """By default a run goes on without memory during an outage."""


def speech_in(items: Iterable[object]) -> Iterator[dict[str, Any]]:
    """SDKs keep adding kinds of items, and one that is unknown must not fail a run."""
    for item in filter(None, map(as_object, map(plain_turn, items))):
        try:
            turn = read_turn(opened(item))
        except ValueError:
            continue
        if turn["role"] in ROLES and turn["content"].strip():
            yield {"role": turn["role"], "content": turn["content"][:MAX_TEXT]}


class ChatMemory:
    """It calls the blocking client in a thread, since an async one would be tied to one event loop."""

    def __init__(self, source: str, **options: Unpack[Options]) -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"Unknown options: {', '.join(sorted(unknown))}")
        self._source = source
        self._client = options.get("client") or Client()
        self._shared: dict[str, Any] = {"project": options.get("project"), "fail_open": options.get("fail_open", True)}
        self._reading: dict[str, Any] = {name: options.get(name) for name in ("max_tokens", "also") if name in options}

    async def recall(self, user_id: str, prompt: Sequence[object]) -> Context:
        """The block for the last thing that the user said in `prompt`."""
        turns = list(speech_in(prompt[-MAX_IN_PROMPT:]))
        query = next((turn["content"] for turn in reversed(turns) if turn["role"] == "user"), None)
        in_prompt = _within_a_request([turn["content"] for turn in turns])
        options = self._shared | self._reading
        return await asyncio.to_thread(self._client.context, user_id, query, in_prompt=in_prompt, **options)

    async def store(self, user_id: str, conversation_id: str | None, items: Iterable[object]) -> None:
        if turns := list(speech_in(items))[-MAX_MESSAGES:]:
            options: dict[str, Any] = self._shared | {"conversation_id": conversation_id, "source": self._source}
            await asyncio.to_thread(self._client.add, user_id, turns, **options)


def _within_a_request(texts: list[str]) -> list[str]:
    """Pasted documents could add up to more than a request may hold."""
    return [text for text in texts if len(text) <= MAX_TEXT // 20]
