"""Memory for Pydantic AI."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, Unpack

from pydantic_ai import AgentRunResult, RunContext
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.messages import InstructionPart, ModelRequest, UserPromptPart
from pydantic_ai.models import ModelRequestContext

from scrubjay.integrations.chat_memory import ChatMemory, Options

Deps = TypeVar("Deps")


class ScrubjayMemory(AbstractCapability[Deps]):
    """Recalls for each request, and stores each finished run. `user_id` may be a function of the run's context."""

    def __init__(self, user_id: str | Callable[[RunContext[Deps]], str], **options: Unpack[Options]) -> None:
        super().__init__()
        self._user_of = user_id if callable(user_id) else lambda _: user_id
        self._memory = ChatMemory("pydantic-ai", **options)

    async def prepare_model_request(
        self, ctx: RunContext[Deps], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        """The stable part ends the instructions, and the rest goes before the user's last turn. No history keeps it."""
        messages, parameters = list(request_context.messages), request_context.model_request_parameters
        context = await self._memory.recall(self._user_of(ctx), messages)
        if context.stable:
            # Marked dynamic, so that a provider's cache of the agent's own instructions is shared by all users.
            instructions = [*(parameters.instruction_parts or ()), InstructionPart(context.stable, dynamic=True)]
            parameters = replace(parameters, instruction_parts=instructions)
        for place, message in reversed(list(enumerate(messages))) if context.dynamic else ():
            if isinstance(message, ModelRequest) and any(isinstance(part, UserPromptPart) for part in message.parts):
                messages[place] = _with_before_prompt(message, context.dynamic)
                break
        return replace(request_context, messages=messages, model_request_parameters=parameters)

    async def after_run(self, ctx: RunContext[Deps], *, result: AgentRunResult[Any]) -> AgentRunResult[Any]:
        await self._memory.store(self._user_of(ctx), ctx.conversation_id, result.new_messages())
        return result


def _with_before_prompt(request: ModelRequest, text: str) -> ModelRequest:
    """Inside the user's turn. In a chat's first request, a system part would go ahead of the instructions."""
    parts = list(request.parts)
    place, prompt = next((place, part) for place, part in enumerate(parts) if isinstance(part, UserPromptPart))
    content = f"{text}\n{prompt.content}" if isinstance(prompt.content, str) else [text, *prompt.content]
    parts[place] = replace(prompt, content=content)
    return replace(request, parts=parts)
