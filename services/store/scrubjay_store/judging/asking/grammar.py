"""Compiles grammar.toml, and puts a sentence into the plain words that it is written for."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Self

_ENTRIES = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text())
CATEGORY_WORDS: dict[str, str] = {name: "|".join(words) for name, words in _ENTRIES.pop("categories").items()}
_FORMS: dict[str, list[str]] = _ENTRIES.pop("forms")
GISTS: dict[str, list[str]] = _ENTRIES.pop("gists")
_WITHHOLDING = re.compile(r"withhold\((.+?)\)(.*)")
_OUTLINES = {way: way.replace("WHAT", ".+?") for way in _ENTRIES.pop("withhold")}
"""Each way to ask that something be not kept, about anything at all."""
_ENTRIES["category"] = list(CATEGORY_WORDS.values())

_TOKEN = re.compile(r"[^\W_]+(?:['’][a-z]+)?|\.{2,}|[,;:()\[\]…—–]|(?<!\w)-|-(?!\w)", re.IGNORECASE)
_SPELLED_OUT = {
    "dont": "do not", "didnt": "did not", "shouldnt": "should not", "isnt": "is not", "cant": "can not",
    "can't": "can not", "cannot": "can not", "won't": "will not", "wont": "will not", "let's": "let us",
    "lets": "let us", "im": "i am", "ive": "i have", "youve": "you have", "thats": "that is", "that's": "that is",
    "it's": "it is", "its": "it is", "there's": "there is", "chat's": "chat is", "conversation's": "conversation is",
    "u": "you", "ur": "your", "abt": "about", "gonna": "going to", "wanna": "want to", "…": ":",
}  # fmt: skip
_ENDINGS = {"n't": " not", "'m": " am", "'re": " are", "'ve": " have", "'d": " would", "'ll": " will", "'s": " s"}
_ENDING = re.compile("|".join(f"{ending}$" for ending in _ENDINGS))


def _expanded(source: str) -> str:
    optional = re.sub(r"\[([^\[\]]+ )\]", r"(\1)?", source)
    uncaptured = re.sub(r"\((?!\?)", "(?:", optional)
    return re.sub(r"(?<!\?P)<(\w+)>", lambda name: f"(?:{_expanded('|'.join(_ENTRIES[name[1]]))})", uncaptured)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """It matches whole words."""
    return re.compile(rf"\b(?:{_expanded(source)})(?!\w)")


@cache
def signs() -> re.Pattern[str]:
    return re.compile(rf"\b{_expanded('<signs>')}")


def forms_at(text: str, start: int) -> Iterator[tuple[str, re.Match[str]]]:
    """Each form that fits here, by its name.

    Compiling every way for every form would take half a second, so a way is filled in only once its outline has fitted.
    """
    ways = [way for way, outline in _OUTLINES.items() if pattern(outline).match(text, start)]
    for name, sources in _FORMS.items():
        matches = (pattern(filled).match(text, start) for source in sources for filled in _filled_in(source, ways))
        if match := next(filter(None, matches), None):
            yield name, match


def _filled_in(source: str, ways: list[str]) -> list[str]:
    if not (withholding := _WITHHOLDING.fullmatch(source)):
        return [source]
    what, ending = withholding.groups()
    return [f"({way.replace('WHAT', f'({what})')}){ending}" for way in ways]


def compile_forms() -> None:
    """All that a sentence needs which only looks like a request."""
    list(forms_at("", 0))
    pattern("<request_words>")


def _mended(word: str) -> str:
    alike = [known for known in _ENTRIES["often_mistyped"] if known[0] == word[0] and abs(len(known) - len(word)) < 2]
    near = alike and get_close_matches(word, alike, 1, cutoff=0.87)
    return near[0] if near and not word.startswith(near[0]) else word


def _plain(token: str) -> str:
    low = token.lower().replace("’", "'")
    if low in _SPELLED_OUT:
        return _SPELLED_OUT[low]
    if not low[0].isalnum():
        return ":" if low[0] in ":." else ","
    return _ENDING.sub(lambda ending: _ENDINGS[ending[0]], low) if "'" in low else _mended(low)


@dataclass(frozen=True)
class Words:
    """A stretch of a message as the grammar reads it, and the way back to the message's own offsets."""

    text: str
    starts: list[int]
    """Of each token, in `text`."""
    spans: list[tuple[int, int]]
    """Of each token, in the message."""
    pleaded: frozenset[int]
    """The places in `text` that "please" stood before."""

    @classmethod
    def of(cls, message: str, start: int, end: int) -> Self:
        words: list[str] = []
        spans, pleaded = [], []
        for token in _TOKEN.finditer(message, start, end):
            word = _plain(token[0])
            if pattern("<pleading>").fullmatch(word):
                pleaded.append(len(words))
            elif not pattern("<fillers>").fullmatch(word):
                words.append(word)
                spans.append(token.span())
        starts = [0, *accumulate(len(word) + 1 for word in words)]
        return cls(" ".join(words), starts[:-1], spans, frozenset(starts[place] for place in pleaded))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where this stretch of `text` stands in the message."""
        return self.spans[bisect_left(self.starts, start + 1) - 1][0], self.spans[bisect_left(self.starts, end) - 1][1]
