"""One user's records of format 1, as format 2.

Format 1 had no verdicts: an ending was a statement of the kind `ends` or `forgets`, and a superseded memory named only
its successor. A rewritten statement had a flag, and no time. A marker was known by its slot alone, and kept its
speaker. A receipt listed its messages by key. Most records are the same in both formats.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from msgspec.structs import replace

from scrubjay.english.actions import actions_in
from scrubjay_store.domain import records, verdicts
from scrubjay_store.domain.fold import fold
from scrubjay_store.domain.markers import claim_fingerprint, nameless
from scrubjay_store.domain.records import Memory, Message, Receipt, Record, Statement, Tombstone, Verdict
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.intake.receipts import runs_of

READ_BY_FORMAT_1 = 0
"""The version of whatever format 1 had read, so that it is all read again."""


class OldStatement(Statement, frozen=True, kw_only=True):
    kind: Literal["says", "ends", "forgets", "erased", "remark"] = "says"  # type: ignore[assignment]
    edited: bool = False


class OldReceipt(Receipt, frozen=True, kw_only=True):
    messages: tuple[tuple[str, str], ...] = ()
    """Each one's key and id."""


KINDS: dict[str, type[Record]] = records.KINDS | {"statement": OldStatement, "receipt": OldReceipt}

Places = Mapping[str, tuple[str, int]]
"""The conversation and number of each message or tombstone, by its key."""


def upgraded_receipt(old: OldReceipt, places: Places) -> Receipt:
    """The old digest is dropped. It covered the redacted text, which a retry may not give again."""
    found = [places[key] for key, _ in old.messages if key in places]
    return Receipt(
        key=old.key,
        digest="",
        conversation_id=old.conversation_id,
        conversation=found[0][0] if found else "",
        runs=runs_of(number for _, number in found),
    )


def reports_action(message: Message) -> bool:
    """Format 1 did not read the assistant's replies, so those with an action are still to be read."""
    return message.role == "assistant" and not message.unread and bool(actions_in(message.text))


def upgraded(space: Space, old: Iterable[Record]) -> Iterator[Record]:
    """For the records of an export, in any order."""
    statements: list[OldStatement] = []
    memories: list[Memory] = []
    receipts: list[OldReceipt] = []
    places = {}
    for record in old:
        if isinstance(record, Message | Tombstone):
            places[record.key] = record.conversation, record.number
        match record:
            case OldReceipt():
                receipts.append(record)
            case OldStatement():
                statements.append(record)
            case Memory():
                memories.append(record)
            case Message() if record.extracted or reports_action(record):
                yield replace(record, read_with=READ_BY_FORMAT_1)
            case _:
                yield record
    yield from (upgraded_receipt(receipt, places) for receipt in receipts)
    upgrade = Upgrade(space, statements, memories)
    yield from (record for statement in statements for record in upgrade.of_statement(statement))
    yield from map(upgrade.of_memory, memories)


class Upgrade:
    """Give it all of a user's statements and memories, and then ask for each one's new form."""

    def __init__(self, space: Space, statements: Iterable[OldStatement], memories: Iterable[Memory]) -> None:
        self._space = space
        self._edited_at = {
            source.statement: max(times)
            for memory in memories
            if (times := [edit.at for edit in memory.edits if "fact" in edit.changes])
            for source in memory.sources
        }
        statements = list(statements)
        said = [self._statement(old, named=True) for old in statements]
        periods = fold(said, [ending for old in statements for ending in self._endings(old)])
        self._ended_by = {s.key: verdicts.ending(p.ended_by) for p in periods if p.ended_by for s in p.statements}
        self._by_markers: dict[str, list[Verdict]] = {}
        for verdict in verdicts.lasting_endings(space, periods, [s for s in said if s.kind == "erased"]):
            self._by_markers.setdefault(verdict.statement, []).append(verdict)

    def of_statement(self, old: OldStatement) -> list[Record]:
        return [self._statement(old), *self._endings(old), *self._by_markers.get(old.key, ())]

    def of_memory(self, old: Memory) -> Memory:
        endings = (self._ended_by.get(source.statement) for source in old.sources)
        return replace(old, ended_by=next(filter(None, endings), None))

    def _statement(self, old: OldStatement, *, named: bool = False) -> Statement:
        new = Statement(**{name: getattr(old, name) for name in Statement.__struct_fields__})
        if old.kind in ("ends", "forgets"):
            return replace(new, kind="remark", slot="", value="", negated=False)
        if old.kind == "erased":
            origin = old.origin if named else nameless(old.origin)
            return replace(new, origin=origin, fingerprints=(claim_fingerprint(*old.claim),))
        return replace(new, edited_at=self._edited_at.get(old.key, old.received_at)) if old.edited else new

    def _endings(self, old: OldStatement) -> Iterator[Verdict]:
        if old.kind in ("ends", "forgets"):
            yield verdicts.verdict(self._space, old, "ends" if old.kind == "ends" else "forgets", old.claim)
