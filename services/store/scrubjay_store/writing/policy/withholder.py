"""Takes out of new turns what a policy or the user's own request refuses, before anything is written."""

import asyncio
import dataclasses
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from msgspec.structs import replace

from scrubjay.faults import Invalid
from scrubjay.mem0_labels import is_endless
from scrubjay_store.adapters.mongo import policies
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.erased_words import sentences_of
from scrubjay_store.domain.policy import EVERYONE, INSTRUCTIONS, IS_PAUSED, Category, Discretion, Policy
from scrubjay_store.domain.records import IDLE, Conversation, Given, Message
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.withholding import OFF_THE_RECORD, PAUSED, Marking, Seals, is_instruction, withheld_metadata
from scrubjay_store.judging.asking import Ask
from scrubjay_store.writing.erasure.user_echoes import UserEchoes
from scrubjay_store.writing.policy.classifier import Classified, Classifier
from scrubjay_store.writing.policy.off_the_record import RequestFollower
from scrubjay_store.writing.policy.requests import Request, RequestReader, Requests

_ABOUT_ITS_OWN_WORDS = ("words", "fact", "previous", "previous_or_next", "next", "onward", "chat")


@dataclass(frozen=True)
class Withholding:
    """Makes a `Withholder` for each write."""

    db: Database
    classifier: Classifier
    seal_key: bytes

    def under(self, space: Space, policy: Policy) -> "Withholder":
        return Withholder(space, policy, Classified(self.classifier), self.seal_key)

    async def of_each(self, of_one_tenant: Sequence[Space]) -> list["Withholder"]:
        return list(map(self.under, of_one_tenant, await policies.in_force_for_each(self.db, of_one_tenant)))

    async def of(self, space: Space) -> "Withholder":
        return self.under(space, await policies.in_force(self.db, space))


