"""Embedding by an endpoint, which may be slow, limited, down, or unable to take one particular text."""

import asyncio
from collections.abc import Sequence

import numpy as np
from cachetools import TTLCache
from pydantic import BaseModel, FiniteFloat

from scrubjay.faults import Invalid
from scrubjay_store.adapters.embedding.embedder import EndpointDown, Meaning, Vectors, unit
from scrubjay_store.adapters.embedding.endpoint import Endpoint, RateLimited
from scrubjay_store.domain.space import short_hash

BATCH = 32
QUERY_SECONDS = 3.0
LOADING_SECONDS = 120.0
"""A local server may first have to load its model, and Ollama stops loading when the caller hangs up."""
CHARACTERS_A_SECOND = 200
"""The slowest endpoint that is waited for."""
KEPT_BYTES, KEPT_SECONDS = 128 * 2**20, 3_600
HARMLESS_TEXT = "hello"
TRIES, RETRY_SECONDS = 4, 0.25


class Vector(BaseModel):
    index: int = 0
    """Gemini leaves it out when it is 0."""
    embedding: list[FiniteFloat]


class Embeddings(BaseModel):
    data: list[Vector]


class EndpointBackend:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        # What calls finished before they failed, by the text's hash. Under a rate limit, each try then gets further.
        self._kept: TTLCache[str, Vectors] = TTLCache(KEPT_BYTES, KEPT_SECONDS, getsizeof=lambda row: row.nbytes)
        self._overdue: asyncio.Task[Vectors] | None = None

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """Raises `Invalid` for a text that the endpoint can't take, and `EndpointDown` if it takes none."""
        kept = ((text, self._kept.pop(short_hash((text,)), None)) for text in set(texts))
        found = {text: row for text, row in kept if row is not None}
        missing = [text for text in dict.fromkeys(texts) if text not in found]
        try:
            for start in range(0, len(missing), BATCH):
                await self._fill(found, missing[start : start + BATCH])
        except (EndpointDown, Invalid):
            self._kept.update({short_hash((text,)): row for text, row in found.items()})
            raise
        return np.array([found[text] for text in texts])

    def meaning(self, text: str) -> asyncio.Future[Meaning]:
        return asyncio.ensure_future(self._meaning(text))

    async def _meaning(self, text: str) -> Meaning:
        """A search soon does without the endpoint. One overdue request is left to run, so that a model can load."""
        request = asyncio.create_task(self._request([text]))
        request.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
        try:
            seconds = QUERY_SECONDS + len(text) / CHARACTERS_A_SECOND
            return Meaning((await asyncio.wait_for(asyncio.shield(request), seconds))[0])
        except TimeoutError:
            raise EndpointDown("The /embeddings endpoint did not answer in time") from None
        except Invalid as error:
            raise EndpointDown(str(error)) from error
        finally:
            if self._overdue is None or self._overdue.done():
                self._overdue = request
            else:
                request.cancel()

    async def _fill(self, found: dict[str, Vectors], texts: list[str]) -> None:
        """A status does not say whose fault it is: Gemini answers a bad key with 400, and Ollama a bad text with 500.

        So a text is blamed only if it fails again and again while a harmless one never does.
        """
        for tries in range(1, TRIES + 1):
            try:
                return found.update(zip(texts, await self._request(texts), strict=True))
            except RateLimited:
                raise
            except (EndpointDown, Invalid) as error:
                cause = error
            # Once more each time, or a server that fails every other request would pass for well.
            for _ in range(tries):
                await self._check_well()
            if len(texts) > 1:
                await self._fill(found, texts[: len(texts) // 2])
                return await self._fill(found, texts[len(texts) // 2 :])
            await asyncio.sleep(RETRY_SECONDS)
        raise Invalid(f"{cause} for this text, though it takes others")

    async def _check_well(self) -> None:
        try:
            await self._request([HARMLESS_TEXT])
        except Invalid as error:
            raise EndpointDown(f"{error} for every text, so check its key and model") from error

    async def _request(self, texts: Sequence[str]) -> Vectors:
        seconds = LOADING_SECONDS + sum(map(len, texts)) / CHARACTERS_A_SECOND
        # OpenAI refuses an empty string.
        body = {"input": [text or " " for text in texts]}
        reply = await self._endpoint.post("/embeddings", body, Embeddings, seconds)
        rows = [vector.embedding for vector in sorted(reply.data, key=lambda vector: vector.index)]
        if len(rows) != len(texts) or not all(any(row) and len(row) == len(rows[0]) for row in rows):
            raise EndpointDown("The /embeddings endpoint did not return one vector for each text")
        return unit(np.array(rows, np.float32))
