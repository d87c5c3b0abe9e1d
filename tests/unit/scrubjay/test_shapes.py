"""Each example has the fields that its SDK's own types give it. LangChain and OpenAI write theirs here."""

from datetime import UTC, datetime

import pytest
from langchain_core.load import dumpd
from langchain_core.messages import (
    AIMessage,
    AIMessageChunk,
    ChatMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    message_to_dict,
)
from openai.types.chat import ChatCompletionMessage
from openai.types.realtime import (
    ConversationItemInputAudioTranscriptionCompletedEvent,
    RealtimeConversationItemAssistantMessage,
    RealtimeConversationItemUserMessage,
    ResponseAudioTranscriptDoneEvent,
)
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseReasoningItem
from pydantic import ValidationError

from scrubjay.schemas.messages import NewMessage, NewMessages

HI = "Hi there"
TEXT = {"type": "text", "text": HI}
USER, ASSISTANT = ("user", HI), ("assistant", HI)
SYSTEM, TOOL, REASONING = ("system", ""), ("tool", ""), ("reasoning", "")
MESSAGE = {"type": "message", "status": "completed"}
EVENT = {"content_index": 0, "event_id": "e1", "item_id": "m1", "transcript": HI}


def javascript(name, **kwargs):
    return {"lc": 1, "type": "constructor", "id": ["langchain_core", "messages", name], "kwargs": kwargs}


SHAPES = {
    "Vercel UIMessage": ({"id": "m1", "role": "user", "parts": [TEXT, {"type": "file", "url": "data:,"}]}, USER),
    "Vercel steps": (
        {
            "id": "m1",
            "role": "assistant",
            "parts": [
                {"type": "step-start"},
                {"type": "reasoning", "text": "Hm"},
                {"type": "tool-weather", "toolCallId": "t", "state": "output-available", "output": "Rain"},
                {"type": "data-card", "data": {"text": "Rain"}},
                {"type": "source-url", "sourceId": "s", "url": "https://example.org"},
                TEXT | {"state": "done"},
            ],
        },
        ASSISTANT,
    ),
    "Vercel with both": ({"role": "user", "content": HI, "parts": [TEXT]}, USER),
    "Vercel with empty content": ({"role": "user", "content": "", "parts": [TEXT]}, USER),
    "Vercel tool": ({"role": "assistant", "parts": [{"type": "dynamic-tool", "toolName": "t"}]}, TOOL),
    "Gemini": ({"role": "model", "parts": [{"text": "Hm", "thought": True}, {"text": HI}]}, ASSISTANT),
    "Gemini model_dump": ({"role": "user", "parts": [{"function_call": None, "text": HI, "thought": None}]}, USER),
    "Gemini heard": ({"role": "user", "parts": [{"text": None, "audio_transcription": {"text": HI}}]}, USER),
    "Gemini tool": ({"role": "user", "parts": [{"functionResponse": {"name": "f", "response": {}}}]}, TOOL),
    "Gemini image": ({"role": "user", "parts": [{"inlineData": {"data": "AA=="}}]}, ("user", "")),
    "Anthropic": ({"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm"}, TEXT]}, ASSISTANT),
    "Anthropic tool": ({"role": "user", "content": [{"type": "tool_result", "content": [TEXT]}]}, TOOL),
    "Anthropic thinking": ({"role": "assistant", "content": [{"type": "redacted_thinking", "data": "x"}]}, REASONING),
    "LangChain JS": (javascript("HumanMessage", content=HI, id="m1", additional_kwargs={}), USER),
    "LangChain JS chunk": (javascript("AIMessageChunk", content=[TEXT], tool_calls=[]), ASSISTANT),
    "LangChain JS tool": (javascript("ToolMessage", content="Rain", tool_call_id="t"), TOOL),
    "LangChain JS stored": ({"type": "generic", "data": {"content": HI, "role": "user"}}, USER),
    "LangChain pair": (("human", HI), USER),
    "Chat audio": (
        ChatCompletionMessage(role="assistant", audio={"id": "a", "data": "", "expires_at": 1, "transcript": HI}),
        ASSISTANT,
    ),
    "Chat call": (ChatCompletionMessage(role="assistant", function_call={"name": "f", "arguments": "{}"}), TOOL),
    "Responses": (
        ResponseOutputMessage(
            id="m1", role="assistant", content=[{"type": "output_text", "text": HI, "annotations": []}], **MESSAGE
        ),
        ASSISTANT,
    ),
    "Responses call": (ResponseFunctionToolCall(type="function_call", name="f", arguments="", call_id="t"), TOOL),
    "Responses output": ({"type": "function_call_output", "call_id": "t", "output": "Rain"}, TOOL),
    "Responses reasoning": (ResponseReasoningItem(type="reasoning", id="r", summary=[]), REASONING),
    "Responses developer": ({"role": "developer", "content": 7}, SYSTEM),
    "Realtime user": (
        RealtimeConversationItemUserMessage(
            role="user", content=[{"type": "input_audio", "transcript": HI}], **MESSAGE
        ),
        USER,
    ),
    "Realtime assistant": (
        RealtimeConversationItemAssistantMessage(
            role="assistant", content=[{"type": "output_audio", "transcript": HI}], **MESSAGE
        ),
        ASSISTANT,
    ),
    "Realtime heard": (
        ConversationItemInputAudioTranscriptionCompletedEvent(
            type="conversation.item.input_audio_transcription.completed",
            usage={"type": "duration", "seconds": 1},
            **EVENT,
        ),
        USER,
    ),
    "Realtime spoken": (
        ResponseAudioTranscriptDoneEvent(
            type="response.output_audio_transcript.done", output_index=0, response_id="r", **EVENT
        ),
        ASSISTANT,
    ),
    "Realtime event": ({"type": "conversation.item.done", "item": {"role": "user", "content": [TEXT]}}, USER),
    "Agents realtime": (
        {"itemId": "m1", "role": "assistant", "content": [{"type": "audio", "transcript": HI}]},
        ASSISTANT,
    ),
    "Agents result": ({"type": "function_call_result", "callId": "t", "output": TEXT}, TOOL),
}
LANGCHAIN = [
    (HumanMessage(HI, id="m1"), USER),
    (AIMessage([{"type": "reasoning", "reasoning": "Hm"}, TEXT], id="m1"), ASSISTANT),
    (AIMessageChunk(HI, id="m1"), ASSISTANT),
    (ChatMessage(HI, role="user", id="m1"), USER),
    (AIMessage("", tool_calls=[{"name": "f", "args": {}, "id": "t"}]), TOOL),
    (ToolMessage("Rain", tool_call_id="t"), TOOL),
    (SystemMessage("Be brief"), SYSTEM),
]
SHAPES |= {
    f"LangChain {write.__name__} {number}": (write(message), read)
    for number, (message, read) in enumerate(LANGCHAIN)
    for write in (dumpd, message_to_dict, HumanMessage.model_dump)
}


