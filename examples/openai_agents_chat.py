"""An agent of the OpenAI Agents SDK with memory.

    pip install '.[openai-agents]'
    python examples/openai_agents_chat.py ana

It needs a running Scrubjay, and `OPENAI_API_KEY`. `OPENAI_BASE_URL` and `OPENAI_MODEL` choose another model.
"""

import asyncio
import os
import sys

from agents import Agent, OpenAIChatCompletionsModel, RunConfig, Runner, SQLiteSession
from openai import AsyncOpenAI

from scrubjay.integrations.openai_agents import ScrubjayMemory

MODEL = os.environ.get("OPENAI_MODEL", "gpt-4o-mini")


async def chat(user_id: str) -> None:
    async with AsyncOpenAI() as openai:
        agent = Agent(
            "Helper", instructions="You are a helpful assistant.", model=OpenAIChatCompletionsModel(MODEL, openai)
        )
        memory, session = ScrubjayMemory(user_id), SQLiteSession("chat")
        # The SDK's traces would send each prompt, with its memories, to OpenAI.
        config = RunConfig(call_model_input_filter=memory.recall, tracing_disabled=True)
        for line in filter(str.strip, sys.stdin):
            result = await Runner.run(agent, line.strip(), session=session, run_config=config)
            print(result.final_output, flush=True)
            await memory.store(result)


if __name__ == "__main__":
    asyncio.run(chat(sys.argv[1]))
