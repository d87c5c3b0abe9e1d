"""Secrets that the words around them give away: "my PIN is …", "… is the password", or an answer to a question."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from scrubjay_gateway.redaction import vocabulary as words
from scrubjay_gateway.redaction.labels import Kind, Label, find_labels
from scrubjay_gateway.redaction.shapes import Span
from scrubjay_gateway.redaction.values import is_evident, is_placeholder, is_talk

_NUMBER_WORD = "|".join(sorted(words.NUMBER_WORDS))
_PIECE = re.compile(
    rf"""
      (?P<mark> ['’]s\b | [:=]=?>? | -+> | \n | [是为は：，。] | (?:\*\*|["'`\]])+(?=\s?[:=]|\s|$) | [(,;?.!)](?![^\s(]*\d) | \( )
    | (?:\*\*|["“„«‘'`]{{1,3}}) (?P<quoted> [^\s:=,] [^\n]{{0,120}}? ) (?:\*\*|["”“»’'`]{{1,3}}) (?![^\W_])
    | (?P<number> \d{{1,6}} (?:[ ]\d{{1,6}})+ (?![\w/-]) | (?i:(?:{_NUMBER_WORD}) (?:[ ,-]{{1,2}}(?:{_NUMBER_WORD})\b){{2,}}) )
    | (?P<word> [^\s，。]+? ) (?= [,;.?:)"”'’`…]* (?:\s|$|[，。]) | &\w+= | ;[\w ]{{1,20}}= | (?<=[^\W\d])[是为は] | です )
    """,
    re.VERBOSE,
)
_ASSIGNMENTS = frozenset({":", "=", ":=", "=>", "："})
_COPULAS = frozenset({"is", "was", "'s", "be", "it's", "its", "ist", "lautet", "es", "est", "é"})
_SENTENCE_ENDS = frozenset({".", "?", "!", "\n", "。"})
_RESUMPTIONS = frozenset({"it", "it's", "its", "that's", "thats", "try", "use", "here", "new", "mine"})
_ALTERNATIVES = frozenset({"or", "and", "to", "not", "then", ",", "/"})
_INDEFINITE = re.compile(r"(?i)\b(?:an?|any|each|every|no|which|whose)\s(?:(?!my|the|our)\w+\s){0,2}$")
_CHANGED = re.compile(r"(?i)\b(?:chang|set|reset|updat|switch)\w*\s(?:\S+\s){0,3}$")
_VALUE_FIRST = re.compile(
    r"""(?ix) (?<!\S) ["“'`]? (\d[\d ]{2,20}\d | \S{3,100}?) ["”'`]? ,?\s
    (?:is|was|as|for|that['’]?s|will\sbe|[-–—=]|<-+)\s (?:the|my|our|your|his|her|their|a)\s (?:[\w'’-]+\s){0,3}$"""
)
_KEYED_IN = re.compile(
    r"(?i)\b(?:enter|type|punch|key|dial|press|use)(?: in)? ([#*]?\d{4,8}[#*]?) (?:at|on|into|for|to \w+)"
    r" (?:\w+ ){0,3}(?:door|gate|keypad|alarm|safe|lock|lockbox|garage)\b"
)
_REQUEST = re.compile(
    r"(?i)\b(?:what|whats|enter|provide|send|tell|give|share|type|confirm|need|have|know|choose|paste)\b"
)

_PIECES_AFTER_LABEL = 20
_CHARACTERS_AFTER_LABEL = 300
_CHARACTERS_BEFORE_LABEL = 120
_QUESTION_CHARACTERS = 200


class Piece(NamedTuple):
    """A word, a number, a quoted string or a punctuation mark."""

    form: str
    text: str
    span: Span

    @property
    def word(self) -> str:
        return "" if self.form == "quoted" else self.text.lower().replace("’", "'")


def labelled_secrets(text: str) -> Iterator[Span]:
    for label in find_labels(text):
        before = max(0, label.start - _CHARACTERS_BEFORE_LABEL)
        after = _pieces(text, label.end)
        yield from _values_after(text, label, after, text[before : label.start])
        first = _VALUE_FIRST.search(text, before, label.start)
        if first and not _is_compound(after) and is_evident(first[1].replace(" ", ""), label.kind):
            yield first.span(1)
    if any(digit in text for digit in "0123456789"):
        yield from (match.span(1) for match in _KEYED_IN.finditer(text))


def answered_secrets(text: str, previous: str) -> Iterator[Span]:
    """The secret in `text`, if `previous` ends by asking for one."""
    question = previous[-_QUESTION_CHARACTERS:]
    for label in find_labels(question):
        sentence = re.split(r"[.?!\n]", question[: label.start])[-1]
        rest = _pieces(question, label.end)
        asks = _REQUEST.search(sentence) or [piece.text for piece in rest] in (["?"], [":"])
        if not asks or (_is_compound(rest) and rest[0].word not in ("and", "would", "do")):
            continue
        answer = _pieces(text, 0)
        lead_in = list(takewhile(lambda piece: piece.form == "mark" or _leads_in(piece.word), answer))
        for index in range(len(answer)):
            introduced = index <= len(lead_in) or answer[index - 1].word in words.LINKS | {"and", "/", ","}
            if introduced and _is_evident(answer, index, label.kind):
                yield _extent(text, answer[index])
        if not _INDEFINITE.search(sentence):
            yield from _plain_value(text, answer[len(lead_in) :], label.kind)


def _leads_in(word: str) -> bool:
    return word in words.LINKS or word in words.FILLERS or word in ("sure", "ok", "okay", "yes", "yeah", "oh", "it")


def _pieces(text: str, start: int) -> list[Piece]:
    matches = zip(
        range(_PIECES_AFTER_LABEL), _PIECE.finditer(text, start, start + _CHARACTERS_AFTER_LABEL), strict=False
    )
    pieces = [Piece(form := str(match.lastgroup), match[form], match.span(form)) for _, match in matches]
    # What closes a quoted or emphasised label says nothing.
    return [piece for piece in pieces if piece.form != "mark" or piece.text.strip("*\"'`]")]


def _is_compound(after: list[Piece]) -> bool:
    """Whether the label only qualifies the next word, as in "password manager"."""
    return bool(after) and after[0].form == "word" and not _continues(after[0].word)


def _continues(word: str) -> bool:
    return word in words.QUALIFIERS or word in words.LINKS or word in words.FILLERS


def _values_after(text: str, label: Label, after: list[Piece], before: str) -> Iterator[Span]:
    """Walks on from a label to the first place where a value stands."""
    link: str | None = ""
    for index, piece in enumerate(after):
        following = after[index + 1].word if index + 1 < len(after) else ""
        joined = index == 0 and piece.span[0] == label.end and piece.text[0] in "_-./"
        if link is not None and not joined:
            if _is_evident(after, index, label.kind) and (link != "from" or following == "to"):
                yield from _with_alternatives(text, after, index, label.kind)
                return
            if _takes_plain_value(link, piece, before, index) and (
                plain := _plain_value(text, after[index:], label.kind)
            ):
                yield from plain
                return
        if index == 0 and _is_compound(after) and label.kind is not Kind.LOGIN:
            return
        if piece.word in words.LINKS or piece.word in _ASSIGNMENTS or piece.word == "from":
            link = piece.word
        elif label.kind is Kind.LOGIN and piece.word in ("/", "and"):
            link = "/"
        elif piece.word in _SENTENCE_ENDS:
            if not (link and piece.word == "\n") and following not in _RESUMPTIONS and index > 0:
                return
        elif piece.word not in words.FILLERS and (piece.word, index) != ("(", 0):
            link = None


def _takes_plain_value(link: str, piece: Piece, before: str, index: int) -> bool:
    if piece.word in words.FILLERS or (index > 8 and piece.form != "quoted"):
        return False
    if link == "to":
        return bool(_CHANGED.search(before))
    if piece.form == "quoted":
        return True
    return (link in _ASSIGNMENTS and index <= 5) or (link in _COPULAS and not _INDEFINITE.search(before))


def _is_evident(pieces: list[Piece], index: int, kind: Kind) -> bool:
    piece = pieces[index]
    if piece.form == "mark" or (index + 1 < len(pieces) and pieces[index + 1].word in words.UNITS):
        return False
    if piece.form == "number":
        return piece.text[0].isalpha() and kind is not Kind.KEY or is_evident(piece.text.replace(" ", ""), kind)
    return " " not in piece.text and is_evident(piece.text.rstrip("!"), kind)


def _with_alternatives(text: str, pieces: list[Piece], index: int, kind: Kind) -> Iterator[Span]:
    """A value, and those joined to it: "from 1234 to 5678", "hunter2 or hunter3"."""
    yield _extent(text, pieces[index])
    for later in range(index + 1, len(pieces)):
        if (
            _is_evident(pieces, later, kind)
            and pieces[later].word[:3] != "exp"
            and not re.match(r"\w+[=:]", pieces[later].text)
        ):
            yield _extent(text, pieces[later])
        elif pieces[later].word not in _ALTERNATIVES and not _leads_in(pieces[later].word):
            return


def _extent(text: str, piece: Piece) -> Span:
    """A piece's span, to its end even where the window of reading cut it."""
    start, end = piece.span
    rest = re.compile(r"[\w+/=-]*").match(text, end)
    return start, rest.end() if rest and piece.form == "word" else end


def _plain_value(text: str, pieces: list[Piece], kind: Kind) -> list[Span]:
    """A password of plain words: "swordfish", "correct horse battery staple"; but not "too weak"."""
    if not pieces or kind not in (Kind.PASSWORD, Kind.PHRASE) or pieces[0].form == "mark":
        return []
    first = pieces[0]
    if first.form == "quoted":
        return [] if is_placeholder(first.text) else [first.span]
    run = [first, *takewhile(lambda piece: piece.form != "mark" and piece.word not in words.CLAUSE_ENDS, pieces[1:])]
    talk = [is_talk(piece.word) for piece in run]
    if len(run) < 3:
        secret = not any(talk[:1]) and run[-1].word not in words.FUNCTION_WORDS and not is_placeholder(first.text)
    else:
        grammar = sum(piece.word in words.FUNCTION_WORDS for piece in run)
        secret = sum(talk) * 2 < len(run) and (grammar == 0 or kind is Kind.PHRASE)
    if not secret or len(first.text) < 3 > len(run):
        return []
    end = run[-1].span[1]
    if len(run) > 10 and (rest := re.compile(r"(?: [a-z]+){0,16}").match(text, end)):
        end = rest.end()
    return [(first.span[0], end)]
