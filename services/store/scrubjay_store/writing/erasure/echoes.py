"""Scrubs the assistant's turns that repeat a memory and arrive just after its erasure."""

from collections.abc import Collection, Iterable, Sequence

from scrubjay.english.words import stems
from scrubjay_store.adapters.mongo import echoes
from scrubjay_store.adapters.mongo.change import Change
from scrubjay_store.domain.erased_words import Wording, sentences
from scrubjay_store.domain.erasures import ECHO_WINDOW, AwaitedEcho
from scrubjay_store.domain.records import Message, Statement
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.erasure.scrub import cut_out, wordings_of


def _digests(space: Space, of: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(space.digest("echo", stem) for stem in of))


async def await_echoes(change: Change, erased: Sequence[Statement], wordings: Collection[Wording]) -> None:
    awaited = [
        AwaitedEcho(
            erased_at=change.now,
            fact=_digests(change.space, wording.fact),
            object=_digests(change.space, wording.object),
            audience=erased[0].origin.audience,
            conversation_ids=tuple({statement.origin.conversation_id for statement in erased}),
        )
        for wording in wordings
    ]
    if awaited:
        await echoes.add(change.db, change.space, awaited)


async def scrub_echoes(slots: OpenSlots, finished: Sequence[Message]) -> list[Message]:
    """Returns the messages to send again."""
    change, space = slots.change, slots.change.space
    erased_at = space.memory_erased_at
    if erased_at is None or not (recent := [m for m in finished if m.received_at <= erased_at + ECHO_WINDOW]):
        return []
    awaited, scrubbed = await echoes.latest(change.db, space), []
    for message in sorted(recent, key=lambda message: message.said_order):
        if message.role == "assistant":
            scrubbed += await _scrub_reply(slots, message.key, awaited)
        elif said_anew := _said_anew(slots, message, awaited):
            await echoes.delete(change.db, said_anew)
            awaited = [echo for echo in awaited if echo.id not in said_anew]
    return scrubbed


def _said_anew(slots: OpenSlots, message: Message, awaited: list[AwaitedEcho]) -> set[str]:
    """If the user states the fact again, the assistant may repeat it."""
    said = wordings_of(statement for statement in slots.statements.values() if statement.message == message.key)
    objects = {_digests(slots.change.space, wording.object) for wording in said}
    return {echo.id for echo in awaited if echo.object in objects and echo.erased_at < message.received_at}


async def _scrub_reply(slots: OpenSlots, key: str, awaited: list[AwaitedEcho]) -> list[Message]:
    space = slots.change.space
    if (message := (await slots.change.get(Message, [key])).get(key)) is None:
        return []
    # The message's own words turn the digests back into stems. A digest that is left matches nothing.
    own = {space.digest("echo", stem): stem for stem in stems(f"{message.text} {message.metadata}")}
    tests = {
        Wording(*(frozenset(own.get(each, each) for each in digests) for digests in (echo.fact, echo.object))): (
            Wording.echoed_in if message.origin.conversation_id in echo.conversation_ids else Wording.named_to_user_in
        )
        for echo in awaited
        if not own.keys().isdisjoint(echo.object)
        and abs(message.received_at - echo.erased_at) <= ECHO_WINDOW
        and (echo.audience.scope == "user" or echo.audience == message.origin.audience)
    }
    if not tests:
        return []
    doomed = sentences(message.text, lambda sentence: any(test(wording, sentence) for wording, test in tests.items()))
    nearby = {message.origin.conversation_id} if Wording.echoed_in in tests.values() else set()
    return await cut_out(slots, {key: message}, {key: doomed}, set(tests), nearby)
