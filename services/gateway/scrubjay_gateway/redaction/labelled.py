"""Secrets that the words around them give away: "my PIN is …", "… is the password", or an answer to a question."""

import re
from collections.abc import Iterator
from itertools import takewhile

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction import vocabulary as words
from scrubjay_gateway.redaction.labels import MEMORISED, Kind, Label, find_labels
from scrubjay_gateway.redaction.lookalikes import nearby_secrets
from scrubjay_gateway.redaction.pieces import Piece, read_pieces
from scrubjay_gateway.redaction.token_formats import Span
from scrubjay_gateway.redaction.values import is_evident, is_placeholder, is_talk

# These read the text just before a label.
_INDEFINITE = re.compile(r"(?i)\b(?:an?|any|each|every|no|which|whose|forgot)\s(?:(?!my|the|our)\w+,?\s){0,2}$")
_CHANGED = re.compile(r"(?i)\b(?:chang|set|reset|updat|switch)\w*\s(?:\S+\s){0,3}$")
_USED = re.compile(
    r"(?i)(?:\b(?:use|using|with|try|has)(?:\sthe)?|@\S+"
    r"|\b(?:user(?:name)?|login)(?::|\sis|\swith)?\s(?!and|or)\w\S*(?:\sand)?)\s$"
)
_AFTER_USER = re.compile(r"(?i)\b(?:user(?:name)?\b|login\b|e-?mail:|ssid\b|u:)")
_VALUE_FIRST = re.compile(
    r"""(?ix) (?<!\S) ["“'`]? (?P<value> \d[\d ]{2,20}\d | \S{3,80}? ) ["”'`]? ,?\s
    (?: (?P<link> is|was|as|for|that['’]?s|will\sbe|[-–—=]|<-+ )\s (?:all\s)?(?:the|my|our|your|his|her|their|a)
      | an?\s(?:good|strong|safe|secure|weak|bad) )\s (?:[\w'’-]+\s){0,3}$"""
)
_REQUEST = re.compile(
    r"(?i)(?<!never )(?<!not )(?<!n['’]t )\b(?:what|whats|which|enter|provide|send|tell|give|share|type|confirm|need"
    r"|have|know|choose|paste|get|read|remember|your(?= $))\b"
)
_YES_OR_NO = re.compile(r"(?i)\s*(?:do|did|have|has|is|are)\b")
_SENTENCE_END = re.compile(r"[.?!\n]")
_FIELD = re.compile(r"""["']?\w+["']?[=:]""")

_CHARACTERS_BEFORE_LABEL = 100
_LABELS_AWAY = 3
_QUESTION_CHARACTERS = 200
_PLAIN_VALUE_REACH = 9


def labelled_secrets(text: str) -> Iterator[Span]:
    found = list(find_labels(text))
    qualifiers = {label for label in found if _names_something_else(text, label)}
    yield from nearby_secrets(text, [label for label in found if _is_telling(text, label, label in qualifiers)])
    labels = [label for label in found if label.kind is not Kind.ACCESS]
    for index, label in enumerate(labels):
        # Reading stops a few labels away, so a text of nothing but labels is not read over and over.
        earliest = labels[index - _LABELS_AWAY].end if index >= _LABELS_AWAY else 0
        stop = labels[index + _LABELS_AWAY].start if index + _LABELS_AWAY < len(labels) else None
        offset = max(earliest, label.start - _CHARACTERS_BEFORE_LABEL)
        before = text[offset : label.start]
        qualifies = label in qualifiers
        if label.kind is Kind.PASS and _AFTER_USER.search(before):
            label = label._replace(kind=Kind.PASSWORD)
            qualifies = _names_something_else(text, label)
        if qualifies:
            if label.kind is Kind.PASSWORD and text.startswith(" ", label.end):
                yield from _despite_next_word(read_pieces(text, label.end, stop), before)
            continue
        yield from _values_after(read_pieces(text, label.end, stop), label.kind, before)
        if (first := _VALUE_FIRST.search(before)) and _is_value_first(first, label.kind):
            yield offset + first.start("value"), offset + first.end("value")


