"""A chat loop with memory, for any OpenAI-compatible model.

    pip install openai
    python examples/openai_chat.py ana

It needs a running Scrubjay, and `OPENAI_API_KEY`. `OPENAI_BASE_URL` and `OPENAI_MODEL` choose another model.
"""

import os
import sys
from uuid import uuid4

from openai import OpenAI

from scrubjay import Client

MODEL = os.environ.get("OPENAI_MODEL", "gpt-4o-mini")


def chat(user_id: str) -> None:
    model, memory = OpenAI(), Client()
    conversation_id, history = uuid4().hex, []
    for line in filter(str.strip, sys.stdin):
        question = {"role": "user", "content": line.strip()}
        # The prompt holds this conversation already, so recall only the others.
        known = memory.context(user_id, question["content"], exclude_conversation_id=conversation_id, fail_open=True)
        system = {"role": "system", "content": f"You are a helpful assistant.\n\n{known.text}"}
        answer = model.chat.completions.create(model=MODEL, messages=[system, *history, question]).choices[0].message
        print(answer.content, flush=True)
        history += [question, {"role": "assistant", "content": answer.content}]
        memory.add(user_id, [question, answer], conversation_id=conversation_id, fail_open=True)


if __name__ == "__main__":
    chat(sys.argv[1])
