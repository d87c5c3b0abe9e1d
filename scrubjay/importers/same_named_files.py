"""Keeps apart undated files that have the same name, such as `jan/chat.json` and `feb/chat.json`.

Their turns are known only by their words, so in one conversation the second file's "Yes" would pass for the first's.
What is stored decides, not the path: a file may be moved, or replaced by another.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from typing import Any

from scrubjay.client import Client, ScrubjayError
from scrubjay.importers.items import Item, Turn, digest

# A file that still has this share of a conversation's turns is the same file, with a few lines changed.
SAME_FILE = 0.9


class SameNamedFiles:
    def __init__(self, client: Client, read_again: Callable[[], Iterator[Item]]) -> None:
        self._client, self._read_again = client, read_again
        self._chosen: dict[str, str] = {}

    def conversation_of(self, turn: Turn) -> str:
        """The one that holds this file already, else the first free of `import-chat`, `import-chat-2` and so on."""
        asker = {name: turn.request.get(name) for name in ("user_id", "agent_id", "run_id")}
        name = turn.request["conversation_id"]
        if (key := digest(asker, name)) not in self._chosen:
            try:
                self._chosen[key] = self._choose(name, asker)
            except ScrubjayError as error:
                if error.status != 422:
                    raise
                return str(name)  # The turn itself will be refused, and reported with its line.
        return self._chosen[key]

    def _choose(self, name: str, asker: dict[str, Any]) -> str:
        taken = [
            found.id
            for found in self._client.conversations(**asker, limit=1_000)
            if name in (found.id, found.id.rpartition("-")[0])
        ]
        for conversation_id in taken:
            messages = self._client.messages(**asker, conversation_id=conversation_id, limit=1_000)
            stored = [message.id for message in messages]
            ids = self._ids[name]
            has_grown = len(set(stored).intersection(ids)) >= SAME_FILE * len(stored)
            if has_grown or stored[: len(ids)] == ids:
                return conversation_id
        names = (name if number == 1 else f"{name}-{number}" for number in count(1))
        return next(free for free in names if free not in taken)

    @cached_property
    def _ids(self) -> dict[str, list[str]]:
        """Of each file's undated turns."""
        ids = defaultdict(list)
        for item in self._read_again():
            if isinstance(item, Turn) and item.named_after_file:
                ids[item.request["conversation_id"]].append(str(item.message["id"]))
        return ids
