"""What is safe to put in a prompt unasked."""

from scrubjay.english.words import stems
from scrubjay_store.domain.records import Memory, Message
from scrubjay_store.reading.finder import Finder


def may_show(memory: Memory) -> bool:
    tags = memory.content.tags
    return "skill" not in tags and not ("command" in tags and memory.standing == "unverified")


def is_sure(memory: Memory) -> bool:
    return may_show(memory) and memory.standing != "unverified"


def may_quote(finder: Finder, message: Message) -> bool:
    """An assistant's reply echoes the turn before it, so it stays out when that does."""
    table = finder.cached.index.messages
    row = table.rows[message.key]
    before = table.columns["before"][row] if message.role == "assistant" else 0
    turns = [message, finder.cached.messages[table.keys[before]]] if before else [message]
    sound = all(not finder.is_outdated(turn) and all(map(may_show, finder.memories_from(turn.key))) for turn in turns)
    return sound and not _echoes_the_past(finder, message, set(table.wordings[row].split()))


def _echoes_the_past(finder: Finder, message: Message, terms: set[str]) -> bool:
    """Whether it names the object of a claim that has ended since: "You live in Cork", before the move."""
    table = finder.cached.index.memories
    ended = table.visible(finder.viewer) & ~table.active(finder.clock)
    rows = set(table.postings.find(sorted(terms), ended).rows.tolist()) if ended.any() else ()
    for memory in map(finder.cached.memory_at, rows):
        named = stems(memory.content.claim.object)
        if named and terms.issuperset(named) and (memory.valid_to is None or message.said_at < memory.valid_to):
            return True
    return False
