"""Keeps what a policy refuses from being read out of stored messages, by `/train`, a new reader or a language model.

It also catches a fact that says more than its sentence did: "Yes, since May" may give "I have asthma".
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import msgspec

from scrubjay.bus.payloads import Item
from scrubjay.candidates import Candidate
from scrubjay_store.adapters.mongo import policies, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.policy import INSTRUCTIONS, Policy
from scrubjay_store.domain.records import Message, Statement, overlap
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.withholding import is_instruction
from scrubjay_store.writing.policy.classifier import Classifier

Work = list[tuple[Message, Item]]


@dataclass
class ReadingFilter:
    db: Database
    classifier: Classifier

    async def refused(self, space: Space, candidates: Sequence[Candidate]) -> set[Candidate]:
        return await self._refused(await policies.in_force(self.db, space), candidates)

    async def sift(self, space: Space, work: Work) -> Work:
        """What an earlier reading stored stays until a caller erases it."""
        policy = await policies.in_force(self.db, space)
        # A posted fact was checked whole, before it was stored.
        chat = [item.extraction for message, item in work if item.extraction and not message.origin.verbatim]
        if not (refused := await self._refused(policy, [one for found in chat for one in found.candidates])):
            return work
        again = where.said_in(message.key for message, _ in work if message.task != "redo")
        stored = await self.db.find(Statement, space, again, without=["embedding"])
        return [(message, _without(refused, message, item, stored)) for message, item in work]

    async def _refused(self, policy: Policy, candidates: Sequence[Candidate]) -> set[Candidate]:
        if not policy.never_store:
            return set()
        touched = await self.classifier.touched((candidate.fact for candidate in candidates), policy.never_store)
        no_instructions = policy.refuses(INSTRUCTIONS)
        return {one for one in candidates if touched[one.fact] or (no_instructions and is_instruction(one.tags))}


def _without(refused: set[Candidate], message: Message, item: Item, stored: Iterable[Statement]) -> Item:
    if item.extraction is None or message.origin.verbatim:
        return item
    spans = [statement.span for statement in stored if statement.message == message.key and statement.content]
    kept = (c for c in item.extraction.candidates if c not in refused or any(overlap(c.span, s) for s in spans))
    return msgspec.structs.replace(item, extraction=replace(item.extraction, candidates=tuple(kept)))
