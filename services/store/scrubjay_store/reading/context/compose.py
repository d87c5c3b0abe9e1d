"""The context block: what goes in, and in which order it claims the token budget."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from scrubjay.schemas.recall import Context, ContextRequest
from scrubjay_store.domain.records import Memory, Message
from scrubjay_store.reading.context import unasked
from scrubjay_store.reading.context.background import background
from scrubjay_store.reading.context.offers import LINE_TOKENS, Offer, Offers, worth_of
from scrubjay_store.reading.context.part import Part
from scrubjay_store.reading.context.surroundings import Surroundings
from scrubjay_store.reading.context.told import Told
from scrubjay_store.reading.context.trust import Trust
from scrubjay_store.reading.context.wording import Wording
from scrubjay_store.reading.finder import Finds, Recalled

SAFETY_SHARE = 0.5
TODO_SHARE = 0.2
"""What to-dos may take after the best line and before the others."""
PROJECT_SHARE = 0.3
"""What a project's other memories may take of the room that is left. "Add a table" names no database, but needs it."""
BACKGROUND_SHARE = 0.25
"""What the memories nearest to a request may take, after all that the search found."""
LEADING = 3
"""What was said later on the subjects of so many of the best lines comes before the other lines."""
SURROUNDINGS_SHARE = 0.12
"""What that may take, and what the notes of each part may."""
LEAST_ALLOWANCE = 36
"""Tokens for a few short lines, however small a share of the budget comes to."""
NEGLIGIBLE = 1.5
"""Divided by the budget, the share of the best line's worth below which a line is left out though there is room."""
LIKELY = 0.58
"""The least that a find's score and evidence must add up to."""
LATEST = 8
CHOICE = 400
"""Lines are chosen from finds that come to about so many tokens more than the budget."""
MEMORY_WORTH = 0.5
"""Beside a message of the same score. Most memories are found again through their messages."""
REPLIED, CONTINUED = 3, 8
"""So many of the best finds bring their replies, and their speakers' neighbouring messages."""


