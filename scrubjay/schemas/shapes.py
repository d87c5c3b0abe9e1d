"""The shapes in which SDKs write a chat's items, and how each is read as a turn.

Names are compared in lower case and without separators, so `createdAt` and `created_at` are one name.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any, Literal

from scrubjay.schemas.common import MAX_MESSAGES, Role

Skipped = Literal["system", "tool", "reasoning"]
Fields = dict[str, Any]

MAX_PARTS = 1_000
MAX_PARTS_IN_ALL = 50_000
MAX_FIELDS = 100

ROLE_FIELDS = ("role", "sender", "author", "type")
TEXT_FIELDS = ("content", "parts", "text", "message", "transcript")
# The Agents SDK and Realtime events have `item_id`.
ID_FIELDS = ("id", "itemid")
# LangChain's `messages_to_dict` and `dumpd`, Realtime events, and the Agents SDK's run items.
ENVELOPES = ("data", "kwargs", "item", "rawitem")

# What an item is, by its role or type. LangChain's class names end in `Message` or `MessageChunk`.
ITEMS: dict[Role | Skipped, str] = {
    "user": r"user|human|conversationiteminputaudiotranscriptioncompleted",
    "assistant": r"assistant|ai|model|bot|chatbot|response(output)?audiotranscriptdone",
    "system": r"system|developer|data|remove|itemreference|compaction.*|configurationupdate|currenttimereminder",
    "tool": r"tool|function|.+call(output|result)?|mcp.+|tool(use|result|searchoutput)|program(output)?",
    "reasoning": r"reasoning.*|thinking",
}
# What a part of a turn is, by its type. Gemini's parts have none, and go by the field that they fill.
PARTS: dict[Literal["text", "audio", "tool", "reasoning", "other"], str] = {
    "text": r"(input|output)?text",
    "audio": r"(input|output)?audio(transcription)?",
    "tool": r".*tool.*|function(call|response)|.+call(output|result)?|executablecode|.*codeexecution.*|.*searchresult",
    "reasoning": r"reasoning.*|.*thinking|thought(signature)?",
    "other": r"(input|output)?(image|video|file|document|pdf|mdx|media)(url|file|data)?|inlinedata|textplain|refusal"
    r"|source.*|data.+|stepstart|nonstandard|compaction|containerupload|cachepoint|fallback|incompletetext",
}
# SDKs give these to every message whose provider gave it no id.
PLACEHOLDER_IDS = frozenset({"fakeid", "placeholder", "undefined", "null", "none"})

_ITEM = re.compile(
    "(?:" + "|".join(f"(?P<{kind}>{names})" for kind, names in ITEMS.items()) + ")(?:message(?:chunk)?)?"
)
_PART = re.compile("|".join(f"(?P<{kind}>{names})" for kind, names in PARTS.items()))
_LONGEST_NAME = 100


def plain_name(name: object) -> str:
    return str(name)[:_LONGEST_NAME].lower().replace("_", "").replace("-", "").replace(".", "").replace(" ", "")


def as_object(item: object) -> dict[Any, Any] | None:
    if isinstance(item, list | tuple) and len(item) == 2:  # LangChain's ("human", "Hi")
        return {"role": item[0], "content": item[1]}
    return item if isinstance(item, dict) else None


def opened(item: dict[Any, Any]) -> Fields:
    """An item's fields by their plain names, taken out of their envelope if they have one."""
    fields = _by_plain_name(item)
    inner = next((fields[name] for name in ENVELOPES if isinstance(fields.get(name), dict)), None)
    if inner is None or any(name in fields for name in TEXT_FIELDS):
        return fields
    if "lc" in fields and isinstance(class_path := fields.pop("id", None), list) and class_path:
        fields["type"] = class_path[-1]
    return fields | {name: value for name, value in _by_plain_name(inner).items() if value or name in TEXT_FIELDS}


def _by_plain_name(item: dict[Any, Any]) -> Fields:
    return {plain_name(name): value for name, value in item.items()}


def with_few_parts(items: object) -> object:
    """Reading the million parts that fit in a body would hold up the gateway for a second."""
    if isinstance(items, list):
        turns = map(opened, filter(None, map(as_object, items[:MAX_MESSAGES])))
        contents = (turn.get(name) for turn in turns for name in TEXT_FIELDS)
        if sum(len(parts) for parts in contents if isinstance(parts, list)) > MAX_PARTS_IN_ALL:
            raise ValueError(f"must have at most {MAX_PARTS_IN_ALL:,} parts in all")
    return items


