"""A Pydantic AI agent with memory. One agent serves every user: a run's `deps` say whose memory it has.

    pip install '.[pydantic-ai]' openai
    python examples/pydantic_ai_chat.py ana

It needs a running Scrubjay, and `OPENAI_API_KEY`. `OPENAI_BASE_URL` and `OPENAI_MODEL` choose another model.
"""

import asyncio
import os
import sys

from pydantic_ai import Agent

from scrubjay.integrations.pydantic_ai import ScrubjayMemory

agent = Agent(
    f"openai-chat:{os.environ.get('OPENAI_MODEL', 'gpt-4o-mini')}",
    instructions="You are a helpful assistant.",
    deps_type=str,
    capabilities=[ScrubjayMemory(lambda run: run.deps)],
)


async def chat(user_id: str) -> None:
    history = []
    async with agent:
        for line in filter(str.strip, sys.stdin):
            result = await agent.run(line.strip(), deps=user_id, message_history=history)
            print(result.output, flush=True)
            history = result.all_messages()


if __name__ == "__main__":
    asyncio.run(chat(sys.argv[1]))
