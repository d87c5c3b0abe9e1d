"""Checks the language model's answer, and enters what passes in place of its earlier reading of the message."""

from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec.structs import replace

from scrubjay.bus.listener import Listener
from scrubjay.candidates import Candidate
from scrubjay.faults import Invalid
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.language_model import MOST_PROPOSALS, Answer
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.change import Change
from scrubjay_store.adapters.outbox import turn_of
from scrubjay_store.domain.fold import comes_before
from scrubjay_store.domain.inferences import Span, facts_of, is_plain_fact, remarks_at, span_of
from scrubjay_store.domain.records import Memory, Message, Statement, Verdict, VerdictKind
from scrubjay_store.domain.rereading import reread
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.verdicts import verdict
from scrubjay_store.writing.consolidation.consolidator import Consolidation
from scrubjay_store.writing.consolidation.entering import Reading, enter
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.inference.briefing import Briefing
from scrubjay_store.writing.policy.readings import ReadingFilter

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Proposals:
    message: Message
    facts: list[Statement]
    changes: list[tuple[Span, Memory, VerdictKind]]


async def checked(
    space: Space,
    message: Message,
    shown: Briefing,
    answer: Answer,
    extractor: Listener,
    embedder: Embedder,
    policy: ReadingFilter,
) -> Proposals:
    """Those that quote the message, name nothing but what was shown, and touch nothing that the policy refuses."""
    text, memories = shown.question.message, dict(enumerate(shown.memories, 1))
    read: list[tuple[Span, Candidate]] = []
    for proposed in answer.facts[:MOST_PROPOSALS]:
        if (span := span_of(proposed.quote, text)) and is_plain_fact(fact := proposed.fact.strip().rstrip(".")):
            turn = turn_of(replace(message, text=fact, intent=None, origin=replace(message.origin, verbatim=True)))
            try:
                read.append((span, (await extractor.extract(turn)).candidates[0]))
            except Invalid:
                continue
    refused = await policy.refused(space, [candidate for _, candidate in read])
    read = [(span, candidate) for span, candidate in read if candidate not in refused]
    facts = list(facts_of(space, message, read, shown.noted, [memory.content for memory in shown.memories]))
    embeddings = await embedder.facts([fact.content.fact for fact in facts if fact.content])
    return Proposals(
        message,
        [replace(fact, embedding=embedding) for fact, embedding in zip(facts, embeddings, strict=True)],
        [
            (span, memories[change.memory], "ends" if change.verdict == "ends" else "bears_on")
            for change in answer.changes[:MOST_PROPOSALS]
            if change.memory in memories and (span := span_of(change.quote, text))
        ],
    )


async def mark_read(message: Message, model: str, change: Change) -> bool:
    """False if the message has changed or gone since it was loaded, or was read by this model meanwhile."""
    now = (await change.get(Message, [message.key])).get(message.key)
    if now is None or now.generation != message.generation or now.inferred_with == model:
        return False
    # Callers don't see the field, so no gateway need hear of it.
    await change.db.set_all(Message, change.space, where.keyed(change.space, [message.key]), inferred_with=model)
    return True


async def enter_proposals(proposals: Proposals, model: str, consolidation: Consolidation) -> int:
    """Returns how many it took."""
    slots, message, space = consolidation.slots, proposals.message, consolidation.slots.change.space
    own = await slots.said_in({message.key})
    if not await mark_read(message, model, slots.change) or any(statement.kind == "erased" for statement in own):
        return 0
    with consolidation.as_committed():
        # Only the user can bring back what was erased, however much later this was said.
        facts = [s for s in proposals.facts if not consolidation.neighbours.erased_at(replace(s, said_at=_LONG_AGO))]
    # Where the rules found a value in this message, theirs stands.
    facts = [fact for fact in facts if not any(s.slot == fact.slot for s in own if not s.inferred)]
    earlier = [statement for statement in own if statement.inferred]
    changes = await _enter_changes(slots, proposals, [s for s in earlier if s.kind == "remark"])
    await enter(consolidation, [Reading(message, *reread(space, [s for s in earlier if s.content], facts, "same"))])
    await slots.close()
    return len(facts) + changes


async def _enter_changes(slots: OpenSlots, proposals: Proposals, earlier: list[Statement]) -> int:
    space = slots.change.space
    remarks = remarks_at(space, proposals.message, [span for span, _, _ in proposals.changes])
    claims = await slots.load(memory.sources[0].statement for _, memory, _ in proposals.changes)
    wanted: dict[str, Verdict] = {}
    for span, memory, kind in proposals.changes:
        # A caller may have erased, rewritten or distilled it while the model thought.
        claim, remark = claims.get(memory.sources[0].statement), remarks[span]
        if claim and claim.content and claim.origin.audience == remark.origin.audience and comes_before(claim, remark):
            # The other claims of a posted fact would end with it.
            given = verdict(space, remark, "bears_on" if claim.role == "whole" else kind, claim.claim, "model")
            wanted[given.key] = given
            slots.put(remark)
    for remark in earlier:
        for given in slots.verdicts_by(remark):
            if given.key not in wanted:
                slots.drop_verdict(given)
        if all(given.statement != remark.key for given in wanted.values()):
            slots.drop(remark)
    for given in wanted.values():
        slots.put_verdict(given)
    return len(wanted)
