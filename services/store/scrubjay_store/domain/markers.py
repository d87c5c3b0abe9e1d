"""What is left of an erased statement, and how its claim is known again."""

import re
from datetime import datetime

from msgspec.structs import replace

from scrubjay.candidates import ERASED
from scrubjay_store.domain.records import Origin, Statement
from scrubjay_store.domain.slots import unaddressed
from scrubjay_store.domain.space import ID_LENGTH, Space

_WORD = re.compile(r"\w+")


def claim_fingerprint(slot: str, value: str, negated: bool) -> str:
    return f"{slot[:ID_LENGTH]}{'-' if negated else '+'}{value}"


def fingerprints(space: Space, statement: Statement) -> set[str]:
    """Two statements that share one make the same claim. Those of the words hold whichever reader gave the slots."""
    found = set(statement.fingerprints)
    if (content := statement.content) is None:
        return found
    origin, claim = statement.origin, content.claim
    found.add(claim_fingerprint(*statement.claim))
    if statement.by_own_name:
        found.add(claim_fingerprint(unaddressed(space, content.slot, origin.project), *statement.claim[1:]))
    whose = origin.project, content.key, _words(origin.speaker or "")
    found.add(space.digest(*whose, _words(content.fact) or content.fact, content.event_date))
    if named := _words(claim.object):
        parts = _words(claim.subject), claim.predicate, named, claim.negated
        found.add(space.digest(*whose, *parts, content.event_date, content.lasts == "past"))
    return found


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def marker(space: Space, statement: Statement, erased_at: datetime) -> Statement:
    """It keeps its place in the slot's story, and no words or names."""
    return replace(
        statement,
        kind="erased",
        erased_at=erased_at,
        fingerprints=tuple(sorted(fingerprints(space, statement))),
        origin=nameless(statement.origin),
        content=None,
        embedding=None,
        counted_in=None,
    )


def nameless(origin: Origin) -> Origin:
    return replace(origin, speaker=origin.speaker and ERASED, recipients=(), participants=())
