"""A request's body, read within its limits."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pydantic_core
from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from scrubjay.faults import Invalid, TooLarge
from scrubjay.schemas.common import MAX_BODY_BYTES

MAX_FIELDS = 100


class JsonRequest(Request):
    max_bytes = MAX_BODY_BYTES

    async def body(self) -> bytes:
        if not hasattr(self, "_body"):
            body, declared = bytearray(), int(self.headers.get("content-length", 0))
            async for piece in self.stream():
                body += piece
                if max(declared, len(body)) > self.max_bytes:
                    raise TooLarge(f"The body is larger than {self.max_bytes // 2**20} MiB.")
            self._body = bytes(body)
        return self._body

    async def json(self) -> Any:
        """Unlike the standard library's, this parser refuses lone surrogates, NaN and bottomless nesting."""
        try:
            value = pydantic_core.from_json(
                (await self.body()).removeprefix(codecs.BOM_UTF8), allow_inf_nan=False, cache_strings="keys"
            )
        except ValueError as error:
            raise Invalid(f"The body is not valid JSON or Unicode (is there a lone surrogate?): {error}") from error
        # Listing every unknown field of a huge object would take seconds.
        if isinstance(value, dict) and len(value) > MAX_FIELDS:
            raise Invalid(f"The body has more than {MAX_FIELDS} fields, and no request takes so many.")
        return value


@contextmanager
def blaming_the_body() -> Iterator[None]:
    """A model that fails to validate within is reported as FastAPI reports a bad body."""
    try:
        yield
    except ValidationError as error:
        raise RequestValidationError([each | {"loc": ("body", *each["loc"])} for each in error.errors()]) from None
