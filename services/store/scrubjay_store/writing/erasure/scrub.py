"""Takes an erased memory's words out of the messages that said or echoed them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.change import Change
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.erased_words import Span, Wording, cuts_in, moved, scrubbed_metadata, sentences, without
from scrubjay_store.domain.records import Message, Statement, Task, overlap, tombstone
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.requeue import make_pending, reword

# An assistant may answer in several turns, or after the user's next.
REPLY_TURNS = 3


def bury(change: Change, message: Message) -> None:
    change.drop(message)
    change.put(tombstone(message))


def wordings_of(statements: Iterable[Statement]) -> set[Wording]:
    return {Wording.of(s.content.fact, s.content.claim.object) for s in statements if s.content}


async def scrub_late_arrivals(
    slots: OpenSlots, erased: list[Statement], messages: Mapping[str, Message]
) -> list[Message]:
    """For what was said before its erasure and read only now, with the replies that are stored so far."""
    scrubbed: list[Message] = []
    for message in map(messages.__getitem__, {statement.message for statement in erased}):
        own = [statement for statement in erased if statement.message == message.key]
        near = where.turns(
            message.conversation, range(max(message.number - REPLY_TURNS, 0), message.number + REPLY_TURNS + 1)
        )
        scrubbed += await scrub(slots, own, wordings_of(own), near)
    return list({message.key: message for message in scrubbed}.values())


async def scrub(slots: OpenSlots, erased: list[Statement], wordings: set[Wording], within: Query) -> list[Message]:
    """Scrubs the statements' own messages, and those `within` a query that repeat them. Returns what to send again."""
    change = slots.change
    own: dict[str, list[Span]] = defaultdict(list)
    for statement in erased:
        own[statement.message].append(statement.span)
    suspects = await change.get(Message, {*own, *await _suspects(change, erased, wordings, within)})
    doomed = {key: own.get(key, []) + _repetitions(message, erased, wordings) for key, message in suspects.items()}
    conversations = {statement.origin.conversation_id for statement in erased}
    return await cut_out(slots, suspects, doomed, wordings, conversations, own)


async def cut_out(
    slots: OpenSlots,
    suspects: Mapping[str, Message],
    doomed: Mapping[str, list[Span]],
    wordings: set[Wording],
    conversations: set[str],
    own: Collection[str] = (),
) -> list[Message]:
    """Cuts the doomed spans and cleans metadata. The fact was said in the `own` messages, in these `conversations`."""
    change = slots.change

    def is_nearby(of: Message | Statement) -> bool:
        return of.origin.conversation_id in conversations

    metadata = {key: scrubbed_metadata(m.metadata, wordings, nearby=is_nearby(m)) for key, m in suspects.items()}
    touched = {key: message for key, message in suspects.items() if doomed[key] or metadata[key] != message.metadata}
    statements: dict[str, list[Statement]] = defaultdict(list)
    for statement in await slots.said_in({*own, *touched}):
        if _may_restate(statement) and any(overlap(statement.span, span) for span in doomed.get(statement.message, ())):
            slots.drop(statement)
            continue
        # Each statement has a copy of its message's metadata, which outlives the message.
        if content := statement.content:
            clean = scrubbed_metadata(content.metadata, wordings, nearby=is_nearby(statement))
            slots.put(statement := replace(statement, content=replace(content, metadata=clean)))
        statements[statement.message].append(statement)

    scrubbed = []
    stems = frozenset[str]().union(*(wording.fact for wording in wordings))
    for key, message in touched.items():
        if message.origin.verbatim and key in own:
            bury(change, message)
            continue
        kept = [(statement.span, statement.content.fact) for statement in statements[key] if statement.content]
        if cuts := cuts_in(message.text, doomed[key], stems, kept):
            _follow_cuts(slots, statements[key], cuts, wordings)
        if cuts or metadata[key] != message.metadata:
            scrubbed.append(_rewrite(change, message, cuts, metadata[key]))
    return scrubbed


