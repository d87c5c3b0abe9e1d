"""What a call's `X-Scrubjay-…` headers ask for."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.datastructures import Headers

from scrubjay.client.errors import describe
from scrubjay.faults import Invalid
from scrubjay.schemas.common import Id, Name

PREFIX = "x-scrubjay-"


class Options(BaseModel):
    # A misspelt header must not leave memory on for a call that meant to turn it off.
    model_config = ConfigDict(extra="forbid", alias_generator=lambda name: PREFIX + name.replace("_", "-"))

    user: Id | None = None
    memory: Literal["on", "read-only", "write-only", "off"] = "on"
    conversation: Id | None = None
    project: Name | None = None
    agent: Id | None = None
    max_tokens: int = Field(800, ge=1, le=100_000)

    @classmethod
    def of(cls, headers: Headers) -> "Options":
        ours = {name.decode(): value for name, value in headers.raw if name.startswith(PREFIX.encode()) and value}
        try:
            return cls.model_validate_strings({name: value.decode() for name, value in ours.items()})
        except UnicodeDecodeError:
            raise Invalid("An X-Scrubjay header is not UTF-8.") from None
        except ValidationError as error:
            raise Invalid(describe(error)) from None

    @property
    def reads(self) -> bool:
        return self.memory in ("on", "read-only")

    @property
    def writes(self) -> bool:
        return self.memory in ("on", "write-only")
