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
        self._opened: dict[int, list[bytes]] = {}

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
        if block not in self._opened:
            self._opened[block] = unpack(zlib.decompress(self._blocks[block]), type=list[bytes])
        return self._opened[block][place]

    def dump(self) -> bytes:
        values = iter(self._values.values())
        return pack(list(self._values), [self._block(list(islice(values, BLOCK))) for _ in range(0, len(self), BLOCK)])

    def _block(self, values: list[Value | int]) -> bytes:
        """One that nothing has touched since it was restored is not compressed again."""
        if isinstance(first := values[0], int) and not first % BLOCK and values == list(range(first, first + BLOCK)):
            return self._blocks[first // BLOCK]
        return zlib.compress(pack(*map(self._encoded, values)), 1)

    def restore(self, data: memoryview) -> None:
        keys, self._blocks = unpack(data, type=tuple[list[str], list[bytes]])
        self._values = dict(zip(keys, range(len(keys)), strict=True))
