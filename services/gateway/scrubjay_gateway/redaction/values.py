"""Tells what could be the value of a secret from a placeholder, a name or a word of the sentence."""

import re
from collections.abc import Iterator

from scrubjay.candidates import ERASED, REDACTED
from scrubjay_gateway.redaction.labels import VALUE
from scrubjay_gateway.redaction.vocabulary import WORDS

_PLACEHOLDER = re.compile(
    r"""
      [<\[{].*[>\]}] | \$[{(].* | \$[A-Z_]+ | \$[a-z_]*(?:pass|pwd|key|token|secret)\w* | %\w+%? | \W+
    | (?i:(?:\w{0,8}[_-])?(?:your|insert|enter|replace|example)[_-].* | your[a-z]*)
    | (?i:.*[_-]here | .*(?:x{6}|\*{4}).* | x+)
    | (?i:(?:[a-z]+[_-]|my|new|old)?(?:password|passwd|pass|pwd|token|secret|key)) | [A-Z]+(?:_[A-Z]+)+
    | .*\$\{.* | [A-Za-z_][A-Za-z_.]{2,}(?:\(|\[['"]).*
    | (?:self|this|os|req|request|process|config|settings|user|env|data|args)\.[A-Za-z_.]+
    """,
    re.VERBOSE,
)
_NO_SECRET = re.compile(
    r"""
      (?i:\d+\+?-?(?:st|nd|rd|th|am|pm|k|x|ish|[mck]m|eur|usd|gbp
        |chars?|characters?|digits?|bits?|bytes?|words?|days?|years?|hours?|factor)(?:-\w+)?)
    | (?!\d+$)[$€£¥]?\d{1,3}(?:[,.:]\d+)*[%+]? | \d\d?-\d\d? | (?:19|20)\d\d-(?:\d\d|20\d\d|present)
    | \d{4}-\d\d-\d\d | \d\d?/\d\d?(?:/\d+)?
    | \w+://.* | www\..* | [\w.+-]{2,}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,3}
    | [~.]{0,2}/[a-z._/-]+ | [\w-]+\.(?:com|org|net|io|txt|json|pem|env)
    """,
    re.VERBOSE,
)
_PLAIN = re.compile(r"[^\W\d_]+(?:[-'’/.][^\W\d_]+)?")
_INFLECTED = re.compile(r"[a-z-]{2,}(?:[^e]ed|[^f]ly|[ai]ble|less|ful|ous|ive|proof)")
_MIXED = re.compile(r"(?=(?>.*?[^\W\d_]){3})(?=.*(?:\d|.[!@#$%&*]\w))[!-~]{6,200}")
# A file, a host, an option, a mention, or words around a number: "2-step", "top-10".
_TECHNICAL = re.compile(
    r"(?i).*\.[a-z_]+\d?|.*@[\^~v]?\d+\.[\d.]+|[-@#].*|\d+-[a-z-]+|[a-z]+-\d\d?|(?-i:[a-z]+_)+[a-z]*\d"
)
_VERSION = re.compile(r"[-.\d]+$")
_PIN = re.compile(r"\d{3} \d{3}|\d{4,8}[#*]?")
# URLs, paths and calls are passed over whole. The group is a number, or a word with a password's symbols.
_STRING = re.compile(
    r"""\w{1,20}://\S++ | (?<!\S)[~.]{0,2}/\S++ | [\w.@]{1,100}+\( | [$€£¥]?\d++(?>(?:[,.:/-]\d++){1,20})(?!\w) | \*\*
      | ( \d{3}[ ]\d{3}(?![\w,]|[ ]\d) | \d++(?=!+(?!\S))
        | (?>(?: [^\s"'`“”‘’()<>\[\]{},;|=:/\\.?*…—] | (?<![.?*])[.?*](?=[\w!#$%&@]) )+) )""",
    re.VERBOSE,
)
# Only words with one of these are cut into strings, which is many times faster than cutting all.
_SIGN_OF_SECRET = re.compile(r"[\d!@#$%&*](?:(?<=\d)(?:(?<=\S\S\S)|\S\S\S|\d\d \d)|(?<=[^\s*].)\w)")
FIVE_DIGITS = re.compile(r"\d(?:(?:[A-Za-z ./\u00a0\u202f–-]{0,5}\d){4}|\d{3}[A-Z])")
# Groups of digits, with the letters that some countries put among them: "533380006", "QQ 12 34 56 C".
_LONG_NUMBER = re.compile(
    r"(?<![\w$€£¥+/])(?<!\w-)(?<!\d[.,:])(?>(?:(?!ID|NO|IS|NI)[A-Z]{1,2} (?=\d))?)"
    r"(?>(?:[A-Za-z]{1,8}-?)?)\d[A-Za-z\d]{0,32}+"
    r"(?>(?:[./+-][A-Za-z\d]{1,12}+| (?>(?:[A-Z]{4} )?)[A-Z]{0,3}\d[A-Z\d]{0,11}+(?![a-z/]|[,:]\d)){0,9})"
    r"(?: [A-D]\b|\([\dA]\))?",
    re.ASCII,
)
# A date, a span of years, a price, an amount, or too short.
_QUANTITY = re.compile(
    r"(?:[A-Z]+ ?)?(?:19|20)\d\d(?:[-/.]\d\d?){0,2}|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d/\d\d/\d\d"
    r"|(?:19|20)\d\d-20\d\d|\d+\.\d+|\d+[a-z]{2,}|.{0,5}"
)
_WORD_START, _WORD_END = re.compile(r"(?s:.*)\s"), re.compile(r"\S*+")
_WORD_BEFORE = re.compile(r"""(?i)([^\W\d]*)((?: is| was|(?<=ending) in|['’]s)?)([\s"'`“‘*]*[:=]?)[\s"'`“‘*]*\Z""")
_WORD_AFTER = re.compile(r" ?([A-Za-z%]*)")


