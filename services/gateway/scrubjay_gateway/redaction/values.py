"""Judges whether a string could be the value of a secret."""

import re

from scrubjay.candidates import ERASED, REDACTED
from scrubjay_gateway.redaction.labels import Kind
from scrubjay_gateway.redaction.vocabulary import DESCRIPTIONS, FUNCTION_WORDS, NAMES, PRODUCTS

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
    | [$€£¥]?\d{1,3}(?:[,.:]\d+)*[%+]? | \d\d?-\d\d? | (?:19|20)\d\d-(?:\d\d|20\d\d|present)
    | \d{4}-\d\d-\d\d | \d\d?/\d\d?(?:/\d+)?
    | \w+://.* | www\..* | [\w.+-]{2,}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,3}
    | [~.]{0,2}/[a-z._/-]+ | [\w-]+\.(?:com|org|net|io|txt|json|pem|env)
    """,
    re.VERBOSE,
)
_PLAIN = re.compile(r"[^\W\d_]+(?:[-'’/.][^\W\d_]+)?")
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]")
_DIGIT_THEN_LETTER = re.compile(r"\d[A-Za-z]")
_INFLECTED = re.compile(r"[a-z-]{2,}(?:[^e]ed|[^f]ly|[ai]ble|less|ful|ous|ive|proof)")
_MIXED = re.compile(r"(?=.*[a-z])(?=(?:.*?[^\W\d_]){3})(?=.*(?:\d|.[!@#$%&*]\w))[!-~]{6,200}")
# A file, a host, an option, a mention, or words around a number: "2-step", "top-10".
_TECHNICAL = re.compile(
    r"(?i).*\.[a-z_]+\d?|.*@[\^~v]?\d+\.[\d.]+|[-@#].*|\d+-[a-z-]+|[a-z]+-\d\d?|(?-i:[a-z]+_)+[a-z]*\d"
)
_VERSION = re.compile(r"[-.\d]+$")
_STANDARD = re.compile(r"[A-Z]{2,4}-?\d+$")
_KEY_MIN_LENGTH = 8
_KEY_OF_LETTERS = re.compile(r"[A-Za-z]{15,}|[A-Z]{4,}(?:-[A-Z]{4,}){2,}")


def is_placeholder(string: str) -> bool:
    """Whether it stands for a secret: `<your key>`, `$DB_PASSWORD`, `****`, `os.getenv(…)`."""
    return REDACTED[:-1] in string or ERASED[:-1] in string or bool(_PLACEHOLDER.fullmatch(string))


def is_evident(string: str, kind: Kind) -> bool:
    """Whether it looks like a secret of this kind, and like no word of a sentence."""
    digits = sum(map(str.isdigit, string))
    if kind is Kind.CARD:
        return digits >= 12
    if kind is Kind.CODE and string.isdigit():
        return digits >= 3
    if string.lower() in NAMES or is_placeholder(string) or _NO_SECRET.fullmatch(string):
        return False
    if kind in (Kind.CODE, Kind.PIN, Kind.NUMBER):
        return digits >= 4 or (kind is Kind.CODE and digits > 0 and len(string) >= 4)
    if kind is Kind.KEY:
        return len(string) >= _KEY_MIN_LENGTH and (digits > 0 or bool(_KEY_OF_LETTERS.fullmatch(string)))
    if kind is Kind.VAGUE:
        return len(string) >= _KEY_MIN_LENGTH and len(_DIGIT_THEN_LETTER.findall(string)) + (digits >= 6) >= 2
    if kind in (Kind.PASS, Kind.LOGIN):
        return len(string) >= 6 and digits > 0 and sum(map(str.isalpha, string)) >= 3 and not _STANDARD.match(string)
    return len(string) >= 4 and (not _PLAIN.fullmatch(string) or bool(_INNER_CAPITAL.search(string)))


def is_password_like(string: str) -> bool:
    """Whether it mixes letters with digits or symbols as passwords do, and words, files and products don't."""
    return (
        bool(_MIXED.fullmatch(string))
        and not _TECHNICAL.fullmatch(string)
        and _VERSION.sub("", string.lower()) not in PRODUCTS
        and is_evident(string, Kind.PASSWORD)
    )


def is_talk(word: str) -> bool:
    """Whether a plain word describes a secret ("weak", "expired") and so is not one."""
    # "Expired" with a capital is more likely a password than a description.
    inflected = not word.istitle() and _INFLECTED.fullmatch(word.rstrip("!").lower())
    word = word.rstrip("!").lower().replace("’", "'")
    return (
        word in NAMES
        or not _PLAIN.fullmatch(word)
        or bool(inflected)
        or "'" in word
        or any(part in FUNCTION_WORDS or part in DESCRIPTIONS for part in (word, *word.split("-")))
    )