@dataclass
class Withholder:
    """Its methods raise `Unclassified`, so call them through `classified.through`."""

    space: Space
    policy: Policy
    classified: Classified
    seal_key: bytes

    def also_refusing(self, categories: Sequence[str]) -> Self:
        """For one call."""
        return dataclasses.replace(self, policy=self.policy | Policy(never_store=tuple(map(Category, categories))))

    async def turns(
        self, db: Database, conversation: Conversation, messages: list[Message], *, is_agents_key: bool
    ) -> tuple[Conversation, list[Message]]:
        if conversation.verbatim:
            await self._refuse_if_off_record(db, conversation)
            return conversation, [await self.posted(message) for message in messages]
        state = conversation.discretion
        if state.off_record and is_endless(conversation.id) and messages[0].said_at > conversation.last_at + IDLE:
            state = replace(state, off_record=())
        requests = await RequestReader(db, self.space, self.classified).read(conversation, messages)
        erased = await UserEchoes(self.space, self.seal_key).among(db, messages)
        if self.policy or requests.by_message or state != Discretion() or erased.reasons:
            follower = RequestFollower(self.space, requests, state, is_agents_key)
            state, messages = await asyncio.to_thread(self._withheld, follower, messages, erased)
        return replace(conversation, discretion=state), messages

    async def edit(self, db: Database, conversation: Conversation, message: Message) -> tuple[Discretion, Message]:
        """`message` has its new text. An edit can withhold its own words, and asks for nothing else."""
        if self.policy.paused:
            raise Invalid(IS_PAUSED)
        if conversation.verbatim:
            return conversation.discretion, await self.posted(message)
        read = await RequestReader(db, self.space, self.classified).read(conversation, [message])
        own = [
            Request(Ask("words", request.ask.span))
            for request in read.by_message.get(message.key, ())
            if request.ask.kind in _ABOUT_ITS_OWN_WORDS
        ]
        before = conversation.discretion
        # What was off the record stays so, in whatever words.
        once = (EVERYONE,) if (was_off := OFF_THE_RECORD in message.withheld and not own) else ()
        state = replace(before, off_record_once=once, reply=OFF_THE_RECORD if was_off else None)
        follower = RequestFollower(self.space, Requests({message.key: own}, set()), state, is_agents_key=False)
        after, [edited] = await asyncio.to_thread(self._withheld, follower, [replace(message, withheld={})])
        return replace(before, seals=after.seals), edited

    async def posted(self, message: Message) -> Message:
        given = message.given or Given()
        self._refuse_fact(message.text, tags=given.tags or (), key=[given.key or ""])
        return replace(message, metadata=self._metadata(message.metadata))

    async def memory_edit(self, changes: dict[str, Any]) -> dict[str, Any]:
        self._refuse_fact(changes.get("fact"), tags=changes.get("tags", ()), key=[changes.get("key") or ""])
        return changes | {"metadata": self._metadata(changes["metadata"])} if "metadata" in changes else changes

    async def refuse_label(self, field: str, label: str) -> None:
        self._refuse_fact(None, **{field: [label]})

    def _refuse_fact(self, fact: str | None, **labels: Sequence[str]) -> None:
        """A fact is taken as written or not at all."""
        if self.policy.paused and fact:
            raise Invalid(IS_PAUSED)
        in_prose, in_label = (self.classified.test(self.policy.never_store, strict=strict) for strict in (True, False))
        found = [("fact", in_prose(sentence)) for sentence in sentences_of(fact or "")]
        found += [(field, in_label(label.replace("_", " "))) for field, each in labels.items() for label in each]
        self.classified.confirm()
        if self.policy.refuses(INSTRUCTIONS) and is_instruction(labels.get("tags", ())):
            found.append(("tags", INSTRUCTIONS))
        for field, category in found:
            if category:
                raise Invalid(f"{field}: touches `{category}`, which the policy lists under `never_store`")

    def _metadata(self, metadata: dict[str, Any]) -> dict[str, Any]:
        if not self.policy.never_store:
            return metadata
        kept: dict[str, Any] = withheld_metadata(metadata, self.classified.test(self.policy.never_store))
        self.classified.confirm()
        return kept

    async def _refuse_if_off_record(self, db: Database, facts: Conversation) -> None:
        if self.space.has_gone_off_record and not facts.automatic:
            key = self.space.digest(facts.audience, False, facts.id)
            chat = (await db.get(Conversation, self.space, [key])).get(key)
            if chat and EVERYONE in chat.discretion.off_record:
                raise Invalid("conversation_id: the user asked for this conversation to be off the record")

    def _withheld(
        self, follower: RequestFollower, messages: list[Message], erased: Seals | None = None
    ) -> tuple[Discretion, list[Message]]:
        """`erased` are the words of a user of this id who was just erased."""
        reply = follower.state.reply
        for message in messages:
            follower.take(message)
        asked = (one for marking in follower.markings if marking.message.due for one in marking.message.due.never_store)
        policy = self.policy | Policy(never_store=tuple(asked))
        seals = Seals(self.seal_key, self.space.digest(messages[0].conversation), follower.state.seals)
        seals.add(dict.fromkeys(follower.erased_stems, OFF_THE_RECORD))
        for marking in follower.markings:
            if policy.paused:
                marking.reasons = {}
                marking.hide(PAUSED)
            elif marking.message.role == "user":
                self._hide_categories(marking, policy)
                seals.add(marking.hidden_stems())
                # The answer to a turn that is all about one category is about it too.
                reply = Counter(marking.reasons.values()).most_common(1)[0][0] if marking.is_whole else None
            else:
                if reply:
                    marking.hide(reply)
                self._hide_categories(marking, policy)
                marking.hide_where(seals.echoed_in)
                if erased:
                    marking.hide_where(erased.echoed_in)
        withheld = list(map(partial(self._applied, policy, seals), follower.markings))
        self.classified.confirm()
        return replace(follower.state, reply=follower.state.reply or reply, seals=seals.reasons), withheld

    def _hide_categories(self, marking: Marking, policy: Policy) -> None:
        if marking.message.intent == "command" and policy.refuses(INSTRUCTIONS):
            marking.hide(INSTRUCTIONS)
        if policy.never_store:
            marking.hide_where(self.classified.test(policy.never_store, strict=True))

    def _applied(self, policy: Policy, seals: Seals, marking: Marking) -> Message:
        message, touched = marking.applied(), self.classified.test(policy.never_store)
        if marking.is_whole and not any(map(policy.refuses, message.withheld)):
            return replace(message, metadata={}, intent=None)
        metadata = withheld_metadata(message.metadata, lambda text: touched(text) or seals.echoed_in(text))
        return replace(message, metadata=metadata)