def cut_sentences(slots: OpenSlots, message: Message, doomed: list[Span], cleaned: Callable[[Any], Any]) -> Message:
    """Erases sentences, and what `cleaned` takes out of metadata. Its statements must be loaded, and stay."""
    own = [statement for statement in slots.statements.values() if statement.message == message.key]
    for statement in own:
        if content := statement.content:
            slots.put(replace(statement, content=replace(content, metadata=cleaned(content.metadata))))
    cuts = cuts_in(message.text, doomed, frozenset(), [])
    _follow_cuts(slots, [slots.statements[statement.key] for statement in own], cuts, set())
    return _rewrite(slots.change, message, cuts, cleaned(message.metadata))


def _rewrite(change: Change, message: Message, cuts: list[Span], metadata: dict[str, Any]) -> Message:
    """Every erasure of a message's words passes here, and is logged."""
    digest = change.space.digest
    fields = tuple(digest(name, value) for name, value in message.metadata.items() if value != metadata.get(name))
    change.log_erasure(kind="words", keys=(message.key,), text=digest(message.text), cuts=tuple(cuts), fields=fields)
    task: Task = "index" if message.status == "done" else message.task
    cleaned = replace(message, metadata=metadata)
    return reword(change, cleaned, without(message.text, cuts), task) if cuts else make_pending(change, cleaned, task)


def _may_restate(statement: Statement) -> bool:
    """What a model inferred from the erased words, or an action that names them, may be the erased fact again."""
    is_action = statement.content is not None and statement.content.is_action
    return (statement.inferred or is_action) and statement.kind == "says" and not statement.edited_at


def _follow_cuts(slots: OpenSlots, statements: list[Statement], cuts: list[Span], wordings: set[Wording]) -> None:
    """A remark that is cut loses its copy of the words. What it ended stays ended."""
    for statement in statements:
        span = moved(statement.span, cuts)
        is_cut = any(overlap(statement.span, cut) for cut in cuts)
        is_named = any(wording.named_in(statement.remark) for wording in wordings)
        slots.put(replace(statement, span=span, remark="" if is_cut or is_named else statement.remark))
        for verdict in slots.verdicts_by(statement):
            slots.put_verdict(replace(verdict, span=span))


async def _suspects(change: Change, erased: list[Statement], wordings: set[Wording], within: Query) -> list[str]:
    """The messages whose text or metadata may repeat the erased words."""
    audience = erased[0].origin.audience
    nearby = where.with_conversation_ids({statement.origin.conversation_id for statement in erased})
    objects = [wording.object for wording in wordings]
    in_text = where.any_of(
        *(nearby | where.mentioning_any("text", stems) for stems in objects),
        *(where.mentioning_all("text", stems) for stems in objects if stems),
    )
    in_metadata = [where.metadata_mentioning(stems) for stems in objects if stems]
    # What was private was echoed only in private.
    readers = {} if audience.scope == "user" else where.addressed_to(audience)
    query = within | readers | where.any_of(where.all_of(where.NOT_READ_FOR_FACTS, in_text), *in_metadata)
    return [found["key"] for found in await change.db.parts(Message, change.space, query, "key")]


def _repetitions(message: Message, erased: list[Statement], wordings: set[Wording]) -> list[Span]:
    """The nearer a message is to where the fact was said, the less it takes to count as repeating it."""
    later_by = [message.number - s.number for s in erased if s.origin.conversation_id == message.origin.conversation_id]
    if message.role == "assistant":
        is_reply = any(0 < turns <= REPLY_TURNS for turns in later_by)
        test = Wording.echoed_in if is_reply else Wording.named_in if later_by else Wording.told_back_in
    elif message.asks_to_forget or any(statement.message == message.key for statement in erased):
        test = Wording.named_in
    elif message.unread:
        test = Wording.restated_in
    else:
        # The extractor decides what it says, and the marker catches it if that is the erased claim.
        return []
    return sentences(message.text, lambda sentence: any(test(wording, sentence) for wording in wordings))
