"""SDKs' message objects as the dicts that the API reads. They are known by their attributes, so no SDK is imported."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel

_SPEECH_FIELDS = {"user-prompt": "content", "text": "content", "speech": "transcript"}
"""Of Pydantic AI's kinds of parts, those that somebody said."""


def plain_turns(messages: object) -> list[object]:
    """Of one message or several. A string alone is the user's."""
    if isinstance(messages, str):
        return [{"role": "user", "content": messages}]
    is_pair = isinstance(messages, tuple) and len(messages) == 2 and isinstance(messages[0], str)
    if is_pair or isinstance(messages, Mapping | BaseModel) or not isinstance(messages, Iterable):
        return [plain_turn(messages)]
    return list(map(plain_turn, messages))


def plain_turn(message: object) -> object:
    message = getattr(message, "raw_item", message)  # The OpenAI Agents SDK wraps a run's items.
    if isinstance(message, BaseModel):
        return message.model_dump()
    if _field(message, "kind") in ("request", "response") and _field(message, "parts") is not None:
        return _of_pydantic_ai(message)
    return message


def _of_pydantic_ai(message: object) -> dict[str, Any]:
    texts: list[object] = []
    kinds = [str(_field(part, "part_kind")) for part in _field(message, "parts")]
    for kind, part in zip(kinds, _field(message, "parts"), strict=True):
        said = _field(part, _SPEECH_FIELDS[kind]) if kind in _SPEECH_FIELDS else None
        for piece in said if isinstance(said, list | tuple) else [said]:
            texts.append(_field(piece, "content") if _field(piece, "kind") == "text-content" else piece)
    content = [text for text in texts if isinstance(text, str)]
    if not content and any("tool" in kind or "retry" in kind for kind in kinds):
        return {"role": "tool"}
    role = "user" if _field(message, "kind") == "request" else "assistant"
    return {"role": role, "content": content, "timestamp": _field(message, "timestamp")}


def _field(holder: object, name: str) -> Any:
    """Of an object, or of the JSON that it was saved as."""
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
