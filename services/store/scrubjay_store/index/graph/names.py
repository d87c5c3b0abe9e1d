"""How a name is read, before anything is known of the other names."""

import re
from hashlib import blake2b
from typing import NamedTuple

from scrubjay.english.words import fold

_LEADING = re.compile(r"the|my|our|dr|prof|professor")
_LEGAL = re.compile(r"inc|incorporated|corp|corporation|co|and|llc|llp|ltd|limited|plc|gmbh|ag|bv|oy|pty|sarl")
_GENERIC = re.compile(
    r"(api|app|application|backend|broker|bucket|cache|cluster|company|connection|container|database|db|department"
    r"|deployment|firm|framework|instance|language|library|node|platform|pool|project|queue|repo|repository|server"
    r"|service|system|team|tool)s?"
)
_PLURALS = (("ies", "y"), ("es", ""), ("s", ""))

# Unicode decomposes none of these, so `fold` leaves them.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_POSSESSIVE = re.compile(r"['’]s$")
_SILENT = re.compile(r"['’]|(?<=\b[^\W\d])\.(?=[^\W\d]\b)")
# Keeps apart C, C++ and C#, and 3.11 from 3 11. `\w` leaves out the vowel signs of Indic scripts.
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0966-\u0dff]|(?<=\d)\.(?=\d))+[+#]*")
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
_ADDRESS = re.compile(r"[^\s@]+@[^\s@.]+\.[^\s@]+")


class Spelling(NamedTuple):
    key: str
    text: str
    words: tuple[str, ...]
    address: str | None = None
    """An email address is its own key. Its words are its owner's name or, failing that, its local part."""


def read(text: str) -> Spelling:
    """Takes a plain name, an email address, or both as in `"Smith, John" <john@example.com>`."""
    owner, _, rest = text.rpartition("<")
    address = fold(rest).strip("> ").removeprefix("mailto:")
    if not _ADDRESS.fullmatch(address):
        words = _words(text)
        return Spelling(key_of(words), text, words)
    surname, _, given = owner.strip(" \"'").partition(",")
    owner = f"{given} {surname}".strip()
    if owner and "@" not in owner:
        return Spelling(_digest(address), owner, _words(owner), address)
    return Spelling(_digest(address), address, _words(address.partition("@")[0].replace("-", "")), address)


def key_of(words: tuple[str, ...]) -> str:
    """Spaces count only between numbers, so "Node.js" is "NodeJS"."""
    return _digest(_IDLE_SPACE.sub("", " ".join(words)))


def predicate(text: str) -> str:
    """In the form of `works_at`."""
    return "_".join(_WORD.findall(text.casefold()))


def singulars(words: tuple[str, ...]) -> list[str]:
    """The keys of what the name may be the plural of."""
    *head, last = words
    return [
        key_of((*head, last.removesuffix(plural) + singular))
        for plural, singular in _PLURALS
        if last.endswith(plural) and len(last) > len(plural) + 2
    ]


def cores(words: tuple[str, ...]) -> list[str]:
    """The keys of the name without its generic nouns, longest first: "Redis connection pool" may be Redis."""
    found = []
    while len(words) > 1 and _GENERIC.fullmatch(words[-1]):
        words = words[:-1]
        found.append(key_of(words))
    if len(words) > 1 and words[0] in ("project", "team"):
        found.append(key_of(words[1:]))
    return found


def _words(text: str) -> tuple[str, ...]:
    folded = fold(text).strip().translate(_PLAIN_LETTERS)
    words = _WORD.findall(_SILENT.sub("", _POSSESSIVE.sub("", folded)).replace("&", " and "))
    while len(words) > 1 and _LEADING.fullmatch(words[0]):
        del words[0]
    while len(words) > 1 and _LEGAL.fullmatch(words[-1]):
        del words[-1]
    return tuple(words) or (folded or text,)


def _digest(name: str) -> str:
    return blake2b(name.encode(), digest_size=10).hexdigest()
