"""Parameters that several routes take."""

from typing import Annotated

from fastapi import Header, Query

from scrubjay.schemas.common import Asker

Asking = Annotated[Asker, Query()]
IdempotencyKey = Annotated[
    str | None, Header(max_length=256, description="Makes a retry safe: the same request is stored once.")
]
