"""Marks what the speaker asked to have remembered, which the screen must let pass."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from scrubjay.candidates import Candidate, Turn

_REQUEST = re.compile(
    r"""(?:^|[.!?,;\n]|\b(?:please|you|you\ to|and|also|just))\s*
        (?:remember|memori[sz]e|note|(?:make|take)\ a\ note|(?:keep|bear)\ in\ mind|do(?:n['’]?t|\ not)\ forget)\b
        (?!\ (?:when|how|to)\b)[^.!?\n]*\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_WITHIN = 200
"""How many characters before a clause the request may stand."""


def with_requests(turn: Turn, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    for candidate in candidates:
        start = candidate.span[0]
        is_requested = _REQUEST.search(turn.text, max(0, start - _WITHIN), start)
        yield replace(candidate, requested=True) if is_requested else candidate
