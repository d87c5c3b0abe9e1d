from dataclasses import dataclass, field

import pytest
from openai import OpenAI

from tests.e2e.caller import Caller, ok, reply, turn
from tests.stacks import eventually


@dataclass
class Chat:
    """An app that keeps its history and sends all of it, or its last `window` turns, with each call."""

    openai: OpenAI
    window: int = 1_000
    history: list = field(default_factory=list)

    def say(self, text, stream=False, **headers):
        self.history.append(turn(text))
        self.history.append(reply(self.ask(self.history[-self.window :], stream, **headers)))
        return self.history[-1]["content"]

    def ask(self, messages, stream=False, **headers):
        headers = {f"X-Scrubjay-{name.replace('_', '-')}": value for name, value in headers.items()}
        made = self.openai.chat.completions.create(
            model="fake", messages=messages, stream=stream, extra_headers=headers
        )
        if stream:
            return "".join(chunk.choices[0].delta.content or "" for chunk in made)
        return made.choices[0].message.content


@pytest.fixture
def key(api, user):
    return ok(api.post("/keys", json={"user_id": user}))["key"]


@pytest.fixture
def openai(stack, key, chat_model):
    with OpenAI(base_url=f"{stack.url}/v1", api_key=key, max_retries=0) as client:
        yield client


@pytest.fixture
def new_chat(openai):
    return lambda **options: Chat(**{"openai": openai} | options)


@pytest.fixture
def stored(me: Caller, new_chat, chat_model):
    """Each conversation's texts. A user's exchanges are stored in order, so a last one shows that all are in."""

    def conversations():
        chat_model.answers.clear()
        new_chat().say("That is all.", conversation="last")
        eventually(lambda: me.texts(conversation_id="last"))
        found = {}
        for message in me.get("/messages")["items"]:
            found.setdefault(message["conversation_id"], []).append(message["content"])
        return [texts for name, texts in found.items() if name != "last"]

    return conversations
