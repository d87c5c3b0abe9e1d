"""`/v1/chat/completions` and `/v1/models`."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

import structlog
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError

from scrubjay.client.errors import describe
from scrubjay.faults import Fault, Invalid, NotFound
from scrubjay.schemas.common import Id
from scrubjay.schemas.memories import Write
from scrubjay.schemas.recall import Context, ContextRequest
from scrubjay.settings import Settings
from scrubjay_gateway import metrics
from scrubjay_gateway.auth import secret_of
from scrubjay_gateway.body import JsonRequest
from scrubjay_gateway.proxy import errors
from scrubjay_gateway.proxy.options import Options
from scrubjay_gateway.proxy.prompt import Prompt, spoken
from scrubjay_gateway.proxy.recorder import Exchange, Recorder
from scrubjay_gateway.proxy.relay import Relay
from scrubjay_gateway.proxy.spool import Spool
from scrubjay_gateway.proxy.upstream import Upstream
from scrubjay_store.facade import Access, Store, is_outage

log = structlog.get_logger()

PATIENCE_SECONDS = 2.0
"""How long a chat waits for memory before it goes on without."""
HISTORY_TURNS = 6
SOURCE = "proxy"
_USER_ID: TypeAdapter[str] = TypeAdapter(Id)


class ChatRequest(JsonRequest):
    max_bytes = 64 * 2**20  # Images come inside the body.


@dataclass(frozen=True)
class Proxy:
    store: Store
    upstream: Upstream
    recorder: Recorder
    inline: bool


@asynccontextmanager
async def serving(app: FastAPI, settings: Settings) -> AsyncIterator[None]:
    """Turns the proxy on, if the settings name an upstream."""
    if settings.proxy_url is None:
        yield
        return
    store: Store = app.state.store
    assert settings.api_key is not None  # The store has checked.
    async with (
        aclosing(Upstream(settings.proxy_url, settings.proxy_api_key)) as upstream,
        aclosing(Recorder(store, Spool(settings.home, settings.api_key))) as recorder,
    ):
        recorder.resume()
        app.state.proxy = Proxy(store, upstream, recorder, settings.proxy_inline)
        yield


class _OpenAiRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def with_openai_errors(request: Request) -> Response:
            try:
                return await handle(request)
            except Exception as error:
                if isinstance(error, Fault) or is_outage(error):
                    return errors.answer(error)
                raise

        return with_openai_errors


router = APIRouter(prefix="/v1", route_class=_OpenAiRoute, include_in_schema=False)


@router.post("/chat/completions")
async def chat_completions(request: Request) -> Response:
    began = datetime.now(UTC)
    proxy, access, is_confirmed = await _admit(request)
    options = Options.of(request.headers)
    prompt = Prompt.of(await ChatRequest(request.scope, request.receive).body())
    if options.memory == "off":
        return Relay(proxy.upstream, proxy.upstream.request("/chat/completions", request.headers, prompt.body))

    write = Write(
        user_id=access.key.user_id or options.user or _user_in(prompt),
        conversation_id=options.conversation,
        project=options.project,
        agent_id=access.agent(options.agent),
        source=SOURCE,
    )
    body, headers = prompt.body, {}
    if options.reads:
        context = await _recall(proxy.store, access, write, prompt, options.max_tokens) if is_confirmed else None
        metrics.PROXY.labels("read", "ok" if context else "failed").inc()
        headers["X-Scrubjay-Context"] = str(context.tokens) if context else "unavailable"
        body = prompt.with_context(context, inline=proxy.inline) if context else body

    def record(reply: str) -> None:
        if not options.writes or access.key.read_only:
            return
        new = [turn.model_copy(update={"timestamp": began}) for turn in prompt.new_turns()]
        if answer := spoken("assistant", reply):
            new.append(answer.model_copy(update={"timestamp": datetime.now(UTC)}))
        if new:
            history = prompt.history(HISTORY_TURNS)
            exchange = Exchange(secret_of(request), access.tenant, write, history, new, prompt.said_before)
            proxy.recorder.record(exchange)

    return Relay(proxy.upstream, proxy.upstream.request("/chat/completions", request.headers, body), headers, record)


@router.get("/models")
async def list_models(request: Request) -> Response:
    proxy, _, _ = await _admit(request)
    return Relay(proxy.upstream, proxy.upstream.request("/models", request.headers))


@router.get("/models/{model:path}")
async def get_model(model: str, request: Request) -> Response:
    proxy, _, _ = await _admit(request)
    # The name must not lead to another of the upstream's routes, even if that decodes it twice.
    if ".." in model or "%" in model or len(model) > 1_000:
        raise NotFound("No model has this name.")
    return Relay(proxy.upstream, proxy.upstream.request(f"/models/{quote(model, safe='/:@')}", request.headers))


@router.post("/responses")
@router.post("/completions")
@router.post("/embeddings")
async def unserved() -> None:
    """OpenAI's clients would report a bare 404 as "no body"."""
    raise NotFound("The chat proxy serves only Chat Completions and /v1/models. Send this call straight to the model.")


async def _admit(request: Request) -> tuple[Proxy, Access, bool]:
    """The proxy, the caller, and whether MongoDB confirmed their key. In an outage, one seen lately will do."""
    store: Store = request.app.state.store
    secret = secret_of(request)
    lately = store.keys.known_lately(secret)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS if lately else None):
            access, is_confirmed = await store.keys.authenticate(secret), True
    except Exception as error:
        if lately is None or not (isinstance(error, TimeoutError) or is_outage(error)):
            raise
        access, is_confirmed = lately, False
    if (proxy := getattr(request.app.state, "proxy", None)) is None:
        raise NotFound(
            "The chat proxy is off. Start Scrubjay with SCRUBJAY_PROXY_URL set to the model's API, "
            "such as http://localhost:11434/v1 for Ollama."
        )
    return proxy, access, is_confirmed


def _user_in(prompt: Prompt) -> str:
    if prompt.user in (None, ""):
        raise Invalid(
            "Say whose memory to use: with a key that is bound to a user, the header X-Scrubjay-User, "
            "or `user` in the body."
        )
    try:
        return _USER_ID.validate_python(prompt.user)
    except ValidationError as error:
        raise Invalid(f"user: {describe(error)}") from None


async def _recall(store: Store, access: Access, write: Write, prompt: Prompt, max_tokens: int) -> Context | None:
    """`None` if memory fails or is slow, for whatever reason."""
    request = ContextRequest(
        user_id=write.user_id,
        also=access.key.also,
        project=write.project,
        agent_id=write.agent_id,
        query=prompt.question,
        in_prompt=prompt.texts,
        max_tokens=max_tokens,
    )
    recalling = asyncio.create_task(store.searches.context(access, request))
    try:
        # Shielded, so that a user whose index takes long to build has it by their next turn.
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await asyncio.shield(recalling)
    except Exception as error:
        log.warning("a chat goes on without memory", exc_info=error)
        return None
