"""Takes an erased memory's words out of the messages that said or echoed them."""

from collections import defaultdict

from msgspec.structs import replace

from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.change import Change
from scrubjay_store.adapters.mongo.documents import Document
from scrubjay_store.domain.erased_words import Span, Wording, cuts_in, moved, sentences, without
from scrubjay_store.domain.records import Message, Statement, Tombstone
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.requeue import reword

# An assistant may answer in several turns, or after the user's next.
REPLY_TURNS = 3


def bury(change: Change, message: Message) -> None:
    change.drop(message)
    change.put(
        Tombstone(
            key=message.key,
            conversation=message.conversation,
            message_id=message.origin.message_id,
            role=message.role,
            number=message.number,
            digests=message.digests,
            redactions=message.redactions,
        )
    )


async def scrub(ledger: OpenSlots, erased: list[Statement], wordings: list[Wording], within: Document) -> list[Message]:
    """Scrubs the statements' own messages, and those `within` a query that repeat them. Returns what to send again."""
    change = ledger.change
    own: dict[str, list[Span]] = defaultdict(list)
    for statement in erased:
        own[statement.message].append(statement.span)
    messages = await change.get(Message, {*own, *await _suspects(change, erased, wordings, within)})
    doomed = {key: own.get(key, []) + _repetitions(message, erased, wordings) for key, message in messages.items()}
    doomed = {key: spans for key, spans in doomed.items() if spans}
    await ledger.open((), {"message": {"$in": list(doomed)}})
    statements: dict[str, list[Statement]] = defaultdict(list)
    for statement in ledger.statements.values():
        statements[statement.message].append(statement)

    scrubbed = []
    stems = frozenset[str]().union(*(wording.fact for wording in wordings))
    for key, spans in doomed.items():
        message, kept = messages[key], [(s.span, s.content.fact) for s in statements[key] if s.content]
        if message.origin.verbatim:
            bury(change, message)
        elif cuts := cuts_in(message.text, spans, stems, kept):
            for statement in statements[key]:
                ledger.put(replace(statement, span=moved(statement.span, cuts)))
            task = "index" if message.status == "done" else message.task
            scrubbed.append(reword(change, message, without(message.text, cuts), task))
    return scrubbed


async def _suspects(change: Change, erased: list[Statement], wordings: list[Wording], within: Document) -> list[str]:
    """The messages that `_repetitions` could find something in."""
    audience, conversations = erased[0].origin.audience, list({s.origin.conversation_id for s in erased})
    nearby = where.with_conversation_ids(conversations)
    objects = [where.mentioning("text", wording.object) for wording in wordings]
    worded = [nearby | (where.any_of(*words) if words else {}) for words in objects]
    worded += [where.all_of(*words) for words in objects if words]
    unextracted = [{"role": "assistant"}, {"asks_to_forget": True}, {"task": "index", "extracted": False}]
    # What was private was echoed only in private.
    readers = {} if audience.scope == "user" else where.addressed_to(audience)
    query = within | readers | {"origin.verbatim": False, "$and": [{"$or": unextracted}, {"$or": worded}]}
    return [found["key"] for found in await change.db.parts(Message, change.space, query, "key")]


def _repetitions(message: Message, erased: list[Statement], wordings: list[Wording]) -> list[Span]:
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
