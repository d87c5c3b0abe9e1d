"""Plays scripts against a stack as a careful backend would: each call is repeated until it is answered."""

import itertools

import bson
import httpx
from pymongo import MongoClient

from tests.stacks import eventually

PATIENCE = 300
COMPARED = ("fact", "claim", "status", "standing", "tags", "importance_score", "valid_from", "valid_to", "sources")


class Player:
    def __init__(self, gateways, prefix):
        self._gateways = itertools.cycle(gateways)
        self._prefix = prefix
        self.repeats = 0

    def call(self, method, path, *, gone_is_fine=False, **request):
        failed = False

        def attempt():
            nonlocal failed
            try:
                reply = next(self._gateways).request(method, path, timeout=PATIENCE, **request)
            except httpx.TransportError:
                reply = None
            if reply is None or reply.status_code == 503:
                failed = True
                self.repeats += 1
                return None
            # An erasure whose answer was lost finds nothing to erase the second time.
            erased_before = gone_is_fine and failed and reply.status_code == 404
            assert reply.is_success or erased_before, f"{method} {path}: {reply.status_code} {reply.text}"
            return reply

        return eventually(attempt, PATIENCE)

    def play(self, script, steps):
        user = self._prefix + script.user
        for step in steps:
            where = {"user_id": user, "conversation_id": step.conversation}
            match step.action:
                case "say":
                    self.call("POST", "/messages", json=where | step.body)
                case "edit message":
                    self.call("PUT", f"/messages/{step.message}", params=where, json=step.body)
                case "pin memory":
                    self.call("PUT", self._memory(user, step.word), json={"importance_score": 0.42})
                case "erase memory":
                    self._erase(self._memory(user, step.word))
                case "erase message":
                    self._erase(f"/messages/{step.message}", **where)
                case "erase conversation":
                    self._erase(f"/conversations/{step.conversation}", user_id=user)
                case "erase user":
                    self._erase(f"/users/{user}")

    def settle(self):
        """Wait until no message is pending, and return how many are done and failed."""

        def counts():
            messages = self.call("GET", "/stats").json()["messages"]
            return None if messages["pending"] else messages

        return eventually(counts, PATIENCE)

    def outcome(self, script):
        """A user's messages and memories, without the ids and clock times that differ from run to run."""
        user = self._prefix + script.user
        messages = {item["id"]: (item["status"], item["content"]) for item in self._list("/messages", user_id=user)}
        memories = self._list("/memories", user_id=user, mode="history")
        return messages, sorted(repr([memory[name] for name in COMPARED]) for memory in memories)

    def _list(self, path, **params):
        page = self.call("GET", path, params=params | {"limit": 1000}).json()
        assert page["next_cursor"] is None
        return page["items"]

    def _erase(self, path, **params):
        self.call("DELETE", path, params=params, gone_is_fine=True)

    def _memory(self, user, word):
        def find():
            return [memory["id"] for memory in self._list("/memories", user_id=user) if word in memory["fact"]]

        [memory_id] = eventually(find, PATIENCE)
        return f"/memories/{memory_id}"


def stored_words(settings, words):
    """Which of `words` are anywhere in the database, in any collection, field or letter case."""
    with MongoClient(settings.mongo_url.get_secret_value()) as mongo:
        db = mongo[settings.namespace]
        everything = b"".join(bson.encode(row) for name in db.list_collection_names() for row in db[name].find())
    everything = everything.lower()
    return {word for word in words if word.lower().encode() in everything}


def verify(settings, scripts, player, reference):
    """Holds what `player` left behind to the scripts, and to what `reference` left."""
    player.settle()
    reference.settle()
    for script in scripts:
        messages, memories = player.outcome(script)
        assert messages.keys() == script.kept.keys(), f"{script.user}: {messages.keys() ^ script.kept.keys()}"
        assert all(status == "done" for status, _ in messages.values()), f"{script.user}: {messages}"
        assert all(word in "".join(memories) for word in script.words.values()), f"{script.user} lost a memory"
        expected_messages, expected_memories = reference.outcome(script)
        assert messages == expected_messages, f"{script.user}: {messages.items() ^ expected_messages.items()}"
        assert memories == expected_memories, f"{script.user}: {set(memories) ^ set(expected_memories)}"
    kept = {word for script in scripts for word in script.words.values()}
    erased = {word for script in scripts for word in script.erased}
    # The records of an erased user are unreachable at once, and deleted soon after.
    eventually(lambda: not stored_words(settings, erased), PATIENCE)
    assert stored_words(settings, kept) == kept
