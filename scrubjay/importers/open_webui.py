"""A chat of an Open WebUI export: a tree of messages, of which one branch is what the user last saw."""

import re
from typing import Any

from scrubjay.importers.chat_apps import branch, dated, titled
from scrubjay.importers.items import Skip, Turn, digest, read_role
from scrubjay.schemas.shapes import text_of
from scrubjay.schemas.times import read_time

# The app folds reasoning and tools' output into the reply's text. A reply that was stopped leaves the block open.
FOLDED = re.compile(r'<details\s+type="(?:reasoning|tool_calls|code_interpreter)".*?(?:</details>|\Z)', re.DOTALL)


def is_chat(record: dict[str, Any]) -> bool:
    history = _chat_of(record).get("history")
    return isinstance(history, dict) and isinstance(history.get("messages"), dict)


def read(record: dict[str, Any], where: str) -> list[Turn | Skip]:
    chat = _chat_of(record)
    where, messages = titled(where, record.get("title") or chat.get("title")), chat["history"]["messages"]
    leaf = chat["history"].get("currentId")
    if leaf not in messages:
        leaf = max(reversed(messages), key=lambda id: messages[id].get("timestamp") or 0, default=None)
    ids = branch({id: message.get("parentId") for id, message in messages.items()}, leaf)
    request = {"conversation_id": record.get("id") or digest(chat.get("timestamp"), ids[:1]), "source": "open-webui"}
    # An administrator's export holds everyone's chats.
    request |= {"user_id": record["user_id"]} if record.get("user_id") else {}
    items = [_turn(id, messages[id], request, where) for id in ids]
    items += [Skip(where, "an edited or regenerated message", fault=False)] * (len(messages) - len(ids))
    return dated(
        items, read_time(record.get("created_at") or chat.get("timestamp")), read_time(record.get("updated_at"))
    )


def _chat_of(record: dict[str, Any]) -> dict[str, Any]:
    """Older exports have no wrapper."""
    return chat if isinstance(chat := record.get("chat"), dict) else record


def _turn(id: str, message: dict[str, Any], request: dict[str, Any], where: str) -> Turn | Skip:
    role = read_role(message.get("role"), where)
    if isinstance(role, Skip):
        return role
    text = text_of(message.get("content"))
    if role == "assistant":
        # Newer versions leave `content` empty, and keep the reply as items of OpenAI's Responses API.
        spoken = (text_of(item.get("content")) for item in message.get("output") or [] if item.get("type") == "message")
        text = FOLDED.sub("", text).strip() or "\n".join(spoken)
    when = read_time(message.get("timestamp"))
    return Turn(where, request, {"id": id, "role": role, "content": text, "timestamp": when})
