"""The JSON Lines of an export and of a backup. Every line has a `kind`.

An export is a `header`, the user's records, and a `trailer` that counts them. A backup is a `backup` line, `key`,
`agent`, `policy` and `erasure` lines, every user's export (with vectors), and an `end` line that counts those.
"""

import codecs
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import IO, Annotated, Any, Literal, TypeVar

import msgspec
from pydantic import BaseModel, ValidationError

from scrubjay.faults import Invalid
from scrubjay_store.domain.policy import Forgetting, Policy
from scrubjay_store.domain.records import FORMAT_VERSION, KINDS, Record
from scrubjay_store.domain.space import Space
from scrubjay_store.migration import format_1

MAX_LINE_BYTES = 32 * 2**20

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)


class Line(msgspec.Struct):
    kind: str
    record: msgspec.Raw = msgspec.Raw(b"null")


class Opening(msgspec.Struct, kw_only=True):
    kind: str
    format: Literal["scrubjay"]
    version: int


class Header(Opening, kw_only=True):
    user_id: str
    tenant: str
    created_at: datetime
    revision: Annotated[int, msgspec.Meta(ge=0, lt=2**62)]
    secret: Annotated[bytes, msgspec.Meta(max_length=64)]
    """The key of the user's digests, without which repeats and erasures would not be recognised."""
    policy: Policy = Policy()
    imported_at: datetime | None = None
    forgettings: tuple[Forgetting, ...] = ()
    has_gone_off_record: bool = False


class Closing(msgspec.Struct):
    kind: str
    counts: dict[str, int]


def line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def record_line(kind: str, record: Any) -> bytes:
    return line({"kind": kind, "record": record})


def lines_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.readline, MAX_LINE_BYTES), b"")


class Reader:
    """Takes a file's lines in order, and names the line where something is wrong."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        stripped = (text.removeprefix(codecs.BOM_UTF8).strip() for text in lines)
        self._lines = ((number, text) for number, text in enumerate(stripped, 1) if text)
        self._number, self._text, self._version = 0, b"", FORMAT_VERSION

    def advance(self) -> bool:
        """Moves to the next line, if there is one."""
        following = next(self._lines, None)
        self._number, self._text = following or (self._number, self._text)
        return following is not None

    def next(self) -> str:
        """Moves to the next line, and returns its kind."""
        if not self.advance():
            raise Invalid(f"The file is truncated: it ends at line {self._number}, without its closing line.")
        return self.read(Line).kind

    def read(self, shape: type[T], text: bytes | msgspec.Raw | None = None) -> T:
        try:
            return msgspec.json.decode(self._text if text is None else text, type=shape)
        except (ValueError, RecursionError) as error:
            raise self.fault(f"is damaged or truncated ({error})") from error

    def record(self, shape: type[T]) -> T:
        return self.read(shape, self.read(Line).record)

    def model(self, shape: type[Model]) -> Model:
        try:
            return shape.model_validate(self.record(dict[str, Any]))
        except ValidationError as error:
            raise self.fault("is damaged") from error

    def fault(self, what: str) -> Invalid:
        return Invalid(f"Line {self._number} {what}.")

    def open(self, kind: str) -> None:
        if self.next() != kind:
            raise self.fault(f"should be a Scrubjay `{kind}` line")
        self._version = version = self.read(Opening).version
        if version > FORMAT_VERSION:
            raise Invalid(
                f"The file has format {version}, and this release reads up to {FORMAT_VERSION}. Upgrade Scrubjay."
            )

    def close(self, counts: Counter[str]) -> None:
        if Counter(self.read(Closing).counts) != counts:
            raise self.fault("counts other records than the file holds, so some are missing or were added")

    def end(self) -> None:
        if next(self._lines, None):
            raise self.fault("closes the file, but more follows")

    def records(self, space: Space) -> Iterator[Record]:
        """Those of one user, in today's format, up to and including the check of the trailer."""
        if self._version == FORMAT_VERSION:
            return self._records(KINDS)
        return format_1.upgraded(space, self._records(format_1.KINDS))

    def _records(self, kinds: Mapping[str, type[Record]]) -> Iterator[Record]:
        counts: Counter[str] = Counter()
        while (kind := self.next()) != "trailer":
            if kind not in kinds:
                raise self.fault("is of an unknown kind")
            counts[kind] += 1
            yield self.record(kinds[kind])
        self.close(counts)
