"""One stem for a word's inflections, and for its British and American spellings."""

import re
from collections.abc import Iterable

from Stemmer import Stemmer

# Each pattern starts with its letters and then looks back, because `re` finds a literal start much faster.
_BRITISH = (
    (re.compile(r"our(?<=\w{3}our)"), "or"),
    (re.compile(r"s(?=e|ing|ation)(?<=\w{3}[iy]s)"), "z"),
    (re.compile(r"re(?=s?$)(?<=\w[tb]re)", re.MULTILINE), "er"),
)


def stem_all(words: Iterable[str]) -> list[str]:
    """The stems of lower-case words. Each part of a hyphenated word has its own."""
    text = "\n".join(words)
    for british, american in _BRITISH:
        text = british.sub(american, text)
    # A stemmer is cheap to make, and not safe to share between threads.
    found: list[str] = Stemmer("english", 0).stemWords(text.replace("-", " ").split())
    return found


def spellings(stem: str) -> list[str]:
    """A pattern for each of the first letters of any word that has this stem."""
    # Stemming may change the last letters: "happy" gives "happi", "possibility" "possibl", and "centre" "center".
    start = re.sub("(?<=[tb])er$", "", stem)[:20].rstrip("eily")
    return [{"o": "ou?", "z": "[sz]"}.get(letter) or re.escape(letter) for letter in start]
