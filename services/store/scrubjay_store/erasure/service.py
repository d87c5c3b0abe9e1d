"""Erasing a memory, a message, a conversation or a user."""

from collections.abc import Iterable
from dataclasses import dataclass

from scrubjay.faults import NotFound
from scrubjay.schemas.common import Asker, UserRequest
from scrubjay.schemas.messages import Erased, MessageRef
from scrubjay_store import lookup
from scrubjay_store.access import Access
from scrubjay_store.change import Change, commit
from scrubjay_store.consolidation.ledger import Ledger
from scrubjay_store.consolidation.statements import marker
from scrubjay_store.database import Database, Session
from scrubjay_store.erasure import purge
from scrubjay_store.erasure.scrub import bury, scrub
from scrubjay_store.erasure.words import Wording
from scrubjay_store.intake.outbox import Outbox
from scrubjay_store.records import Memory, Message, Tombstone
from scrubjay_store.space import space_id


@dataclass
class Erasure:
    db: Database
    outbox: Outbox

    async def memory(self, access: Access, memory_id: str, asker: Asker) -> None:
        space = await lookup.space_holding(self.db, access, memory_id)
        access.to_write(space.user_id)

        async def decide(change: Change) -> list[Message]:
            memory = await lookup.memory(self.db, space, memory_id, access.viewer(asker))
            ledger = Ledger(change)
            await ledger.open([memory.slot])
            erased = ledger.behind(memory)
            for statement in erased:
                ledger.put(marker(statement, change.now))
            wordings = {Wording.of(s.content.fact, s.content.claim.object) for s in erased if s.content}
            wordings |= {Wording.of(edit.previous_fact) for edit in memory.edits if edit.previous_fact}
            scrubbed = await scrub(ledger, erased, list(wordings), within={})
            await ledger.close()
            return scrubbed

        self.outbox.send(space, await commit(self.db, space, decide))

    async def message(self, access: Access, message_id: str, ref: MessageRef) -> None:
        access.to_write(ref.user_id)
        space = await lookup.space_of(self.db, access, ref.user_id)

        async def decide(change: Change) -> None:
            await _erase_messages(change, [await lookup.message(self.db, space, message_id, ref, access.viewer(ref))])

        await commit(self.db, space, decide)

    async def conversation(self, access: Access, conversation_id: str, request: UserRequest) -> Erased:
        access.to_write(request.user_id)
        space = await lookup.space_of(self.db, access, request.user_id)

        async def decide(change: Change) -> Erased:
            keys = await lookup.conversations(self.db, space, conversation_id, access.viewer(request))
            if not keys:
                raise NotFound("No conversation has this id.")
            messages = await self.db.find(Message, space, {"conversation": {"$in": keys}})
            # Retention may have taken messages already, and left their statements.
            buried = await self.db[Tombstone].distinct("key", space.selector | {"conversation": {"$in": keys}})
            return await _erase_messages(change, messages, buried)

        return await commit(self.db, space, decide)

    async def user(self, access: Access, user_id: str) -> Erased:
        access.to_write(user_id)
        access.to_span_scopes()
        space = await self.db.space(space_id(access.tenant, user_id))
        if space is None:
            return Erased(messages=0, memories=0)
        messages, memories = [await self.db[kind].count_documents(space.selector) for kind in (Message, Memory)]

        async def disown(session: Session) -> None:
            await self.db.spaces.delete_one(space.selector, session=session)
            await purge.schedule(self.db, space, session=session)

        await self.db.transact(space.id, disown)
        await purge.purge(self.db, space.selector)
        tenants_jobs = {"space": space_id(access.tenant, "")}
        await self.db.jobs.update_many(tenants_jobs, {"$pull": {"changes": {"user_id": user_id}}})
        self.outbox.announce(space)
        return Erased(messages=messages, memories=memories)


async def _erase_messages(change: Change, messages: list[Message], buried: Iterable[str] = ()) -> Erased:
    keys = {*buried, *(message.key for message in messages)}
    ledger = Ledger(change)
    await ledger.open((), {"message": {"$in": list(keys)}})
    for statement in list(ledger.statements.values()):
        if statement.message in keys and statement.kind != "erased":
            ledger.drop(statement)
    for message in messages:
        bury(change, message)
    return Erased(messages=len(messages), memories=len(await ledger.close()))
