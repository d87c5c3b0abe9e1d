"""Memory for the OpenAI Agents SDK."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any, Unpack
from uuid import uuid4

from agents import ItemHelpers
from agents.result import RunResultBase
from agents.run import CallModelData, ModelInputData

from scrubjay.integrations.chat_memory import ChatMemory, Options


class ScrubjayMemory:
    """One user's memory in one chat. `recall` is a run's `call_model_input_filter`, and `store` takes its result."""

    def __init__(self, user_id: str, conversation_id: str | None = None, **options: Unpack[Options]) -> None:
        self._user_id, self._conversation_id = user_id, conversation_id or uuid4().hex
        self._memory = ChatMemory("openai-agents", **options)

    async def recall(self, call: CallModelData[Any]) -> ModelInputData:
        """The stable part ends the instructions, and the rest goes before the user's last turn. No session keeps it."""
        items = list(call.model_data.input)
        context = await self._memory.recall(self._user_id, items)
        if context.dynamic:
            last = max((place for place, item in enumerate(items) if _role(item) == "user"), default=0)
            items.insert(last, {"role": "system", "content": context.dynamic})
        instructions = "\n\n".join(filter(None, (call.model_data.instructions, context.stable)))
        return ModelInputData(items, instructions or None)

    async def store(self, result: RunResultBase) -> None:
        """Stores what the user said for this run, and the agents' messages. Read a stream to its end first."""
        given = ItemHelpers.input_to_new_input_list(result.input)
        # With a session, the input begins with the history, which ends with an answer or a tool's result.
        new = list(takewhile(lambda item: _role(item) in ("user", "system", "developer"), reversed(given)))[::-1]
        await self._memory.store(self._user_id, self._conversation_id, [*new, *result.new_items])


def _role(item: Mapping[str, Any]) -> object:
    return item.get("role")
