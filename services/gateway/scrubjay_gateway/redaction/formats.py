"""Secrets that their shape or place gives away: tokens, private keys, cards, and credentials in URLs and commands."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
from stdnum import luhn

from scrubjay_gateway.redaction.turn import Recogniser, Span, Turn
from scrubjay_gateway.redaction.values import is_placeholder
from scrubjay_gateway.redaction.vocabulary import WORDS, data

# Only the detectors' patterns are used. Their `verify` methods would send the token to its vendor.
_DETECTORS = "AWS|Discord|GitHub|GitLab|Jwt|Mailchimp|OpenAI|Pypi|SendGrid|Slack|Square|Stripe|Telegram|Twilio"
# Formats that detect-secrets lacks, or knows at one length only.
_OTHER_VENDORS = re.compile(
    r"(?:[sr]k[-_]|(?:gh[pousr]|github_pat|hf|gsk|npm|r8|whsec|shp(?:at|ss|ca)|do[por]_v1|lin_api|ntn|sbp|sj)_"
    r"|(?:xox[a-z]|xapp|xai|pplx|tvly|glpat|GOCSPX)-|[ps]k\.eyJ|AIza|ya29\.|hvs\.|AGE-SECRET-KEY-|dapi)"
    r"(?=[\w-]*?(?:[A-Z]|\d[a-z]|\d{6}))[\w-]{14}"
)
_PLUGINS: dict[str, Any] = get_mapping_from_secret_type_to_class()
_VENDORS = [_OTHER_VENDORS, *(p for d in _PLUGINS.values() if re.match(_DETECTORS, d.__name__) for p in d.denylist)]
# Patterns see the start of a token only, which bounds their backtracking.
_TOKEN_HEAD = 400
_LONG_RUN = re.compile(r"[!-~]{20,}")
_PRINTABLE_AS_X = bytes(ord("x" if ord("!") <= byte <= ord("~") else " ") for byte in range(256))
_TOKEN = re.compile(r"(?:\d{8,10}:)?[\w-]++(?>(?:\.[\w-]++)*)", re.ASCII)
_BARE_STRING = re.compile(r"""(?:\w+=|["'`(])?([\w+/-]{32,200}={0,2})["'`).,;!?]*""", re.ASCII)
_INNER_SYMBOL = re.compile(r"[!@#$%&](?<=[A-Za-z\d].)[!@#$%&]{0,2}[A-Za-z\d]")
_STRONG = re.compile(r"(?=.*[A-Z])(?=.*[a-z])(?=.*\d)[A-Za-z\d!@#$%&]{8,24}")
# An escaped URL, a spreadsheet's cell, or a name with its number.
_NOT_STRONG = re.compile(r".*%[\dA-F]{2}|.*![A-Z]{1,2}(?:\d|[a-z]?$)|\w+#\d+$")
_SEED = re.compile(r"(?:(?<=:\s)|(?<=is )|(?<=are ))(?:[a-z]{3,8} ){11,23}[a-z]{3,8}\b")
_DIGIT_GROUPS = re.compile(r"\d(?<![\w/]\d)(?<!\d\.\d)(?>(?:\d|[ .\u00a0\u202f–-]{1,3}\d){12,})")
_DIGITS = re.compile(r"\d+")
_CARD = re.compile(r"(?:4\d|5[0-8]|2[2-7]|35|6\d)\d{14}|3[47]\d{13}|3[068]\d{12}|(?:4\d|6[27])\d{17}")
_CARD_MAX_GROUPS = 5
# Three digits that are no date, price or house number, or four after the expiry date or their name.
_CVV_AFTER_CARD = re.compile(
    r"(?is).{0,60}?(?<![\w/$€£.-])(?<!\d,)(\d{3}|(?:(?<=cid )|(?<=cid is )|(?<=/\d\d )|(?<=/\d\d, ))\d{4})"
    r"(?![\w/%]|[.,]\d| (?!on|and|thank)\w)"
)


def tokens(turn: Turn) -> Iterator[Span]:
    # Most texts have no long run, and this tells so ten times faster than the pattern.
    has_run = b"x" * 20 in turn.text.encode("ascii", "replace").translate(_PRINTABLE_AS_X)
    for run in _LONG_RUN.finditer(turn.text) if has_run else ():
        for token in _TOKEN.finditer(turn.text, *run.span()):
            head = token[0][:_TOKEN_HEAD]
            if len(head) >= 17 and any(pattern.match(head) for pattern in _VENDORS) and not is_placeholder(head):
                yield token.span()
        if (bare := _BARE_STRING.fullmatch(turn.text, *run.span())) and _is_random(bare[1]):
            yield bare.span(1)


def _is_random(string: str) -> bool:
    """Whether it keeps switching between capitals, small letters and digits, as no name, path, hash or UUID does."""
    kinds = ["A" if char.isupper() else "a" if char.islower() else "0" for char in string if char.isalnum()]
    switches = sum(one != other and (one, other) != ("A", "a") for one, other in pairwise(kinds))
    return len(set(kinds)) == 3 and switches >= 0.3 * len(string)


def strong_passwords(turn: Turn) -> Iterator[Span]:
    """Capitals, small letters and digits around a symbol are almost always a password."""
    for string in turn.lookalikes if _INNER_SYMBOL.search(turn.text) else ():
        if _STRONG.fullmatch(string[0]) and _INNER_SYMBOL.search(string[0]) and not _NOT_STRONG.match(string[0]):
            yield string.span()


def seed_words(turn: Turn) -> Iterator[Span]:
    return (run.span() for run in _SEED.finditer(turn.text) if WORDS["function_words"].isdisjoint(run[0].split()))


def cards(turn: Turn) -> Iterator[Span]:
    """A card's number may run on into other numbers, such as its expiry date."""
    for digits in _DIGIT_GROUPS.finditer(turn.text) if turn.has_five_digits else ():
        groups = list(_DIGITS.finditer(turn.text, *digits.span()))
        for index, first in enumerate(groups):
            # In a list of numbers, one stretch in ten would pass the check by chance.
            if len(first[0]) < 4 or (index and len(groups[index - 1][0]) == 4 and index % 4):
                continue
            number = ""
            for last in groups[index : index + _CARD_MAX_GROUPS]:
                if _CARD.fullmatch(number := number + last[0]) and luhn.is_valid(str(int(number))):
                    yield first.start(), last.end()
                    if cvv := _CVV_AFTER_CARD.match(turn.text, last.end()):
                        yield cvv.span(1)
                    break
                if not 4 <= len(last[0]) <= 8:
                    break


def _by_pattern(name: str, needs: list[str], pattern: str) -> Recogniser:
    matches = re.compile(pattern.replace("\n", "")).finditer
    return Recogniser(name, lambda turn: (m.span(1) for m in matches(turn.text) if not is_placeholder(m[1])), needs)


BY_ONE_PATTERN = [_by_pattern(name, **format) for name, format in data("formats").items()]
