"""A conversation of a Claude export."""

from typing import Any

from scrubjay.importers.chat_apps import branch, dated, titled
from scrubjay.importers.items import Skip, Turn, digest, read_role
from scrubjay.schemas.times import read_time

ONLY_LINKS = (
    "it is the manifest of a Claude export, and holds only links. "
    "Download each `export_url` whose `filename` begins with `conversations`, and import that zip"
)


def is_manifest(record: dict[str, Any]) -> bool:
    files = record.get("data_files")
    return isinstance(files, list) and any(isinstance(file, dict) and "export_url" in file for file in files)


def read(conversation: dict[str, Any], where: str) -> list[Turn | Skip]:
    where = titled(where, conversation.get("name"))
    messages = {
        message.get("uuid") or str(number): message
        for number, message in enumerate(conversation["chat_messages"] or [])
    }
    parents = {id: message.get("parent_message_uuid") for id, message in messages.items()}
    ids = list(messages)
    # Only exports that link their messages show which were edited away.
    if any(parent in messages for parent in parents.values()) and all(parents[id] for id in ids[1:]):
        ids = branch(parents, conversation.get("current_leaf_message_uuid") or ids[-1])
    own_id = conversation.get("uuid") or digest(conversation.get("created_at"), conversation.get("name"))
    request = {"conversation_id": own_id, "source": "claude"}
    items = [_turn(id, messages[id], request, where) for id in ids]
    items += [Skip(where, "an edited or regenerated message", fault=False)] * (len(messages) - len(ids))
    return dated(items, read_time(conversation.get("created_at")), read_time(conversation.get("updated_at")))


def _turn(id: str, message: dict[str, Any], request: dict[str, Any], where: str) -> Turn | Skip:
    role = read_role(message.get("sender"), where)
    if isinstance(role, Skip):
        return role
    # `text` also has the thinking, and placeholders for tool calls. Attachments are not the user speaking.
    blocks = [block for block in message.get("content") or [] if isinstance(block, dict)]
    texts = [block.get("text") for block in blocks if block.get("type") in ("text", "voice_note")]
    text = "\n".join(filter(None, texts))
    if not text and (not blocks or role == "user"):
        text = message.get("text") or ""
    return Turn(
        where, request, {"id": id, "role": role, "content": text, "timestamp": read_time(message.get("created_at"))}
    )