def is_placeholder(string: str) -> bool:
    """Whether it stands for a secret: `<your key>`, `$DB_PASSWORD`, `****`, `os.getenv(…)`."""
    return REDACTED[:-1] in string or ERASED[:-1] in string or bool(_PLACEHOLDER.fullmatch(string))


def is_evident(string: str, kind: str) -> bool:
    """Whether it looks like a secret of this kind, and like no word of a sentence."""
    return bool(VALUE[kind].match(string)) and not _is_something_else(string)


def _is_something_else(string: str) -> bool:
    return string.lower() in WORDS["names"] or is_placeholder(string) or bool(_NO_SECRET.fullmatch(string))


def is_talk(word: str) -> bool:
    """Whether a plain word describes a secret ("weak", "expired") and so is not one."""
    # "Expired" with a capital is more likely a password than a description.
    inflected = not word.istitle() and _INFLECTED.fullmatch(word.rstrip("!").lower())
    word = word.rstrip("!").lower().replace("’", "'")
    return (
        word in WORDS["names"]
        or not _PLAIN.fullmatch(word)
        or bool(inflected)
        or "'" in word
        or any(part in WORDS["descriptions"] for part in (word, *word.split("-")))
    )


def find_lookalikes(text: str) -> Iterator[re.Match[str]]:
    """The strings that look like a PIN, or mix letters with digits or symbols as words, files and products don't."""
    position = 0
    while sign := _SIGN_OF_SECRET.search(text, position):
        before, after = _WORD_START.match(text, position, sign.start()), _WORD_END.match(text, sign.end())
        start, position = before.end() if before else position, after.end() if after else sign.end()
        # The next word is in sight, since it decides whether "123 456" is a number of its own.
        for string in _STRING.finditer(text, start, position + len(" 456 7")):
            if string[1] and string.start() < position and _is_lookalike(string):
                position = max(position, string.end())
                yield string


def _is_lookalike(string: re.Match[str]) -> bool:
    if _PIN.fullmatch(string[0]):
        return word_after(string) not in WORDS["units"]
    return (
        bool(_MIXED.fullmatch(string[0]))
        and not _TECHNICAL.fullmatch(string[0])
        and _VERSION.sub("", string[0].lower()) not in WORDS["products"]
        and not _is_something_else(string[0])
    )


def find_long_numbers(text: str) -> list[re.Match[str]]:
    """The strings that could be the number of a document or an account."""
    long = (n for n in _LONG_NUMBER.finditer(text) if FIVE_DIGITS.search(n[0]) and not _QUANTITY.fullmatch(n[0]))
    return [number for number in long if word_after(number) not in WORDS["units"]]


def word_before(string: re.Match[str]) -> tuple[str, bool]:
    """The word, and whether "is" or a colon stands between."""
    before = _WORD_BEFORE.search(string.string, max(0, string.start() - 30), string.start())
    return (before[1].lower(), bool(before[2] or before[3].strip())) if before else ("", False)


def word_after(string: re.Match[str]) -> str:
    after = _WORD_AFTER.match(string.string, string.end())
    return after[1].lower() if after else ""
