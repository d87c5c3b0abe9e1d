"""A conversation of a ChatGPT export: a tree of nodes, of which one branch is what the user last saw."""

import re
from typing import Any

from scrubjay.importers.chat_apps import branch, dated, titled
from scrubjay.importers.items import NOT_SPEECH, Skip, Turn, digest, read_role
from scrubjay.schemas.times import read_time

SPEECH = ("text", "multimodal_text")
# Private-use brackets around a citation or widget. An entity's has the name that the app shows.
ENTITY = re.compile('\ue200entity\ue202\\["[^"\ue200]*", ?"([^"\ue200]*)"[^\ue200\ue201]*\ue201')
WIDGET = re.compile("\ue200[^\ue200\ue201]*\ue201|[\ue203-\ue206]")


def read(conversation: dict[str, Any], where: str) -> list[Turn | Skip]:
    where = titled(where, conversation.get("title"))
    if conversation.get("is_do_not_remember"):
        return [Skip(where, "marked in ChatGPT as not to be remembered", fault=False)]
    nodes = conversation["mapping"] or {}
    parents = {id: node.get("parent") for id, node in nodes.items()}
    ids = branch(parents, conversation.get("current_node") or _latest_leaf(nodes))
    own_id = conversation.get("conversation_id") or conversation.get("id")
    request = {"conversation_id": own_id or digest(conversation.get("create_time"), ids[:2]), "source": "chatgpt"}
    items = [_turn(id, nodes[id]["message"], request, where) for id in ids if nodes[id].get("message")]
    abandoned = nodes.keys() - ids
    items += [
        Skip(where, "an edited or regenerated message", fault=False) for id in abandoned if nodes[id].get("message")
    ]
    return dated(items, read_time(conversation.get("create_time")), read_time(conversation.get("update_time")))


def _latest_leaf(nodes: dict[str, Any]) -> str | None:
    parents = {node.get("parent") for node in nodes.values()}
    leaves = [id for id in reversed(nodes) if id not in parents]
    return max(leaves, key=lambda id: (nodes[id].get("message") or {}).get("create_time") or 0, default=None)


def _turn(id: str, message: dict[str, Any], request: dict[str, Any], where: str) -> Turn | Skip:
    role = read_role((message.get("author") or {}).get("role"), where)
    if isinstance(role, Skip):
        return role
    content = message.get("content") or {}
    metadata = message.get("metadata") or {}
    if message.get("recipient") not in (None, "all"):
        return Skip(where, NOT_SPEECH, fault=False)
    if metadata.get("is_visually_hidden_from_conversation") or metadata.get("is_user_system_message"):
        return Skip(where, "a hidden message", fault=False)
    if content.get("content_type", "text") not in SPEECH or message.get("channel") in ("analysis", "commentary"):
        return Skip(where, "reasoning, code or browsing", fault=False)
    text = "\n".join(filter(None, map(_text, content.get("parts") or [])))
    text = WIDGET.sub("", ENTITY.sub(r"\1", text))
    return Turn(
        where, request, {"id": id, "role": role, "content": text, "timestamp": read_time(message.get("create_time"))}
    )


def _text(part: object) -> str | None:
    if isinstance(part, dict):
        return part.get("text") if part.get("content_type") in ("audio_transcription", "text") else None
    return part if isinstance(part, str) else None