def kind_of(fields: Fields) -> str:
    """A key of `ITEMS`."""
    # A role that is given and unknown is never overruled by another field.
    names = [fields["role"]] if fields.get("role") else [fields[name] for name in ROLE_FIELDS if fields.get(name)]
    for name in names:
        if isinstance(name, str) and (known := _ITEM.fullmatch(plain_name(name))):
            return str(known.lastgroup)
    if not names or not isinstance(names[0], str):
        raise ValueError("it has no `role`")
    raise ValueError(f"the role {names[0]!r:.40} is neither user nor assistant, nor a system, tool or reasoning item")


def read_turn(fields: Fields) -> Fields:
    """The `role`, `content` and `id` of speech. Of anything else, only the kind that it is, as its `role`."""
    if (kind := kind_of(fields)) not in ("user", "assistant"):
        return {"role": kind}
    if len(fields) > MAX_FIELDS:
        raise ValueError(f"it has more than {MAX_FIELDS} fields")
    text, beside = "", set[str]()
    for name in TEXT_FIELDS:
        if not text:
            text = _text(fields.get(name), beside)
    # OpenAI's Chat Completions have these beside an empty `content`.
    if not text and isinstance(fields.get("audio"), dict):
        text = _text([fields["audio"] | {"type": "audio"}], beside)
    if fields.get("toolcalls") or fields.get("functioncall"):
        beside.add("tool")
    if not text and (skipped := next((kind for kind in ("tool", "reasoning") if kind in beside), None)):
        return {"role": skipped}
    if not text and fields.keys().isdisjoint((*TEXT_FIELDS, "audio", "refusal", "toolcalls")):
        raise ValueError("it has no `content` or `parts` to take its text from")
    id = next((fields[name] for name in ID_FIELDS if fields.get(name) not in (None, "")), None)
    return {"role": kind, "content": text} | ({} if plain_name(id) in PLACEHOLDER_IDS else {"id": id})


def is_one_exchange(roles: Iterable[str]) -> bool:
    """Whether the side that speaks changes no more than once."""
    return len(list(groupby(roles))) <= 2


def text_of(content: object) -> str:
    """Only top-level text and transcripts are somebody speaking: tool results, thinking and files are not."""
    return _text(content, set())


def _text(content: object, kinds: set[str]) -> str:
    """Adds to `kinds` those of the parts."""
    if content is None or isinstance(content, str):
        return content or ""
    parts = [content] if isinstance(content, dict) else content
    if not isinstance(parts, list):
        raise ValueError("`content` is neither text nor a list of parts")
    if len(parts) > MAX_PARTS or not all(isinstance(part, str | dict) for part in parts):
        raise ValueError(f"`content` must have at most {MAX_PARTS:,} parts, each a string or an object")
    texts, unknown = [], []
    for number, part in enumerate(parts):
        kind, text = ("text", part) if isinstance(part, str) else _read_part(part) if part else ("other", None)
        if not isinstance(text, str | None):
            raise ValueError(f"the text of part {number} is not a string")
        if kind is None:
            unknown.append((number, text))
        else:
            kinds.add(kind)
            texts.append(text or "")
    # Providers keep adding kinds of parts. A new one is refused only where it may be what was said.
    for number, text in unknown:
        if text or not (any(texts) or kinds & {"tool", "reasoning"}):
            raise ValueError(f"part {number} is of no known type, so its text can't be found")
    return "\n".join(filter(None, texts))


def _read_part(part: dict[Any, Any]) -> tuple[str | None, object]:
    """Its kind, if that is known, and its text."""
    if part.get("thought"):
        return "reasoning", None
    if part.get("type"):
        names = [part["type"]]
    else:
        names = ["text"] if part.get("text") else [name for name, value in part.items() if value is not None]
    matches = (_PART.fullmatch(plain_name(name)) for name in names[:MAX_FIELDS])
    kind = next((match.lastgroup for match in matches if match), None)
    if kind == "audio":
        heard = part.get("audio_transcription") or part.get("audioTranscription")
        return kind, heard.get("text") if isinstance(heard, dict) else part.get("transcript")
    if kind == "text" and "text" not in part:
        return None, part.get("content") or part.get("value")
    return kind, part.get("text") if kind in ("text", None) else None
