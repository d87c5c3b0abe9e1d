"""Reads the model's reply as it passes, and knows whether it came to its end."""

from typing import Any

import msgspec

from scrubjay.schemas.shapes import text_of


class _Message(msgspec.Struct):
    content: Any = None


class _Choice(msgspec.Struct):
    index: int | None = None
    message: _Message | None = None
    delta: _Message | None = None
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    """A whole completion, or one event of a stream."""

    choices: list[_Choice] | None = None
    error: Any = None


class Reply:
    """Of several choices, the first."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._finished = False
        self.failed = False
        """The upstream reported an error, or sent what can't be read."""

    @property
    def text(self) -> str:
        """Empty unless the reply is whole."""
        return "".join(self._pieces) if self._finished and not self.failed else ""

    def read_whole(self, body: bytes) -> None:
        self._read(body)
        self._finished = True

    def read_events(self, lines: bytes) -> None:
        for line in lines.splitlines():
            field, _, value = line.partition(b":")
            if field == b"error" or (field, value.strip()) == (b"event", b"error"):
                self.failed = True
            elif field == b"data" and value.strip() == b"[DONE]":
                self._finished = True
            elif field == b"data" and value.strip():
                self._read(value)

    def _read(self, data: bytes) -> None:
        try:
            completion = msgspec.json.decode(data, type=_Completion)
            self.failed |= bool(completion.error)
            for choice in completion.choices or ():
                if not choice.index:
                    self._pieces.append(text_of((choice.delta or choice.message or _Message()).content))
                    self._finished |= bool(choice.finish_reason)
                    self.failed |= choice.finish_reason in ("error", "abort")
        except ValueError:
            self.failed = True
