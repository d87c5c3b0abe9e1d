"""Tells English from other languages, and cuts text of any language into sentences."""

import math
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("letter_runs.bin")
"""For each hashed run of letters, a signed byte: how much it speaks against English. training/screen makes it."""
BUCKETS = 2**15
UNIT = 32
FOREIGN = 3.0
"""The log odds above which a text counts as foreign. One word in Latin letters gives at most this."""
ONE_LANGUAGE = 1.0
"""The weights compare English with a mix of all other languages, in which each one's words are rare."""
SURELY_ENGLISH = -5.0
NAME_SHARE = 0.25
OPENING_WEIGHT = 2
"""What opens with a plainly English word is English, whatever it goes on to name: "I love penne all'arrabbiata"."""

_LOOKED_AT = 400
_END_OF_LATIN = "\u0250"
# `\w` leaves out the vowel signs of Indic scripts.
_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0dff]){1,30}(?:['’][^\W\d_]{1,20})?")
_NO_WORDS = re.compile(r"`[^`]*`|(?<![!-~])[!-~]*?(?:[\d_@/\\=]|\.[a-z])[!-~]*|\[(?:redacted|erased|withheld)\]")
"""Code, addresses, numbers and gaps."""
_LIST_ITEM = re.compile(r"(?:^|(?<=,)) ?[A-Za-z]+(?=,)|(?<=,) ?[A-Za-z]+\W*$")
"""A word alone between commas shows no language: "Noor, 34, architect, Lisbon"."""
_STOPS = ".!?。！？؟।۔։"
# A full stop ends nothing within a word or number, after an ordinal ("am 3. Mai") or after a title ("Dr. Wu").
_INNER_STOP = r"\.(?=\w)|(?<=\b\d)\.(?= \w)|(?<=\b\d\d)\.(?= \w)|(?<=\b[A-Z][rt])\."
_SENTENCE = re.compile(rf"[^\s{_STOPS}](?>(?:[^\n{_STOPS}]|{_INNER_STOP})*)[?？؟]?")
_weights = memoryview(WEIGHTS_FILE.read_bytes()).cast("b")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Without the full stop, but with a question mark."""
    for sentence in _SENTENCE.finditer(text):
        yield sentence.start(), sentence.start() + len(sentence[0].rstrip())


def is_foreign(text: str) -> bool:
    return _is_foreign(text[:_LOOKED_AT])


@lru_cache(maxsize=512)  # Each step that reads a sentence asks.
def _is_foreign(text: str) -> bool:
    """Names come from anywhere, so a capitalised word counts for little unless it opens the text."""
    odds = 0.0
    for at, word in enumerate(_WORD.findall(_NO_WORDS.sub(" ", _LIST_ITEM.sub(" ", text)))):
        if at > 0 and word == "i":  # It means "in" or "and" in many languages.
            continue
        is_name = at > 0 and word[0].isupper() and word[:2] not in ("I", "I'", "I’")
        against = _against_english(word.lower().replace("’", "'"))
        odds += against * (NAME_SHARE if is_name else OPENING_WEIGHT if at == 0 and against < -FOREIGN else 1)
    return odds > FOREIGN


def letter_runs(word: str) -> list[int]:
    marked = f" {word} "
    runs = [marked[at : at + length] for length in (2, 3, 4) for at in range(len(marked) - length + 1)]
    return [zlib.crc32(run.encode()) % BUCKETS for run in (*runs, marked)]


@lru_cache(maxsize=2**14)
def _against_english(word: str) -> float:
    if word[0] >= _END_OF_LATIN and not "\u1e00" <= word[0] <= "\u1eff":
        # Scripts without spaces put a whole clause into one run of letters.
        return FOREIGN * math.sqrt(len(word))
    odds = sum(_weights[run] for run in letter_runs(word)) / UNIT + ONE_LANGUAGE
    return max(SURELY_ENGLISH, min(odds, FOREIGN))
