"""Finds the names that people and programs give to secrets. The kinds of secret are in data/labels.toml."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from scrubjay_gateway.redaction.vocabulary import data

_DATA = data("labels")


def _pattern(kind: str, field: str) -> str:
    pattern = _DATA["kinds"][kind].get(field, "(?!)")
    return re.sub(r"<(\w+)>", lambda part: _DATA["parts"][part[1]], pattern).replace("\n", "")


VALUE = {kind: re.compile(_pattern(kind, "value")) for kind in _DATA["kinds"]}
NEARBY = {kind: re.compile(_pattern(kind, "nearby")) for kind in _DATA["kinds"]}
MEMORISED = ("password", "code", "pin", "number")
_STEMS = AhoCorasick([stem.strip() for stem in _DATA["stems"].split(",")])
_BEFORE_STEM = 18
# A label may be part of an identifier: DB_PASSWORD, db.password, dbPassword.
IDENTIFIER_START = r"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
_NAMES = "|".join(f"(?P<{kind}>{_pattern(kind, 'names')})" for kind in _DATA["kinds"])
_LABEL = re.compile(rf"(?s:.{{0,{_BEFORE_STEM}}}?){IDENTIFIER_START}(?![ -/])(?i:(?:{_NAMES})(?![a-z]))")


class Label(NamedTuple):
    kind: str
    start: int
    end: int


def find_labels(text: str) -> Iterator[Label]:
    position = 0
    # "İ" is the one letter that grows in lower case, which would shift every position.
    for _, stem, _ in _STEMS.find_matches_as_indexes(text.replace("İ", "I").lower()):
        if stem < position:
            continue
        match = _LABEL.match(text, max(position, stem - _BEFORE_STEM))
        if match and match.start(kind := str(match.lastgroup)) <= stem:
            position = match.end()
            yield Label(kind, *match.span(kind))
        else:
            position = stem + 1
