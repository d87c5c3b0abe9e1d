"""Strings that look like a secret. One is taken for a secret near a label, whatever the sentence's grammar."""

import re
from collections.abc import Collection, Iterator

from scrubjay_gateway.redaction import vocabulary as words
from scrubjay_gateway.redaction.labels import MEMORISED, Kind, Label
from scrubjay_gateway.redaction.token_formats import Span
from scrubjay_gateway.redaction.values import is_evident, is_password_like

# URLs, paths and calls are passed over whole. The group is a number, or a word with a password's symbols.
_STRING = re.compile(
    r"""\w{1,20}://\S++ | (?<!\S)[~.]{0,2}/\S++ | [\w.@]{1,100}+\( | [$€£¥]?\d++(?:[,.:/-]\d++){1,20}+(?!\w) | \*\*
      | ( \d{3}[ ]\d{3}(?![\w,]|[ ]\d) | \d++(?=!+(?!\S))
        | (?: [^\s"'`“”‘’()<>\[\]{},;|=:/\\.?*…—] | (?<![.?*])[.?*](?=[\w!#$%&@]) )++ )""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"\d{3} \d{3}|\d{4,8}[#*]?")
_YEAR = re.compile(r"(?:19|20)\d\d")
# In talk of logging in, "ana77" is more often a user's name.
_NAME_LIKE = re.compile(r"[a-z._]+\d+")
_WORD_BEFORE = re.compile(r"""(?i)([^\W\d]*)((?: is| was|(?<=ending) in|['’]s)?)([\s"'`“‘*]*[:=]?)[\s"'`“‘*]*\Z""")
_WORD_AFTER = re.compile(r" ?([A-Za-z%]*)")
_INNER_SYMBOL = re.compile(r"[!@#$%&](?<=[A-Za-z\d].)[!@#$%&]{0,2}[A-Za-z\d]")
# Not an escaped URL, a spreadsheet's cell, or a name with its number.
_STRONG = re.compile(r"(?=.*[A-Z])(?=.*\d)(?!.*%[\dA-F]{2}|.*![A-Z]{1,2}(?:\d|[a-z]?$)|\w+#\d+$)[A-Za-z\d!@#$%&]{8,24}")
# A sentence that opens with "it" or "that" goes on from the one before.
_SENTENCE_START = re.compile(r"(?i)(?s:.*)(?:[.?!] (?!it|that)|\n)")
# A sentence that is nothing but one string, or the next item of a list, goes on from the label.
_SENTENCE_END = re.compile(r"(?:[.?!]\s|\n\n)(?!\s{0,9}+(?:[-*•|]|1\.|\S{1,60}+ ?(?:\n|\Z)))")
# Before any other word, a number counts something.
_AFTER_A_CODE = {"", *words.FUNCTION_WORDS, *words.CLAUSE_ENDS, *words.FILLERS} - {"of", "per"}
_TRYING = re.compile(
    r"(?i)\b(?:tr(?:y|ie[sd]|ying)|typ(?:e|ed|ing)|enter\w*|(?:key|punch)ed|not work\w*|work(?:s|ed)"
    r"|(?:accept|reject|refus|declin|unlock)\w*|wrong|(?:in)?correct|invalid)\b|n['’]t work"
)
_TRYING_REACH = 30
_REACH = 80
_KEY_MIN_LENGTH = 12


def nearby_secrets(text: str, labels: list[Label]) -> Iterator[Span]:
    """Reads each label's sentence, but no stretch twice. A find extends the reach, so a list is read to its end."""
    read_to: dict[Kind, int] = {}
    for label in labels:
        start = max(0, label.start - _REACH)
        sentence = _SENTENCE_START.match(text, start, label.start)
        start = max(sentence.end() if sentence else start, read_to.get(label.kind, 0))
        stop = _stop(text, label.end)
        for string in _STRING.finditer(text, start) if start < stop else ():
            if string.start() >= stop:
                break
            read_to[label.kind] = string.end()
            if string[1] and string.start() != label.start and _is_secret(string, label.kind):
                yield string.span()
                stop = max(stop, _stop(text, string.end()))


def _stop(text: str, start: int) -> int:
    end = _SENTENCE_END.search(text, start, start + 2 * _REACH)
    return min(end.start() if end else len(text), start + _REACH)


def strong_passwords(text: str) -> Iterator[Span]:
    """Capitals, small letters and digits around a symbol need no label: such a string is almost always a password."""
    read_to = 0
    for symbol in _INNER_SYMBOL.finditer(text):
        if symbol.start() < read_to:
            continue
        for string in _STRING.finditer(text, max(read_to, symbol.start() - _REACH)):
            if string.start() > symbol.start():
                break
            read_to = string.end()
            if read_to > symbol.start() and _STRONG.fullmatch(string[0]) and is_password_like(string[0]):
                yield string.span()


def lookalikes(text: str) -> Iterator[Span]:
    """Every string that could be a password or a PIN, but for a number that the word before it explains."""
    for string in _STRING.finditer(text):
        if string[1] and _looks_like(string, Kind.CODE):
            word, _ = _word_before(string)
            is_year = _YEAR.fullmatch(string[0]) and word in words.BEFORE_A_NAME
            if not (is_year or (string[0].isdigit() and word in words.NAMERS)):
                yield string.span()


def same_length(text: str, passwords: Collection[int], numbers: Collection[int]) -> Iterator[Span]:
    """The look-alikes that are as long as a known secret. Many numbers are, so one must also be said to be tried."""
    for start, end in lookalikes(text) if passwords or numbers else ():
        string = text[start:end]
        if string.replace(" ", "").isdigit():
            tried = _TRYING.search(text, max(0, start - _TRYING_REACH), end + _TRYING_REACH)
            if tried and len(string) in numbers:
                yield start, end
        elif len(string) in passwords or len(string.rstrip("!")) in passwords:
            yield start, end


def _looks_like(string: re.Match[str], kind: Kind) -> bool:
    if _NUMBER.fullmatch(string[0]):
        long_enough = kind is not Kind.PASSWORD or len(string[0]) >= 6
        return kind in MEMORISED and long_enough and _word_after(string) not in words.UNITS
    if kind in (Kind.KEY, Kind.VAGUE):
        key = string[0].lower()
        return len(key) >= _KEY_MIN_LENGTH and is_password_like(key) and is_evident(key, Kind.VAGUE)
    return kind not in (Kind.PIN, Kind.NUMBER) and is_password_like(string[0])


def _is_secret(string: re.Match[str], kind: Kind) -> bool:
    """The words beside it tell a password from a user's or a product's name, and a PIN from an amount."""
    if not _looks_like(string, kind):
        return False
    if (is_number := string[0].isdigit()) and (_YEAR.fullmatch(string[0]) or _word_after(string) not in _AFTER_A_CODE):
        return False
    word, linked = _word_before(string)
    if word in words.NAMERS or (word in words.BEFORE_A_NAME and not linked and not (word == "in" and is_number)):
        return False
    return kind not in (Kind.LOGIN, Kind.ACCESS) or not (word and not linked and _NAME_LIKE.fullmatch(string[0]))


def _word_before(string: re.Match[str]) -> tuple[str, bool]:
    """The word, and whether "is" or a colon stands between."""
    before = _WORD_BEFORE.search(string.string, max(0, string.start() - 30), string.start())
    return (before[1].lower(), bool(before[2] or before[3].strip())) if before else ("", False)


def _word_after(string: re.Match[str]) -> str:
    after = _WORD_AFTER.match(string.string, string.end())
    return after[1].lower() if after else ""
