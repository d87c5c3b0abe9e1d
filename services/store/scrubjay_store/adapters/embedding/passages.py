"""Cutting a text into pieces short enough for one vector to stand for."""

import re
from collections.abc import Iterator

PASSAGE_CHARACTERS = 400
OPENING_CHARACTERS = 200

_UP_TO_SENTENCE_END = re.compile(r".*(?:[.!?]\s|[。！？\n])", re.DOTALL)
_UP_TO_SPACE = re.compile(r".*\s", re.DOTALL)


def pieces(text: str, size: int) -> Iterator[str]:
    """The whole text in pieces of at most `size`, cut at a sentence's end where there is one, else at a space."""
    start = 0
    while len(text) - start > size:
        window = (start + size // 3, start + size)
        cut = _UP_TO_SENTENCE_END.match(text, *window) or _UP_TO_SPACE.match(text, *window)
        end = cut.end() if cut else start + size
        yield text[start:end]
        start = end
    yield text[start:]


def passages(text: str) -> list[str]:
    """Without the last full stop, a short message is often its own fact, and the two are embedded once."""
    return list(pieces(text.strip().removesuffix("."), PASSAGE_CHARACTERS))


def opening(text: str) -> str:
    return next(pieces(text.strip(), OPENING_CHARACTERS))
