"""The real SDKs, on the fake model. Each is imported by its tests, so that collecting these stays quick."""

import json

import pytest

from tests.fake_model import calling

QUESTION = "Is it warm enough for my kayak?"


@pytest.fixture(autouse=True)
def known(client, model_in_environment, chat_model):
    client.add("ana", [("user", "I'm allergic to sesame."), ("user", "I bought a red kayak last spring.")], wait=True)
    chat_model.answers.extend(["Hi!", calling("weather"), "It is."])


def weather() -> str:
    """The weather."""
    return "I live in a tool."


def check(client, chat_model, source):
    """After a greeting, and then a question that was answered with a tool."""
    prompt = json.dumps(chat_model.prompt)
    places = [
        prompt.index(words) for words in ("Be brief", "sesame", "Hello", "Hi!", "red kayak", QUESTION, "in a tool")
    ]
    assert places == sorted(places)
    stored = [message for message in client.messages("ana") if message.source == source]
    assert [message.content for message in stored] == ["Hello", "Hi!", QUESTION, "It is."]
    assert len({message.conversation_id for message in stored}) == 1


def texts_of(client, items):
    """What `add` stores of an SDK's own objects, when it is given them twice."""
    accepted = [client.add("bo", items, conversation_id="c") for _ in range(2)]
    assert accepted[1].stored == 0
    return [(message.role, message.content) for message in client.messages("bo")]


@pytest.mark.parametrize("stream", [False, True])
async def test_the_openai_agents_sdk(client, chat_model, stream):
    from agents import Agent, OpenAIChatCompletionsModel, RunConfig, Runner, SQLiteSession, function_tool
    from openai import AsyncOpenAI

    from scrubjay.integrations.openai_agents import ScrubjayMemory

    memory, session = ScrubjayMemory("ana"), SQLiteSession("chat")
    options = {
        "session": session,
        "run_config": RunConfig(call_model_input_filter=memory.recall, tracing_disabled=True),
    }
    async with AsyncOpenAI() as openai:
        model = OpenAIChatCompletionsModel("fake", openai)
        agent = Agent("Helper", instructions="Be brief.", model=model, tools=[function_tool(weather)])
        for text in ("Hello", QUESTION):
            if stream:
                result = Runner.run_streamed(agent, text, **options)
                assert [event async for event in result.stream_events()]
            else:
                result = await Runner.run(agent, text, **options)
            await memory.store(result)
    check(client, chat_model, "openai-agents")
    assert "scrubjay-" not in json.dumps(await session.get_items())
    assert texts_of(client, [("user", QUESTION), *result.new_items]) == [("user", QUESTION), ("assistant", "It is.")]


@pytest.mark.parametrize("stream", [False, True])
async def test_pydantic_ai(client, chat_model, stream):
    from pydantic_ai import Agent, BinaryContent

    from scrubjay.integrations.pydantic_ai import ScrubjayMemory

    memory = ScrubjayMemory(lambda run: run.deps)
    history = []
    async with Agent("openai-chat:fake", instructions="Be brief.", tools=[weather], capabilities=[memory]) as agent:
        for prompt in ("Hello", [QUESTION, BinaryContent(b"\x89PNG", media_type="image/png")]):
            if stream:
                async with agent.run_stream(prompt, deps="ana", message_history=history) as result:
                    await result.get_output()
            else:
                result = await agent.run(prompt, deps="ana", message_history=history)
            history = result.all_messages()
    check(client, chat_model, "pydantic-ai")
    assert b"scrubjay-" not in result.all_messages_json()
    said = [("user", "Hello"), ("assistant", "Hi!"), ("user", QUESTION), ("assistant", "It is.")]
    assert texts_of(client, json.loads(result.all_messages_json()) if stream else history) == said