def results_for(max_tokens: int) -> int:
    """How many memories and messages a block of that size has use for."""
    return min(10 + max_tokens // 15, 100)


def compose(found: Recalled, request: ContextRequest) -> Context:
    budget = request.max_tokens
    limits = {section: budget * (1 if share is None else share) for section, share in request.shares.items()}
    # Without the query, so that nothing in the stable part depends on it.
    stable = Part("profile", budget, limits)
    trusts = [Trust(finder) for finder in found.finders]
    _fill_stable(stable, [Wording(trust, None, request.ids) for trust in trusts], request)
    stable_text, stable_tokens = stable.close()

    users = [Wording(trust, found.query, request.ids) for trust in trusts]
    dynamic = Part("recall", budget - stable_tokens, limits, with_notice=not stable_text)
    _fill_dynamic(dynamic, Told(found.query, stable, dynamic), users, found, request)
    dynamic_text, dynamic_tokens = dynamic.close()

    block = Context(
        text=stable_text + dynamic_text,
        stable=stable_text,
        dynamic=dynamic_text,
        tokens=stable_tokens + dynamic_tokens,
        memory_ids=list(stable.memory_ids | dynamic.memory_ids),
        warnings=found.warnings,
    )
    if not block.text and (stable.refused or dynamic.refused):
        block.warnings.append(f"Nothing that is known fits in {budget} tokens.")
    return block


def _fill_stable(part: Part, users: Sequence[Wording], request: ContextRequest) -> None:
    """Safety may take half. The rest gets an eighth of a budget of 300, a fifth of 800, and never over 30%."""
    budget, told = request.max_tokens, Told(None, part)
    given = sum(request.shares.get(section) or 0 for section in ("profile", "instructions"))
    usual = max(max(min(0.08 + budget / 6_000, 0.3), given) * budget, LEAST_ALLOWANCE)
    most = max(SAFETY_SHARE * budget, usual)
    part.fill(told.of_memories(unasked.safety(users), "profile"), most)
    in_turn = zip_longest(
        told.of_memories(unasked.instructions(users), "instructions"),
        told.of_memories(unasked.profile(users), "profile"),
    )
    part.fill(filter(None, chain.from_iterable(in_turn)), min(usual, most - part.spent_on["profile"]))
    part.annotate(Surroundings(_offers(users, request)).noted, SURROUNDINGS_SHARE * budget)


def _fill_dynamic(part: Part, told: Told, users: Sequence[Wording], found: Recalled, request: ContextRequest) -> None:
    budget, offers = request.max_tokens, _offers(users, request)
    around = Surroundings(offers, request.in_prompt)
    if (request.query or "").strip():
        best = _worthwhile(_found(users, found, request), budget)
    else:
        best = list(_of_project(users, request)) or _worthwhile(_latest(users, request), budget)
    # A question about the past wants what was so then.
    wants_sequels = not (found.query and "history" in found.query.asks)

    part.fill(told.of_offers(best[:1]), budget)
    allowance = max((request.shares.get("todos") or TODO_SHARE) * budget, LEAST_ALLOWANCE)
    part.fill(told.of_memories(unasked.todos(users), "todos"), allowance)
    part.fill(told.of_offers(best[1:LEADING]), budget)
    leading = part.dated_lines()
    part.fill(told.of_offers(around.sequels(leading) if wants_sequels else ()), SURROUNDINGS_SHARE * budget)

    followed = len(part.dated_lines())
    part.fill(told.of_offers(best[LEADING:]), budget)
    part.fill(told.of_memories(unasked.todos(users), "todos"), budget)
    if found.query:
        part.fill(told.of_offers(_of_project(users, request)), max(PROJECT_SHARE * budget, LEAST_ALLOWANCE))
    part.fill(told.of_offers(filter(around.is_news, background(found, offers))), BACKGROUND_SHARE * budget)
    others = part.dated_lines()[followed:]
    part.annotate(around.noted, SURROUNDINGS_SHARE * budget)
    part.fill(told.of_offers(around.sequels(others) if wants_sequels else ()), budget)
    part.fill(told.of_offers(around.lead_ins(leading + others)), budget)


def _offers(users: Sequence[Wording], request: ContextRequest) -> list[Offers]:
    """For each user, of what is current."""
    return [Offers(user, request.shares, with_history=False) for user in users]


def _found(users: Sequence[Wording], found: Recalled, request: ContextRequest) -> list[Offer]:
    """The best finds are read first, and no more of them than the block has use for."""
    asks = found.query.asks if found.query else frozenset()
    offers = {id(user.trust.finder): Offers(user, request.shares, "history" in asks) for user in users}
    finds: list[tuple[float, Offers, Memory | Message]] = []
    for finder, hit in likely(found.messages, asks):
        finds.append((worth_of(hit.score), offers[id(finder)], finder.cached.messages[hit.key]))
    for finder, hit in likely(found.memories, asks, leading=1):
        finds.append((MEMORY_WORTH * worth_of(hit.score), offers[id(finder)], finder.cached.memories[hit.key]))
        offers[id(finder)].found.add(hit.key)
    finds.sort(key=lambda find: -find[0])
    for place, (worth, of_user, record) in enumerate(finds):
        if worth < NEGLIGIBLE / request.max_tokens * finds[0][0]:
            break
        if isinstance(record, Memory):
            of_user.add_memory(record, worth)
        else:
            of_user.add_message(record, worth)
            if place < CONTINUED:
                of_user.add_run(record, worth)
            if place < REPLIED:
                of_user.add_reply(record, worth)
        if sum(some.tokens for some in offers.values()) > CHOICE + request.max_tokens:
            break
    return list(chain.from_iterable(offers.values()))


def likely(finds: Finds, asks: frozenset[str], leading: int = 0) -> Finds:
    """A search errs on the side of finding, but in a prompt a stray line misleads.

    A query that is for memory to answer keeps its nearest find and the `leading` best. "What do you know about me?"
    keeps them all.
    """
    if asks >= {"personal", "anything"}:
        return finds
    nearest = max((hit.evidence for _, hit in finds), default=0) if asks & {"personal", "advice"} else None
    return [
        (finder, hit)
        for place, (finder, hit) in enumerate(finds)
        if hit.score + hit.evidence >= LIKELY or (nearest is not None and (hit.evidence == nearest or place < leading))
    ]


def _of_project(users: Sequence[Wording], request: ContextRequest) -> Iterator[Offer]:
    """What somebody who starts work on it should know, the weightiest first."""
    if request.project is None:
        return
    offers = {id(some.user): some for some in _offers(users, request)}
    # Twice as many as could fit, since the stable part has some of them already.
    memories = islice(unasked.of_project(users, request.project), 2 * request.max_tokens // LINE_TOKENS)
    yield from (offers[id(user)].of_memory(memory) for user, memory in memories)


def _latest(users: Sequence[Wording], request: ContextRequest) -> list[Offer]:
    offers = {id(some.user): some for some in _offers(users, request)}
    for place, message in enumerate(unasked.latest_messages(users[0], LATEST // 2), 1):
        offers[id(users[0])].add_message(message, 1 / place)
    for place, (user, memory) in enumerate(unasked.latest_memories(users, LATEST), 1):
        offers[id(user)].add_memory(memory, 1 / place)
    return list(chain.from_iterable(offers.values()))


def _worthwhile(offers: list[Offer], budget: int) -> list[Offer]:
    least = NEGLIGIBLE / budget * max((offer.worth for offer in offers), default=0)
    return sorted((offer for offer in offers if offer.worth > least), key=lambda offer: -offer.worth_a_token)
