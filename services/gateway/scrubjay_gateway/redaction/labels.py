"""The names that people and programs give to secrets."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    """What sort of value a label introduces."""

    PHRASE = auto()  # Several words.
    PASSWORD = auto()  # Anything, even a plain word.
    CARD = auto()  # A long number, even a mistyped one.
    CODE = auto()  # Three digits or more.
    PIN = auto()  # Four digits or more.
    KEY = auto()  # A long string.
    LOGIN = auto()  # A name and a password.
    VAGUE = auto()  # "Key", "token" and "secret" have other meanings, so only an unmistakable value counts.
    PASS = auto()  # A password next to a user's name, and otherwise more often a ticket.


MEMORISED = (Kind.PASSWORD, Kind.CODE, Kind.PIN)
"""The kinds that people know by heart, and so mention loosely."""


class Label(NamedTuple):
    kind: Kind
    start: int
    end: int


_LOCKS = (
    "door|gate|garage|alarm|safe|lock|padlock|lockbox|keybox|key.?box|key.?safe|locker|keypad|building|buzzer|vault"
    "|entry|entrance|voicemail|ipad|iphone|phone|house|flat|apartment|suitcase"
)
_CODE_USES = (
    "access|unlock|verification|authenticat(?:ion|or)|auth|2fa|mfa|otp|sms|one.time|backup|recovery"
    "|log.?in|secret|disarm|pin"
)
_KEY_USES = (
    "api|access|secret|private|auth|bearer|refresh|session|signing|encryption|master|licen[sc]e|product|recovery"
    "|shared|webhook|client|app|account|bot|ssh|subscription|activation"
)
_NAMES = {
    Kind.PHRASE: "pass.?phrase|(?:seed|recovery|secret|backup|mnemonic|wallet).(?:phrase|words|seed)|mnemonic(?=:| is)",
    Kind.PASSWORD: (
        "(?:pg|db|my|wifi|root|admin|user)?pass[ -]?words?|passwd|passwrd|pasword|passowrd|passwor?t"
        "|p/?word|pswd?|pwd|p/?w"
        "|(?:wi.?fi|wpa2?|wep|wireless|network|network.security).(?:key|pass|code)|pass.?code"
        "|(?:security|secret).answer|(?:memorable|secret).word"
        "|kennwort|contraseña|mot.de.passe|wachtwoord|senha|lösenord|hasło|пароль|密码|密碼|パスワード|비밀번호"
    ),
    Kind.CARD: "(?:card|cc|visa|mastercard|amex).(?:number|no|num)|(?:credit|debit).card",
    Kind.CODE: (
        f"(?:{_LOCKS}|{_CODE_USES}|security)(?:['’]s)?.{{0,2}}(?:codes?|combination|combo)|c[vs][vc]2?(?:.number)?|otp|puk"
        f"|(?:code|combination|combo)(?= (?:for|to|on|of|at) (?:[\\w'’]{{1,20}} ){{0,4}}"
        f"(?:{_LOCKS}|office)\\b)"
        f"|digits on the back|keypad|(?:{_LOCKS}).(?:opens|unlocks|disarms)(?= with)"
    ),
    Kind.PIN: "m?pins?(?:.?(?:number|no|num)|.?#(?=.?\\d))?|暗証番号"
    "|(?:(?<=the )|(?<=my )|(?<=our ))(?:code|combination|combo)",
    Kind.KEY: f"(?:{_KEY_USES}).?(?:keys?|tokens?|secret)(?:.base)?|bearer|(?-i:PAT)|(?<=_)(?:secret|token)",
    Kind.LOGIN: "log.?ins?|log(?:ged)?.in.(?:with|as|using)|sign.in.(?:with|as|using)|credentials?|creds",
    Kind.VAGUE: "key|token|secret",
    Kind.PASS: "pass|(?<= )p(?=:)",
}
_REACH = 18
"""How far before its stem a label may start."""
# A label may be part of an identifier: DB_PASSWORD, db.password, dbPassword.
_LABEL = re.compile(
    rf"(?s:.{{0,{_REACH}}}?)(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:"
    + "|".join(f"(?P<{kind.name}>{names})(?![a-z])" for kind, names in _NAMES.items())
    + ")"
)
# Every label holds one of these. Looking for them first is many times faster than the pattern.
_STEM = re.compile(
    "p(?::|at\\b|as|w|/w|sw|in|uk|hrase)|c(?:od|ombo|ombinat|ard|red|v|s[vc]|c.n|ontrase)|s(?:ecret|eed|enha|ign.in)|key|token"
    "|log.?in|logged|otp|bearer|mnemonic|word|answer|visa|amex|digits|opens|unlocks|disarms|kennw|woord|lösen|hasło|пароль|密|パス|暗証|비밀"
)
_FIELD_MAX_LENGTH = 100


def find_labels(text: str) -> Iterator[Label]:
    position = 0
    # "İ" is the one letter that grows in lower case, which would shift every position.
    for stem in _STEM.finditer(text.replace("İ", "I").lower()):
        if stem.start() < position:
            continue
        match = _LABEL.match(text, max(position, stem.start() - _REACH))
        if match and match.start(kind := str(match.lastgroup)) <= stem.start():
            position = match.end()
            yield Label(Kind[kind], *match.span(kind))
        else:
            position = stem.start() + 1


def is_secret_field(name: str) -> bool:
    """Whether a field's name alone says that it holds a secret: `db_password` does, `sort_key` does not."""
    name = name[-_FIELD_MAX_LENGTH:]
    return any(
        label.end == len(name) and label.kind is not Kind.LOGIN and name[label.start :].lower() not in ("key", "pass")
        for label in find_labels(name)
    )
