"""Cuts a short stretch of text into the pieces that could be a secret's value, keeping a password's symbols whole."""

import re
from itertools import islice
from typing import NamedTuple

from scrubjay_gateway.redaction.token_formats import Span
from scrubjay_gateway.redaction.vocabulary import NUMBER_WORDS

_NUMBER_WORD = "|".join(sorted(NUMBER_WORDS))
_PIECE = re.compile(
    rf"""
      (?: \*\* | ["'`\]] ){{1,4}} (?= \s?[:=] | \s | $ )  # What closes a quoted or emphasised label says nothing.
    | (?P<mark> ['’]s\b | [:=]=?>? | -{{0,2}}> | [,;\n是为は：，。]
              | \.{{3}} | [?.!](?!\S{{0,40}}\w) | \((?!\w{{1,40}}\)\w) )
    | (?: \*\* | ["“„«‘'`]{{1,3}} ) (?P<quoted> [^\s:=,] [^\n]{{0,200}}? ) (?: \*\* | ["”“»’'`]{{1,3}} ) (?![^\W_])
    | (?P<number> \d{{1,6}} (?:[ ]\d{{1,6}})+ (?![\w/-])
                | (?i: (?:{_NUMBER_WORD}) (?:[ ,-]{{1,2}}(?:{_NUMBER_WORD})\b){{2,}} ) )
    | (?P<word> [^\s，。]+? )
      (?= (?: [,;.?:)"”'’`…] | \*\* ){{0,6}}+ (?: [\s，。\U0001f300-\U0001faff] | $ )
        | &\w{{1,20}}= | ;[\w ]{{1,20}}= | </ | \.{{3}} | [是为は] | です
        | (?<=\d{{4}}) (?<![^\s\d]\d{{4}}) !+ (?!\S) )  # After a number, "!" is no part of it.
    """,
    re.VERBOSE,
)
_REST_OF_WORD = re.compile(r"[\w+/=-]*", re.ASCII)
_MAX_PIECES = 32
_MAX_CHARACTERS = 300


class Piece(NamedTuple):
    form: str
    """`word`, `number`, `quoted` or `mark`."""
    text: str
    word: str
    """The text as the vocabulary spells it, or nothing if it is quoted."""
    span: Span


def read_pieces(text: str, start: int, stop: int | None = None, count: int = _MAX_PIECES) -> list[Piece]:
    limit = min(start + _MAX_CHARACTERS, len(text) if stop is None else stop)
    pieces = []
    for match in islice((match for match in _PIECE.finditer(text, start, limit) if match.lastgroup), count):
        form = str(match.lastgroup)
        begin, end = match.span(form)
        if end == limit and (rest := _REST_OF_WORD.match(text, end, end + 10 * _MAX_CHARACTERS)):
            end = rest.end()
        word = "" if form == "quoted" else match[form].lower().replace("’", "'")
        pieces.append(Piece(form, match[form], word, (begin, end)))
    return pieces