def answered_secrets(text: str, previous: str) -> Iterator[Span]:
    """The secret in `text`, if `previous` ends by asking for one."""
    question = previous[-_QUESTION_CHARACTERS:]
    for label in find_labels(question):
        sentence = _SENTENCE_END.split(question[: label.start])[-1]
        rest = question[label.end :].strip()
        asks = rest in ("?", ":") or _REQUEST.search(sentence)
        asks_another = "?" in "".join(_SENTENCE_END.split(rest, maxsplit=1)[1:])
        if label.kind is Kind.ACCESS or not asks or asks_another or _names_something_else(question, label):
            continue
        answer = read_pieces(text, 0)
        start = len(list(takewhile(lambda piece: piece.form == "mark" or piece.word in words.LEAD_INS, answer)))
        spans = list(nearby_secrets(text, [Label(label.kind, 0, 0)]))
        for index, piece in enumerate(answer):
            introduced = index <= start + 1 or answer[index - 1].word in words.LINKS | words.JOINERS
            if introduced and _is_evident(answer, index, label.kind):
                spans.append(piece.span)
        if not spans and not _INDEFINITE.search(sentence) and not _YES_OR_NO.match(sentence):
            spans = _plain_value(answer[start:], label.kind, whole_clause=True)
        yield from spans


def _is_telling(text: str, label: Label, names_something_else: bool) -> bool:
    """Whether a look-alike anywhere near the label is a secret."""
    if label.kind in (Kind.PIN, Kind.VAGUE):
        return text.startswith("PIN", label.start) or not names_something_else
    if label.kind is Kind.PASSWORD:
        return not any(piece.word in words.COMPOUNDS for piece in read_pieces(text, label.end, count=1))
    return label.kind in (Kind.CODE, Kind.KEY, Kind.LOGIN, Kind.ACCESS)


def _names_something_else(text: str, label: Label) -> bool:
    """Whether the label only qualifies what follows, as in "password manager" and `password_hash`."""
    after = read_pieces(text, label.end, count=1)
    if not after or after[0].form != "word":
        return False
    if after[0].span[0] == label.end and after[0].text[0] in "_-./\\@}":
        return after[0].text != "-"
    if after[0].word in words.CONTINUATIONS or label.kind is Kind.LOGIN:
        return False
    return not _is_evident(read_pieces(text, label.end, count=2), 0, label.kind)


def _despite_next_word(after: list[Piece], before: str) -> list[Span]:
    """The word after "password" may be the password, or begin a clause: "the password Tom gave me was hunter2"."""
    if not after or after[0].word in words.COMPOUNDS:
        return []
    if _USED.search(before) and (spans := _plain_value(after[:2], Kind.PASSWORD, whole_clause=True)):
        return spans
    # That kind counts only a mix of letters and digits.
    return _values_after(after, Kind.PASS, before)


def _is_value_first(match: re.Match[str], kind: Kind) -> bool:
    value = match["value"]
    if kind is Kind.LOGIN:
        return False
    opens_text = match.start() == 0 and match["link"] == "is"
    return is_evident(value.replace(" ", ""), kind) or (
        opens_text and kind is Kind.PASSWORD and not is_talk(value.lower())
    )


def _values_after(after: list[Piece], kind: Kind, before: str) -> list[Span]:
    """Walks on from a label to the first place where a value stands: at once, or behind a link such as "is"."""
    link: str | None = ""
    for index, piece in enumerate(after):
        following = [later.word for later in after[index + 1 : index + 4]]
        if link is not None and piece.word not in words.FILLERS:
            if REDACTED in piece.text or (
                link in words.ASSIGNMENTS and piece.text.startswith("$") and is_placeholder(piece.text)
            ):
                break
            if _is_evident(after, index, kind) and (link != "from" or following[:1] == ["to"]):
                # The first of a login's two parts is the name.
                if kind is not Kind.LOGIN or link in words.JOINERS or ":" in piece.text or "/" in piece.text:
                    return [piece.span, *_alternatives(after, index, kind)]
            elif index < _PLAIN_VALUE_REACH and (spans := _linked_plain_value(after[index:], kind, link, before)):
                return spans
        if piece.word in words.JOINERS and following[:1] == ["my"] and not words.NAMERS.isdisjoint(following[1:2]):
            break
        if piece.word in ("set", "reset", "changed") and following[:1] == ["to"]:
            before = f"{piece.word} "
        if piece.word in ("to", "with", "|") and index > 1 and kind is not Kind.LOGIN and not _CHANGED.search(before):
            link = None
        elif piece.word in words.LINKS or (kind is Kind.LOGIN and piece.word in words.JOINERS):
            link = piece.word
        elif piece.word in words.SENTENCE_ENDS:
            if (link is None or piece.word == ".") and words.RESUMPTIONS.isdisjoint(following):
                break
        elif piece.word == "," and kind in MEMORISED and not words.COPULAS.isdisjoint(p.word for p in after[:index]):
            link = link or ","
        elif piece.word not in words.FILLERS and (piece.word, index) != ("(", 0):
            link = None
    return []


