"""A chat loop that has no code for memory: it calls the model through Scrubjay's chat proxy.

    pip install openai
    python examples/proxy_chat.py ana

It needs a Scrubjay that runs with `SCRUBJAY_PROXY_URL`, and `SCRUBJAY_API_KEY`. `OPENAI_MODEL` chooses another model.
"""

import os
import sys

from openai import OpenAI

MODEL = os.environ.get("OPENAI_MODEL", "gpt-4o-mini")
SCRUBJAY_URL = os.environ.get("SCRUBJAY_URL", "http://127.0.0.1:8420")


def chat(user_id: str) -> None:
    model = OpenAI(
        base_url=f"{SCRUBJAY_URL}/v1",
        api_key=os.environ["SCRUBJAY_API_KEY"],
        default_headers={"X-Scrubjay-User": user_id},
    )
    history = []
    for line in filter(str.strip, sys.stdin):
        history.append({"role": "user", "content": line.strip()})
        answer = ""
        for chunk in model.chat.completions.create(model=MODEL, messages=history, stream=True):
            if chunk.choices and (piece := chunk.choices[0].delta.content):
                print(piece, end="", flush=True)
                answer += piece
        print()
        history.append({"role": "assistant", "content": answer})


if __name__ == "__main__":
    chat(sys.argv[1])
