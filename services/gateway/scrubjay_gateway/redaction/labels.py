"""The names that people and programs give to secrets."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick


class Kind(Enum):
    """What sort of value a label introduces."""

    PHRASE = auto()  # Several words.
    PASSWORD = auto()  # Anything, even a plain word.
    CARD = auto()  # A long number, even a mistyped one.
    CODE = auto()  # Three digits or more.
    PIN = auto()  # Four digits or more.
    NUMBER = auto()  # "The code" is more often a program, so only four digits or more that are linked to it count.
    KEY = auto()  # A long string.
    LOGIN = auto()  # A name and a password.
    VAGUE = auto()  # "Key", "token" and "secret" have other meanings, so only an unmistakable value counts.
    PASS = auto()  # A password next to a user's name, and otherwise more often a ticket.
    ACCESS = auto()  # Talk of getting in, which names no secret but often comes with one.


MEMORISED = (Kind.PASSWORD, Kind.CODE, Kind.PIN, Kind.NUMBER)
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
    "|log.?in|secret|disarm|pin|digit|guard|temporary|reset"
)
_KEY_USES = (
    "api|access|secret|private|auth|bearer|refresh|session|signing|encryption|master|licen[sc]e|product|recovery"
    "|shared|webhook|client|app|account|bot|ssh|subscription|activation|serial"
)
_NAMES = {
    Kind.PHRASE: "pass.?phrase|(?:seed|recovery|secret|backup|mnemonic|wallet).(?:phrase|words|seed)|mnemonic(?=:| is)",
    Kind.PASSWORD: (
        "(?:pg|db|my|wifi|root|admin|user)?p[a@]s{1,3}[ -]?(?:w[ord]{0,4}|owrd|ord|wor?t)s?"
        "|p/?word|pswd?|pwd|p/?w|psk|requirepass|pass.?code"
        "|(?:(?<=_)|^)pass(?= ?=)|pass(?= (?:for|to) (?:the|my|our) (?:wi.?fi|router|laptop|account))"
        "|(?:wi.?fi|wpa2?|wep|wireless|network|network.security).(?:key|pass|code)"
        "|(?:security|secret).answer|answer to (?:my|the) (?:security|secret) question|(?:memorable|secret|safe).word"
        "|kennwort|contraseña|(?<=mi )clave|mot.de.passe|wachtwoord|senha|lösenord|hasło"
        "|пароль|密码|密碼|パスワード|비밀번호"
    ),
    Kind.CARD: r"(?:card|cc|visa|mastercard|amex).(?:number|no|num)|(?:credit|debit).card|card(?= is \d|:)",
    Kind.CODE: (
        rf"(?:{_LOCKS}|{_CODE_USES}|security)(?:['’]s)?.{{0,2}}(?:codes?|combination|combo)"
        rf"|(?:code|combination|combo)(?= (?:for|to|on|of|at) (?:[\w'’]{{1,20}} ){{0,4}}(?:{_LOCKS}|office)\b)"
        rf"|(?:{_LOCKS}).(?:opens|unlocks|disarms)(?= with)|(?:unlock|disarm) (?:the|my|your|our) (?:{_LOCKS})"
        "|(?:lock|padlock|safe)(?= is set to| takes)|keypad"
        "|c[vs][vc]2?(?:.number)?|(?:digits|numbers?) on the back"
        "|otp|puk|authenticator|sms(?= says)|verify (?:my|your) (?:account|identity)"
    ),
    Kind.PIN: r"m?pins?(?:.?(?:number|no|num)|.?#(?=.?\d))?|暗証番号|atm number",
    Kind.NUMBER: (
        "(?:(?<=the )|(?<=my )|(?<=our )|(?<=, ))(?:code|combination|combo)|lock.?screen"
        r"|(?:(?<= a )|^)code(?=:? \d{6}\b)|code(?=.{1,30}\b(?:sms|texted)\b)"
        r"|(?:padlock|lockbox|keybox|keysafe)(?= \d{4})|opens(?= with \d{4,8}(?!\s?\w))"
        "|(?:alarm|safe|lock|padlock|lockbox|keybox|keysafe|garage|gate|entry|2fa|mfa)(?: number)?"
        r"(?=(?: is|['’]s|:) #?\d[\d ]{2,7}\d(?![\w-]|[,.:]\d))"
    ),
    Kind.KEY: (
        f"(?:{_KEY_USES}).?(?:keys?|tokens?|secret)(?:.base)?|bearer|(?-i:PAT)|(?<=_)(?:secret|token)"
        "|(?:session.?id|x-auth|appid)(?=[:=])"
    ),
    Kind.LOGIN: "log.?ins?|log(?:ged)?.in.(?:with|as|using)|sign.in.(?:with|as|using)|credentials?|creds",
    Kind.VAGUE: "key|token|secret",
    Kind.PASS: "(?<!to )pass|(?<= )p(?=:)",
    Kind.ACCESS: (
        "(?:log|sign)(?:g?ed|g?ing)? ?(?:in|into|on)|(?<=to )get in(?:to)?|(?:file|pdf|zip) opens with"
        r"|(?:get (?:in|into|on)|encrypted|protected|locked)(?= (?:\w{1,20} ){0,3}(?:with|using))"
        "|wi.?fi|ssh|account details|identified by|auth(?==)|chpasswd|admin(?= ?/)|🔑|🔐"
    ),
}
_REACH = 18
"""How far before its stem a label may start."""
# A label may be part of an identifier: DB_PASSWORD, db.password, dbPassword.
_LABEL = re.compile(
    rf"(?s:.{{0,{_REACH}}}?)(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?![ -/])(?i:"
    + "|".join(f"(?P<{kind.name}>{names})(?![a-z])" for kind, names in _NAMES.items())
    + ")"
)
# Every label holds one of these. Looking for them first is many times faster than the pattern.
_STEMS = """
    pas, pw, p/w, psw, psk, p:, pat, pin, puk, phrase, word, answer, secret, seed, mnemonic, key, token, bearer,
    cod, combo, combinat, otp, sms, 2fa, mfa, lock, alarm, safe, garage, gate, entry, opens, disarm, verify, atm n,
    card, cc n, cc_n, ccn, cv, csc, visa, amex, on the back, cred, auth, admin, sessionid, session_id, appid,
    login, log in, log-in, log_in, logon, log on, logg, signin, sign in, sign-in, sign on, signed in, get in, get on,
    wifi, wi-fi, ssh, account d, encrypted, protected, identified by, 🔑, 🔐,
    kennw, woord, contrase, clave, senha, lösen, hasło, пароль, 密, パス, 暗証, 비밀
"""
_STEM_FINDER = AhoCorasick([stem.strip() for stem in _STEMS.split(",")])
_FIELD_MAX_LENGTH = 100


def find_labels(text: str) -> Iterator[Label]:
    position = 0
    # "İ" is the one letter that grows in lower case, which would shift every position.
    for _, stem, _ in _STEM_FINDER.find_matches_as_indexes(text.replace("İ", "I").lower()):
        if stem < position:
            continue
        match = _LABEL.match(text, max(position, stem - _REACH))
        if match and match.start(kind := str(match.lastgroup)) <= stem:
            position = match.end()
            yield Label(Kind[kind], *match.span(kind))
        else:
            position = stem + 1


def is_secret_field(name: str) -> bool:
    """Whether a field's name alone says that it holds a secret: `db_password` does, `sort_key` does not."""
    name = name[-_FIELD_MAX_LENGTH:]
    return any(
        label.end == len(name)
        and label.kind not in (Kind.LOGIN, Kind.ACCESS)
        and name[label.start :].lower() not in ("key", "pass")
        for label in find_labels(name)
    )
