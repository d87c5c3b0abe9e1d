"""The parts of an index as bytes. They hold data alone, and are decoded against a type."""

import zlib
from collections.abc import Callable, Iterator, MutableMapping
from functools import cache
from itertools import islice
from typing import Any, Protocol, TypeVar

import msgspec

Value = TypeVar("Value")

BLOCK = 32
"""How many values are compressed together."""

unpack = msgspec.msgpack.decode
_decoder = cache(msgspec.json.Decoder)


def pack(*parts: object) -> bytes:
    """A part that was packed itself unpacks as a `memoryview`, without being copied."""
    return msgspec.msgpack.encode(parts)


class Part(Protocol):
    def dump(self) -> bytes: ...
    def restore(self, data: memoryview) -> None:
        """Into a new, empty one."""


def dump_all(parts: list[Part]) -> bytes:
    return pack(*(part.dump() for part in parts))


def restore_all(parts: list[Part], data: memoryview) -> None:
    for part, stored in zip(parts, unpack(data, type=list[memoryview]), strict=True):
        part.restore(stored)


def from_json(shape: Any) -> Callable[[bytes], Any]:
    return _decoder(shape).decode


class Packed(MutableMapping[str, Value]):
    """A dictionary whose restored values are decoded when first read, since a search reads very few of them."""

    def __init__(
        self, decode: Callable[[bytes], Value], encode: Callable[[Value], bytes] = msgspec.json.encode
    ) -> None:
        self._decode, self._encode = decode, encode
        self._values: dict[str, Value | int] = {}
        """A number stands for the value at that place in the blocks."""
        self._blocks: list[bytes] = []
        self._open: tuple[int, list[bytes]] = -1, []
        """The block that was read last, and its values."""

    def __getitem__(self, key: str) -> Value:
        value = self._values[key]
        if isinstance(value, int):
            value = self._values[key] = self._decode(self._encoded(value))
        return value

    def __setitem__(self, key: str, value: Value) -> None:
        self._values[key] = value

    def __delitem__(self, key: str) -> None:
        del self._values[key]

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def _encoded(self, value: Value | int) -> bytes:
        if not isinstance(value, int):
            return self._encode(value)
        block, place = divmod(value, BLOCK)
        if block != self._open[0]:
            self._open = block, unpack(zlib.decompress(self._blocks[block]), type=list[bytes])
        return self._open[1][place]

    def dump(self) -> bytes:
        values = map(self._encoded, self._values.values())
        blocks = [zlib.compress(pack(*islice(values, BLOCK)), 1) for _ in range(0, len(self), BLOCK)]
        return pack(list(self._values), blocks)

    def restore(self, data: memoryview) -> None:
        keys, self._blocks = unpack(data, type=tuple[list[str], list[bytes]])
        self._values = dict(zip(keys, range(len(keys)), strict=True))
