"""Sends a file's items, in requests that are within the limits."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from scrubjay.client import Client, ScrubjayError, Unavailable
from scrubjay.importers import formats
from scrubjay.importers.files import own_header
from scrubjay.importers.formats import NO_HINTS, OnProgress
from scrubjay.importers.items import Fact, Hints, Item, Skip, Turn, Unreadable, digest
from scrubjay.importers.members import as_utf8
from scrubjay.importers.same_named_files import SameNamedFiles
from scrubjay.schemas.common import MAX_BODY_BYTES, MAX_MESSAGES

T = TypeVar("T")
REFUSALS_OF_CONTENT = (409, 413, 422)
# Each fact is a request that waits for the workers, which take those that arrive together as one batch.
FACTS_AT_ONCE = 16


@dataclass
class Report:
    users: set[str] = field(default_factory=set)
    messages: int = 0
    """Stored by this run."""
    known: int = 0
    """Messages that were there already."""
    withheld: int = 0
    """Sentences that a policy refused."""
    facts: int = 0
    """Stored by this run or an earlier one."""
    restored: dict[str, int] = field(default_factory=dict)
    """The counts of one of Scrubjay's own exports."""
    skipped: list[Skip] = field(default_factory=list)


def import_file(
    client: Client,
    path: Path,
    user_id: str | None = None,
    on_progress: OnProgress = lambda done, total: None,
    *,
    project: str | None = None,
    hints: Hints = NO_HINTS,
) -> Report:
    """`user_id` is whose the file becomes. Without it, the file must name its users.

    `project` is for the records that name none.
    """
    if header := own_header(path):
        if header.get("kind") == "backup":
            raise Unreadable(f"{path.name} is a backup, which `scrubjay restore` reads")
        if project is not None:
            raise Unreadable(f"{path.name} is an export, whose records keep their projects. Leave --project out.")
        return _import_export(client, path, user_id or header.get("user_id"))
    loader = _Loader(client, path.name, partial(formats.read, path, hints=hints), user_id, project)
    for item in formats.read(path, on_progress, hints):
        if isinstance(item, Skip):
            loader.report.skipped.append(item)
        else:
            loader.take(item)
    loader.flush()
    return loader.report


def _import_export(client: Client, path: Path, user_id: str | None) -> Report:
    if user_id is None:
        raise Unreadable(f"{path.name} names no user: give one with --user")
    with path.open("rb") as file, as_utf8(file) as export:
        return Report({user_id}, restored=client.import_user(user_id, export).counts)


class _Loader:
    def __init__(
        self,
        client: Client,
        name: str,
        read_again: Callable[[], Iterator[Item]],
        user_id: str | None,
        project: str | None,
    ) -> None:
        self.report = Report()
        self._client, self._user_id, self._project = client, user_id, project
        self._name, self._read_again = name, read_again
        self._checked_owners = False
        self._same_named_files = SameNamedFiles(client, read_again)
        self._batches: dict[str, list[Turn]] = {}
        self._batch_at: dict[tuple[str, object], str] = {}
        self._facts: list[Fact] = []
        self._count = self._bytes = 0

    def take(self, item: Turn | Fact) -> None:
        if (owner := self._owner(item)) is None:
            self.report.skipped.append(Skip(item.where, "it names no user: give one with --user"))
            return
        item.request = item.request | {"user_id": owner, "imported": True}
        if self._project is not None and item.request.get("project") is None:
            item.request["project"] = self._project
        if isinstance(item, Fact):
            self._facts.append(item)
            if len(self._facts) == FACTS_AT_ONCE or item.request["timestamp"] is None:
                self.flush()
            return
        if item.named_after_file:
            item.request["conversation_id"] = self._same_named_files.conversation_of(item)
        key, size = digest(item.request), len(json.dumps(item.message, default=str))
        # A user's turns with the same time, or none, are ordered by arrival, which must then follow the file.
        moment = str(owner), item.message["timestamp"]
        overtaking = self._batch_at.get(moment, key) != key
        if overtaking or self._count == MAX_MESSAGES or self._bytes + size > MAX_BODY_BYTES // 2:
            self.flush()
        self._batches.setdefault(key, []).append(item)
        self._batch_at[moment] = key
        self._count += 1
        self._bytes += size

    def flush(self) -> None:
        for turns in self._batches.values():
            self._add(turns)
        with ThreadPoolExecutor(FACTS_AT_ONCE) as threads:
            errors = list(threads.map(self._remember, self._facts))
        for fact, error in zip(self._facts, errors, strict=True):
            if error:
                self._refused(fact, error)
            else:
                self.report.users.add(str(fact.request["user_id"]))
                self.report.facts += 1
        self._batches, self._batch_at, self._facts, self._count, self._bytes = {}, {}, [], 0, 0

    def _owner(self, item: Turn | Fact) -> object:
        named = item.request.get("user_id")
        if self._user_id is None:
            return named
        if named is not None and not self._checked_owners:
            self._checked_owners = True
            owners = (other.request.get("user_id") for other in self._read_again() if not isinstance(other, Skip))
            if any(owner is not None and str(owner) != str(named) for owner in owners):
                raise Unreadable(f"{self._name} holds several users, whom --user would mix. Leave it out.")
        return self._user_id

    def _add(self, turns: list[Turn]) -> None:
        """A refused request is halved until the message at fault is alone."""
        messages = [turn.message for turn in turns]
        try:
            accepted = _patiently(partial(self._client.add, messages=messages, **turns[0].request))
        except ScrubjayError as error:
            if len(turns) == 1 or error.status not in REFUSALS_OF_CONTENT:
                self._refused(turns[0], error)
            else:
                self._add(turns[: len(turns) // 2])
                self._add(turns[len(turns) // 2 :])
            return
        self.report.users.add(str(turns[0].request["user_id"]))
        self.report.messages += accepted.stored
        if "paused" in accepted.withheld:
            self.report.skipped += [Skip(turn.where, "the policy is `paused`, so nothing is stored") for turn in turns]
        else:
            self.report.known += len(turns) - accepted.stored
            self.report.withheld += sum(accepted.withheld.values())

    def _remember(self, fact: Fact) -> ScrubjayError | None:
        key = digest(*(str(fact.request[name]) for name in ("user_id", "agent_id", "run_id", "fact", "timestamp")))
        if project := fact.request.get("project"):
            key = digest(key, project)
        try:
            _patiently(partial(self._client.remember, idempotency_key=key, **fact.request))
        except ScrubjayError as error:
            return error
        return None

    def _refused(self, item: Turn | Fact, error: ScrubjayError) -> None:
        if error.status not in REFUSALS_OF_CONTENT:
            raise error
        imported_before = isinstance(item, Fact) and error.status == 409  # It was erased or changed since.
        self.report.skipped.append(Skip(item.where, error.detail.replace("messages.0.", ""), not imported_before))


def _patiently(send: Callable[[], T]) -> T:
    """A large import fills the bulk lane, and then goes at the workers' pace."""
    while True:
        try:
            return send()
        except Unavailable as error:
            if error.status != 429:
                raise
            time.sleep(error.retry_after or 1)