def _is_evident(pieces: list[Piece], index: int, kind: Kind) -> bool:
    piece = pieces[index]
    if piece.form == "mark" or (index + 1 < len(pieces) and pieces[index + 1].word in words.UNITS):
        return False
    if piece.form == "number":
        spelled_out = piece.text[0].isalpha() and kind in MEMORISED
        return spelled_out or is_evident(piece.text.replace(" ", ""), kind)
    return " " not in piece.text and is_evident(piece.text.rstrip("!"), kind)


def _alternatives(pieces: list[Piece], index: int, kind: Kind) -> Iterator[Span]:
    """The values joined to the one at `index`: "from 1234 to 5678", "hunter2 or hunter3"."""
    for later in range(index + 1, len(pieces)):
        piece = pieces[later]
        if piece.word in words.JOINERS or piece.word in words.LEAD_INS:
            continue
        if later == index + 1 or _FIELD.match(piece.text) or not _is_evident(pieces, later, kind):
            return
        if [after.text for after in pieces[later + 1 : later + 2]] != [":"]:
            yield piece.span


def _linked_plain_value(pieces: list[Piece], kind: Kind, link: str, before: str) -> list[Span]:
    """A value of plain words counts only where the sentence plainly states it."""
    assigned = link in words.ASSIGNMENTS
    if pieces[0].form == "quoted":
        takes_words = kind in (Kind.PASSWORD, Kind.PHRASE) or (assigned and kind is Kind.KEY)
        return [pieces[0].span] if takes_words and not is_placeholder(pieces[0].text) else []
    if kind not in (Kind.PASSWORD, Kind.PHRASE) or _INDEFINITE.search(before):
        return []
    if link in words.COPULAS:
        return _plain_value(pieces, kind, whole_clause=False)
    if link == "from" and _CHANGED.search(before) and [piece.word for piece in pieces[1:2]] == ["to"]:
        return _plain_value(pieces[:1], kind, whole_clause=True) + _plain_value(pieces[2:], kind, whole_clause=True)
    if ((assigned or link == "-") and not is_placeholder(pieces[0].text)) or (link == "to" and _CHANGED.search(before)):
        return _plain_value(pieces, kind, whole_clause=True)
    return []


def _plain_value(pieces: list[Piece], kind: Kind, whole_clause: bool) -> list[Span]:
    """Finds "swordfish" and "correct horse battery staple", but not "too weak"."""
    if not pieces or pieces[0].form == "mark" or kind not in (Kind.PASSWORD, Kind.PHRASE):
        return []
    first, *rest = pieces
    if kind is Kind.PHRASE:
        run = [first, *takewhile(lambda piece: piece.form != "mark" or piece.word == ",", rest)]
        run = [piece for piece in takewhile(lambda piece: piece.word not in ("and", "but"), run) if piece.word != ","]
    else:
        run = [first, *takewhile(lambda piece: piece.form != "mark" and piece.word not in words.CLAUSE_ENDS, rest)]
    talk = [is_talk(piece.text) and not (index and piece.text.isdigit()) for index, piece in enumerate(run)]
    grammatical = kind is Kind.PASSWORD and any(piece.word in words.FUNCTION_WORDS for piece in run)
    if len(run) > 1 and sum(talk) * 2 < len(run) and not grammatical and (len(run) > 3 or not talk[0]):
        return [(first.span[0], run[-1].span[1])]
    alone = len(run) == 1 and not (whole_clause and rest and rest[0].word in ("with", "for", "in", "on", "at", "all"))
    begins_clause = not whole_clause and not first.word.endswith("ing")
    return [first.span] if (alone or begins_clause) and len(first.text) >= 3 and not is_talk(first.text) else []
