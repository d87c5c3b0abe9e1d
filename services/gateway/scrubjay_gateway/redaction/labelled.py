"""Secrets that the words around them give away: "my PIN is …", "… is the password", or an answer to a question."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction.labels import MEMORISED, NEARBY, Label, find_labels
from scrubjay_gateway.redaction.turn import Span, Turn
from scrubjay_gateway.redaction.values import is_evident, is_placeholder, is_talk, word_after, word_before
from scrubjay_gateway.redaction.vocabulary import WORDS

_NUMBER_WORD = "zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple"
_PIECE = re.compile(
    rf"""
      (?: \*\* | ["'`\]] ){{1,4}} (?= \s?[:=] | \s | $ )  # What closes a quoted or emphasised label says nothing.
    | (?P<mark> ['’]s\b | [:=]=?>? | -{{0,2}}> | [,;\n是为は：，。]
              | \.{{3}} | [?.!](?!\S{{0,40}}\w) | \((?!\w{{1,40}}\)\w) )
    | (?: \*\* | ["“„«‘'`]{{1,3}} ) (?P<quoted> [^\s:=,] [^\n]{{0,200}}? ) (?: \*\* | ["”“»’'`]{{1,3}} ) (?![^\W_])
    | (?P<number> \d{{1,6}} (?:[ ]\d{{1,6}})+ (?![\w/-])
                | (?i: (?:{_NUMBER_WORD}) (?:[ ,-]{{1,2}}(?:{_NUMBER_WORD})\b){{2,}} ) )
    | (?P<word> [^\s，。]+? )
      (?= (?>(?: [,;.?:)"”'’`…] | \*\* ){{0,6}}) (?: [\s，。\U0001f300-\U0001faff] | $ )
        | &\w{{1,20}}= | ;[\w ]{{1,20}}= | </ | \.{{3}} | [是为は] | です
        | (?<=\d{{4}}) (?<![^\s\d]\d{{4}}) !+ (?!\S) )  # After a number, "!" is no part of it.
    """,
    re.VERBOSE,
)
_REST_OF_WORD = re.compile(r"[\w+/=-]*", re.ASCII)
# These read the text just before a label.
_INDEFINITE = re.compile(r"(?i)\b(?:an?|any|each|every|no|which|whose|forgot)\s(?:(?!my|the|our)\w+,?\s){0,2}$")
_CHANGED = re.compile(r"(?i)\b(?:chang|set|reset|updat|switch)\w*\s(?:\S+\s){0,3}$")
_USED = re.compile(
    r"(?i)(?:\b(?:use|using|with|try|has)(?:\sthe)?|@\S+"
    r"|\b(?:user(?:name)?|login)(?::|\sis|\swith)?\s(?!and|or)\w\S*(?:\sand)?)\s$"
)
_AFTER_USER = re.compile(r"(?i)\b(?:user(?:name)?\b|login\b|e-?mail:|ssid\b|u:)")
_VALUE_FIRST = re.compile(
    r"""(?ix) (?<!\S) ["“'`]? ( \d[\d ]{2,20}\d | \S{3,80}? ) ["”'`]? ,?\s
    (?: (?P<link> is|was|as|for|that['’]?s|will\sbe|[-–—=]|<-+ )\s (?:all\s)?(?:the|my|our|your|his|her|their|a)
      | an?\s(?:good|strong|safe|secure|weak|bad) )\s (?:[\w'’-]+\s){0,3}$"""
)
_REQUEST = re.compile(
    r"(?i)(?<!never )(?<!not )(?<!n['’]t )\b(?:what|whats|which|enter|provide|send|tell|give|share|type|confirm|need"
    r"|have|know|choose|paste|get|read|remember|your(?= $))\b"
)
_YES_OR_NO = re.compile(r"(?i)\s*(?:do|did|have|has|is|are)\b")
_FIELD = re.compile(r"""["']?\w+["']?[=:]""")
# A sentence that opens with "it" or "that" goes on from the one before.
_SENTENCE_START = re.compile(r"(?i)(?s:.*)(?:[.?!] (?!it|that)|\n)")
# A sentence that is nothing but one string, or the next item of a list, goes on from the label.
_SENTENCE_END = re.compile(r"(?:[.?!]\s|\n\n)(?!\s{0,9}+(?:[-*•|]|1\.|\S{1,60}+ ?(?:\n|\Z)))")
# Before any other word, a number counts something.
_AFTER_A_CODE = {"", *WORDS["function_words"], *WORDS["clause_ends"], *WORDS["fillers"]} - {"of", "per"}
# In talk of logging in, "ana77" is more often a user's name.
_NAME_LIKE = re.compile(r"[a-z._]+\d+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_BEFORE_A_VALUE = WORDS["links"] | WORDS["joiners"]


class Piece(NamedTuple):
    """A `word` with a password's symbols, a `number` with its spaces, a `quoted` string or a `mark`."""

    form: str
    text: str
    word: str
    """The text as the vocabulary spells it, or nothing if it is quoted."""
    span: Span


class Asked(NamedTuple):
    """A secret that a question asks for."""

    kind: str
    takes_plain_words: bool


def _pieces(text: str, start: int, stop: int, count: int = 32) -> list[Piece]:
    limit, pieces = min(start + 300, stop), []
    for match in islice((match for match in _PIECE.finditer(text, start, limit) if match.lastgroup), count):
        begin, end = match.span(form := str(match.lastgroup))
        if end == limit and (rest := _REST_OF_WORD.match(text, end, end + 3_000)):
            end = rest.end()
        word = "" if form == "quoted" else match[form].lower().replace("’", "'")
        pieces.append(Piece(form, match[form], word, (begin, end)))
    return pieces


def _is_evident(pieces: list[Piece], kind: str) -> bool:
    """Whether the first piece is a value by its looks."""
    first = pieces[0]
    if first.form == "mark" or any(piece.word in WORDS["units"] for piece in pieces[1:2]):
        return False
    if first.form == "number":
        return (first.text[0].isalpha() and kind in MEMORISED) or is_evident(first.text.replace(" ", ""), kind)
    return " " not in first.text and is_evident(first.text.rstrip("!"), kind)


def _word_qualified(text: str, label: Label) -> str:
    """The word that the label only qualifies, if any, as in "password manager" and `password_hash`."""
    after = _pieces(text, label.end, len(text), count=1)
    if not after or after[0].form != "word":
        return ""
    if text[label.end] in "_-./\\@}":
        return after[0].word if after[0].text != "-" else ""
    if after[0].word in WORDS["continuations"] or label.kind == "login":
        return ""
    return "" if _is_evident(_pieces(text, label.end, len(text), count=2), label.kind) else after[0].word


def beside_label(turn: Turn) -> Iterator[Span]:
    text, labels = turn.text, [label for label in turn.labels if label.kind != "access"]
    for index, (kind, start, end) in enumerate(labels):
        # Reading stops three labels away, so a text of nothing but labels is not read over and over.
        offset = max(labels[index - 3].end if index >= 3 else 0, start - 100)
        stop = labels[index + 3].start if index + 3 < len(labels) else len(text)
        before = text[offset:start]
        kind = "password" if kind == "pass" and _AFTER_USER.search(before) else kind
        if not (qualified := _word_qualified(text, Label(kind, start, end))):
            yield from _stated(_pieces(text, end, stop), kind, before)
            if kind != "login" and (first := _VALUE_FIRST.search(before)):
                is_stated = kind == "password" and first.start() == 0 and first["link"] == "is"
                if is_evident(first[1].replace(" ", ""), kind) or (is_stated and not is_talk(first[1].lower())):
                    yield offset + first.start(1), offset + first.end(1)
        elif kind == "password" and text[end] == " " and qualified not in WORDS["compounds"]:
            # The next word may be the password, or begin a clause: "the password Tom gave me was hunter2".
            after = _pieces(text, end, stop)
            used = _plain_words(after[:2], kind, whole_clause=True) if _USED.search(before) else []
            yield from used or _stated(after, "pass", before)


def _stated(after: list[Piece], kind: str, before: str) -> list[Span]:
    """Walks on from a label to the first place where a value stands: at once, or behind a link such as "is"."""
    link: str | None = ""
    for index, piece in enumerate(after):
        following = [later.word for later in after[index + 1 : index + 4]]
        if link is not None and piece.word not in WORDS["fillers"]:
            if REDACTED in piece.text or (
                link in WORDS["assignments"] and piece.text.startswith("$") and is_placeholder(piece.text)
            ):
                break
            if _is_evident(after[index:], kind) and (link != "from" or following[:1] == ["to"]):
                # The first of a login's two parts is the name.
                if kind != "login" or link in WORDS["joiners"] or ":" in piece.text or "/" in piece.text:
                    return [piece.span, *_alternatives(after[index + 1 :], kind)]
            elif index < 9 and (spans := _linked_words(after[index:], kind, link, before)):
                return spans
        if piece.word in WORDS["joiners"] and following[:1] == ["my"] and WORDS["namers"] & {*following[1:2]}:
            break
        if piece.word in ("set", "reset", "changed") and following[:1] == ["to"]:
            before = f"{piece.word} "
        if piece.word in ("to", "with", "|") and index > 1 and kind != "login" and not _CHANGED.search(before):
            link = None
        elif piece.word in WORDS["links"] or (kind == "login" and piece.word in WORDS["joiners"]):
            link = piece.word
        elif piece.word in (".", "?", "!", "。", "\n"):
            if (link is None or piece.word == ".") and WORDS["resumptions"].isdisjoint(following):
                break
        elif piece.word == "," and kind in MEMORISED and not WORDS["copulas"].isdisjoint(p.word for p in after[:index]):
            link = link or ","
        elif piece.word not in WORDS["fillers"] and (piece.word, index) != ("(", 0):
            link = None
    return []


def _alternatives(rest: list[Piece], kind: str) -> Iterator[Span]:
    """The values that are joined to the first: "from 1234 to 5678", "hunter2 or hunter3"."""
    for index, piece in enumerate(rest):
        if piece.word not in WORDS["joiners"] and piece.word not in WORDS["lead_ins"]:
            if not index or _FIELD.match(piece.text) or not _is_evident(rest[index:], kind):
                return
            if [mark.text for mark in rest[index + 1 : index + 2]] != [":"]:
                yield piece.span


def _linked_words(pieces: list[Piece], kind: str, link: str, before: str) -> list[Span]:
    """A value of plain words counts only where the sentence plainly states it."""
    assigned = link in WORDS["assignments"]
    if pieces[0].form == "quoted":
        takes_words = kind in ("password", "phrase") or (assigned and kind == "key")
        return [pieces[0].span] if takes_words and not is_placeholder(pieces[0].text) else []
    if kind not in ("password", "phrase") or _INDEFINITE.search(before):
        return []
    if link in WORDS["copulas"]:
        return _plain_words(pieces, kind, whole_clause=False)
    if link == "from" and _CHANGED.search(before) and [piece.word for piece in pieces[1:2]] == ["to"]:
        return _plain_words(pieces[:1], kind, whole_clause=True) + _plain_words(pieces[2:], kind, whole_clause=True)
    if ((assigned or link == "-") and not is_placeholder(pieces[0].text)) or (link == "to" and _CHANGED.search(before)):
        return _plain_words(pieces, kind, whole_clause=True)
    return []


def _plain_words(pieces: list[Piece], kind: str, whole_clause: bool) -> list[Span]:
    """Finds "swordfish" and "correct horse battery staple", but not "too weak"."""
    if not pieces or pieces[0].form == "mark" or kind not in ("password", "phrase"):
        return []
    first, *rest = pieces
    if kind == "phrase":
        run = [first, *takewhile(lambda piece: piece.form != "mark" or piece.word == ",", rest)]
        run = [piece for piece in takewhile(lambda piece: piece.word not in ("and", "but"), run) if piece.word != ","]
    else:
        run = [first, *takewhile(lambda piece: piece.form != "mark" and piece.word not in WORDS["clause_ends"], rest)]
    talk = [is_talk(piece.text) and not (index and piece.text.isdigit()) for index, piece in enumerate(run)]
    grammatical = kind == "password" and any(piece.word in WORDS["function_words"] for piece in run)
    if len(run) > 1 and sum(talk) * 2 < len(run) and not grammatical and (len(run) > 3 or not talk[0]):
        return [(first.span[0], run[-1].span[1])]
    alone = len(run) == 1 and not (whole_clause and rest and rest[0].word in ("with", "for", "in", "on", "at", "all"))
    begins_clause = not whole_clause and not first.word.endswith("ing")
    return [first.span] if (alone or begins_clause) and len(first.text) >= 3 and not is_talk(first.text) else []


def near_label(turn: Turn) -> Iterator[Span]:
    return _nearby(turn, [label for label in turn.labels if turn.lookalikes and _is_telling(turn.text, label)])


def _is_telling(text: str, label: Label) -> bool:
    if label.kind == "password":
        return _word_qualified(text, label) not in WORDS["compounds"]
    return label.kind not in ("pin", "vague") or text.startswith("PIN", label.start) or not _word_qualified(text, label)


def _nearby(turn: Turn, labels: list[Label]) -> Iterator[Span]:
    """Reads each label's sentence, but no stretch twice. A find extends the reach, so a list is read to its end."""
    read: dict[str, int] = {}
    for kind, start, end in labels:
        sentence = _SENTENCE_START.match(turn.text, max(0, start - 80), start)
        first = sentence.end() if sentence else start - 80
        index = bisect_left(turn.lookalikes, first, read.get(kind, 0), key=re.Match.start)
        stop = _sentence_end(turn.text, end)
        while index < len(turn.lookalikes) and (string := turn.lookalikes[index]).start() < stop:
            read[kind] = index = index + 1
            if string.start() != start and NEARBY[kind].match(string[0]) and not _is_explained(string, kind):
                yield string.span()
                stop = max(stop, _sentence_end(turn.text, string.end()))


def _sentence_end(text: str, start: int) -> int:
    end = _SENTENCE_END.search(text, start, start + 160)
    return min(end.start() if end else len(text), start + 80)


def _is_explained(string: re.Match[str], kind: str) -> bool:
    """The words beside it tell a user's or a product's name from a password, and an amount from a PIN."""
    (word, linked), is_number = word_before(string), string[0].isdigit()
    return bool(
        (is_number and (_YEAR.fullmatch(string[0]) or word_after(string) not in _AFTER_A_CODE))
        or word in WORDS["namers"]
        or (word in WORDS["before_a_name"] and not linked and not (word == "in" and is_number))
        or (kind in ("login", "access") and word and not linked and _NAME_LIKE.fullmatch(string[0]))
    )


def answers(turn: Turn) -> Iterator[Span]:
    """The secret in a turn, if the one before ends by asking for one."""
    return answers_to(asked_for(turn.previous), turn)


def asked_for(previous: str) -> list[Asked]:
    question, found = previous[-200:], []
    for label in find_labels(question):
        sentence, rest = re.split(r"[.?!\n]", question[: label.start])[-1], question[label.end :].strip()
        asks = rest in ("?", ":") or _REQUEST.search(sentence)
        asks_another = re.search(r"(?s)[.?!\n].*\?", rest)
        if label.kind != "access" and asks and not asks_another and not _word_qualified(question, label):
            found.append(Asked(label.kind, not _INDEFINITE.search(sentence) and not _YES_OR_NO.match(sentence)))
    return found


def answers_to(asked: list[Asked], turn: Turn) -> Iterator[Span]:
    if not asked:
        return
    answer = _pieces(turn.text, 0, len(turn.text))
    start = len(list(takewhile(lambda piece: piece.form == "mark" or piece.word in WORDS["lead_ins"], answer)))
    places = [at for at in range(len(answer)) if at <= start + 1 or answer[at - 1].word in _BEFORE_A_VALUE]
    for kind, takes_plain_words in asked:
        spans = list(_nearby(turn, [Label(kind, 0, 0)]))
        spans += [answer[at].span for at in places if _is_evident(answer[at : at + 2], kind)]
        yield from spans or (_plain_words(answer[start:], kind, whole_clause=True) if takes_plain_words else ())
