"""mem0 labels a memory with up to four ids and filters by them. This is where Scrubjay keeps each."""

import re
from urllib.parse import parse_qsl, urlencode

from scrubjay.schemas.memories import Memory

IDS = ("user_id", "agent_id", "run_id", "app_id")
"""The first of these that is given chooses the space of memories."""
CONVERSATION_PREFIX = "mem0?"

Labels = dict[str, str]


def space_of(name: str, value: str) -> str:
    """What is added with no `user_id` has a space of its own, such as `agent:tutor`."""
    return value if name == "user_id" else f"{name.removesuffix('_id')}:{value}"


def conversation_of(labels: Labels) -> str | None:
    """A repeated fact is one memory with a source for each time, so the labels go where each source shows them."""
    others = {name: labels[name] for name in IDS[1:] if name in labels}
    return CONVERSATION_PREFIX + urlencode(others) if others else None


def labels_in(conversation_id: str) -> Labels:
    """The labels that `conversation_of` put in the id."""
    if not conversation_id.startswith(CONVERSATION_PREFIX):
        return {}
    given = parse_qsl(conversation_id.removeprefix(CONVERSATION_PREFIX))
    return {name: value for name, value in given if name in IDS[1:]}


def conversation_pattern(name: str, value: str) -> str:
    """A regular expression for the ids of the conversations that have this label."""
    return f"[?&]{re.escape(urlencode({name: value}))}(&|$)"


def is_endless(conversation_id: str) -> bool:
    """Without a run, one conversation holds all that a user ever says to an agent or an app."""
    labels = dict(parse_qsl(conversation_id.removeprefix(CONVERSATION_PREFIX)))
    return conversation_id.startswith(CONVERSATION_PREFIX) and "run_id" not in labels


def labels_of(memory: Memory) -> list[Labels]:
    """One set for each conversation that said it."""
    conversations = dict.fromkeys([memory.source_conversation_id, *(each.conversation_id for each in memory.sources)])
    return [_labels(memory, conversation) for conversation in conversations]


def _labels(memory: Memory, conversation: str) -> Labels:
    labels = {}
    if conversation == memory.source_conversation_id:
        labels = {name: value for name, value in (("agent_id", memory.agent_id), ("run_id", memory.run_id)) if value}
    return labels | labels_in(conversation) | {"user_id": memory.user_id}