def request(*items):
    """As the gateway reads what the Python client has validated and sent."""
    checked = NewMessages(user_id="ana", messages=items)
    return NewMessages.model_validate_json(checked.model_dump_json(exclude_unset=True))


@pytest.mark.parametrize("name", SHAPES)
def test_each_sdks_shape_is_read(name):
    item, expected = SHAPES[name]
    item = item.model_dump() if hasattr(item, "model_dump") else item
    [turn] = request(item).messages
    assert (turn.role, turn.content, turn.unused_time) == (*expected, None)
    assert turn.id == ("m1" if "m1" in str(item) else None)


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"role": "customer", "type": "human", "content": HI}, "the role 'customer' is neither"),
        ({"content": HI}, "no `role`"),
        ({"type": "message", "content": HI}, "the role 'message' is neither"),
        ({"role": "user", "body": HI}, "no `content` or `parts`"),
        ({"type": "human", "data": {"body": HI}}, "no `content` or `parts`"),
        ({"role": "user", "content": [{"type": "speech", "words": HI}]}, "part 0 is of no known type"),
        ({"role": "user", "content": [TEXT, {"type": "markdown", "text": HI}]}, "part 1 is of no known type"),
        ({"role": "user", "parts": [{"type": "text", "content": HI}]}, "part 0 is of no known type"),
        ({"role": "user", "parts": [{"text": {"value": HI}}]}, "the text of part 0 is not a string"),
    ],
)
def test_a_turn_that_cannot_be_read_is_named(item, cause):
    with pytest.raises(ValidationError) as refused:
        request({"role": "user", "content": HI}, item)
    [error] = refused.value.errors()
    assert error["loc"] == ("messages", 1)
    assert cause in error["msg"]


def test_what_is_skipped_is_counted():
    items = [{"role": "system"}, {"role": "tool"}, {"type": "web_search_call"}, {"role": "user", "content": " "}]
    assert request(*items, ("user", HI)).skipped() == {"system": 1, "tool": 2, "no_text": 1}


@pytest.mark.parametrize(("given", "kept"), [("__fake_id__", None), ("FAKE_ID", None), ("", None), (0, "0")])
def test_a_placeholder_is_no_id(given, kept):
    assert NewMessage(role="assistant", content=HI, id=given).id == kept


@pytest.mark.parametrize(
    "fields",
    [
        {"sent_at": "2020-05-01T00:00:00Z"},
        {"createdAt": "2020-05-01T00:00:00.000Z", "updatedAt": "2024-01-01"},
        {"ts": "1588291200.000000"},
        {"created": 1588291200},
        {"DateSent": "2020-05-01"},
        {"timestamp_ms": 1588291200000},
        {"edited": True, "updated_at": "2020-05-01"},
        {"metadata": {"createdAt": 1588291200000}},
    ],
)
def test_a_time_is_found_under_other_names(fields):
    [turn] = request({"role": "user", "content": HI} | fields).messages
    assert turn.timestamp == datetime(2020, 5, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"sent_at": "01/05/2020"}, "neither ISO 8601 nor Unix time"),
        ({"time": "2999-01-01"}, "in the future"),
        ({"stamp": "2020-05-01T00:00:00Z"}, "`stamp` looks like a time"),
        ({"delivered_at": 1588291200}, "`deliveredat` looks like a time"),
        ({"response_time": 1.5, "chat": 1588291200, "expires_at": "2020-05-01", "version": "1.2.30"}, None),
    ],
)
def test_a_time_that_is_not_used_is_reported(fields, warning):
    sent = request({"role": "user", "content": HI} | fields)
    assert sent.messages[0].timestamp is None
    assert [warning in found and found.startswith("messages.0") for found in sent.warnings()] == [True] * bool(warning)
