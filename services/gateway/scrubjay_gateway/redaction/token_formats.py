"""Secrets that their shape gives away: tokens, private keys, card numbers and credentials in URLs and commands."""

import re
from collections.abc import Iterator
from itertools import pairwise

from detect_secrets.plugins import (
    aws,
    discord,
    github_token,
    gitlab_token,
    jwt,
    mailchimp,
    openai,
    pypi_token,
    sendgrid,
    slack,
    square_oauth,
    stripe,
    telegram_token,
    twilio,
)

from scrubjay_gateway.redaction.values import is_placeholder
from scrubjay_gateway.redaction.vocabulary import FUNCTION_WORDS

Span = tuple[int, int]

# Only the detectors' patterns are used. Their `verify` methods would send the token to its vendor.
_DETECTORS = (
    aws.AWSKeyDetector,
    discord.DiscordBotTokenDetector,
    github_token.GitHubTokenDetector,
    gitlab_token.GitLabTokenDetector,
    jwt.JwtTokenDetector,
    mailchimp.MailchimpDetector,
    openai.OpenAIDetector,
    pypi_token.PypiTokenDetector,
    sendgrid.SendGridDetector,
    slack.SlackDetector,
    square_oauth.SquareOAuthDetector,
    stripe.StripeDetector,
    telegram_token.TelegramBotTokenDetector,
    twilio.TwilioKeyDetector,
)
# Formats that detect-secrets lacks, or knows at one length only.
_OTHER_VENDORS = re.compile(
    r"(?:[sr]k[-_]|(?:gh[pousr]|github_pat|hf|gsk|npm|r8|whsec|shp(?:at|ss|ca)|do[por]_v1|lin_api|ntn|sbp|sj)_"
    r"|(?:xox[a-z]|xapp|xai|pplx|tvly|glpat|GOCSPX)-|[ps]k\.eyJ|AIza|ya29\.|hvs\.|AGE-SECRET-KEY-|dapi)"
    r"(?=[\w-]*?(?:[A-Z]|\d[a-z]|\d{6}))[\w-]{14}"
)
_VENDORS: list[re.Pattern[str]] = [
    _OTHER_VENDORS,
    *(pattern for detector in _DETECTORS for pattern in detector.denylist),
]
# Patterns see the start of a token only, which bounds their backtracking.
_TOKEN_HEAD = 400
_LONG_RUN = re.compile(r"[!-~]{20,}")
_TOKEN = re.compile(r"(?:\d{8,10}:)?[\w-]++(?:\.[\w-]++)*+", re.ASCII)
_BARE_STRING = re.compile(r"""(?:\w+=|["'`(])?([\w+/-]{32,200}={0,2})["'`).,;!?]*""", re.ASCII)

_PRIVATE_KEY = re.compile(
    r"-{0,5} ?BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)? ?-{0,5}"
    r"(?:(?:\s|\\[nr])*+(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n]{0,100}"
    r"|[\w+/=]{16,}+|[\w+/=]++(?=\s*+-|\\n|\s*+\Z|\n)))++"
    r"(?:(?:\s|\\[nr])*+-{0,5} ?END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?(?: ?-{1,5})?)?"
)
_KEYED_IN = (
    r"(?i)\b(?:enter|type|punch|key|dial|press|use)(?: in)? ([#*]?\d{4,8}[#*]?) (?:at|on|into|for|to \w{1,10})"
    r" (?:\w{1,20} ){0,3}(?:door|gate|keypad)\b"
)
_AFTER_AN_ADDRESS = (
    r"@[\w.-]{1,100}\.[a-z]{2,6}(?::| [/|] | with )(?=\S{0,40}\d)(?=\S{0,40}[A-Za-z])([^\s/]{6,60})(?<![.,])(?![^\s.,])"
)
_AUTHORIZATION = r"uthorization\W{1,6}(?i:basic|token|negotiate|ntlm|api-?key) ((?![a-z]+\b)[\w+/.~-]{8,}+=*)"
_COOKIES = r"""[Cc]ookie\\?["']?: ?\\?["']?((?:[\w.%-]{1,100}=[^\s;"'\\]*+(?:; ?(?=[\w.%-]{1,100}=))?)++)"""
# Each pattern runs only on text that holds its marker, and its group is the secret.
_IN_CONTEXT = [
    (marker, re.compile(pattern))
    for marker, pattern in (
        ("://", r"://[^\s:/]{0,100}:(?!\d{1,5}/|\$?\{)([^\s/]{1,200}|[^\s@]{1,60})@[\w\[]"),
        ("://", r"://([\w-]{20,200})@\w"),
        ("@", r":(?:\w{1,30}/)?([^\s:/@]{3,100})@(?:tcp\(|[\w.-]{1,100}:\d)"),
        ("@", _AFTER_AN_ADDRESS),
        ("=", r"[?&](?i:sig|signature|x-amz-signature|auth|key|code)=([\w%+/.~-]{16,}+=*)"),
        ("hooks", r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,}+)"),
        ("uthorization", _AUTHORIZATION),
        ("ookie", _COOKIES),
        ("curl ", r"""\s(?:-u ?|--user[ =])["']?[^\s:]{1,100}:([^\s"']{1,200})"""),
        ("mysql", r"""mysql\w{0,5} [^\n]{0,100}?(?<= )-p["']?([^\s"']{3,200})"""),
        (" -p", r"""(?:sshpass|(?: login|mongo\w{0,7}) [^\n]{0,100}?) ?(?<= )-p ?["']?([^\s"']{3,200})"""),
        ("--pass", r"""--pass(?:word|phrase)?=["']?([^\s"']{3,200})"""),
        ("redis-cli", r"""redis-cli [^\n]{0,100}?(?<= )-a ["']?([^\s"']{3,200})"""),
        ("keypad", _KEYED_IN),
        (" door", _KEYED_IN),
        (" gate", _KEYED_IN),
        ("Private-Lines", r"Private-Lines: \d{1,3}\s{1,2}((?:[\w+/=]{4,}+\s{0,2})++)"),
    )
]

# A wallet's twelve words, which no grammar joins.
_SEED_WORDS = re.compile(r"(?:(?<=:\s)|(?<=is )|(?<=are ))(?:[a-z]{3,8} ){11,23}[a-z]{3,8}\b")

_DIGIT_GROUPS = re.compile(r"\d(?<![\w/]\d)(?<!\d\.\d)(?:\d|[ .\u00a0\u202f–-]{1,3}\d){12,}+")
_CARD = re.compile(r"(?:4\d|5[0-8]|2[2-7]|35|6\d)\d{14}|3[47]\d{13}|3[068]\d{12}|(?:4\d|6[27])\d{17}")
_CARD_MAX_GROUPS = 5
# Three digits that are no date, price or house number, or four after the expiry date or their name.
_CVV_AFTER_CARD = re.compile(
    r"(?is).{0,60}?(?<![\w/$€£.-])(?<!\d,)(\d{3}|(?:(?<=cid )|(?<=cid is )|(?<=/\d\d )|(?<=/\d\d, ))\d{4})"
    r"(?![\w/%]|[.,]\d| (?!on|and|thank)\w)"
)


def shaped_secrets(text: str) -> Iterator[Span]:
    for run in _LONG_RUN.finditer(text):
        yield from _tokens(text, *run.span())
    if "PRIVATE KEY" in text:
        yield from (key.span() for key in _PRIVATE_KEY.finditer(text))
    for marker, pattern in _IN_CONTEXT:
        if marker in text:
            yield from (match.span(1) for match in pattern.finditer(text) if not is_placeholder(match[1]))
    if "seed" in text or "phrase" in text or "words" in text:
        yield from (run.span() for run in _SEED_WORDS.finditer(text) if FUNCTION_WORDS.isdisjoint(run[0].split()))
    for digits in _DIGIT_GROUPS.finditer(text):
        for start, end in _cards(digits):
            yield start, end
            if cvv := _CVV_AFTER_CARD.match(text, end):
                yield cvv.span(1)


def _tokens(text: str, start: int, end: int) -> Iterator[Span]:
    for token in _TOKEN.finditer(text, start, end):
        head = token[0][:_TOKEN_HEAD]
        if len(head) >= 17 and any(pattern.match(head) for pattern in _VENDORS) and not is_placeholder(head):
            yield token.span()
    if (bare := _BARE_STRING.fullmatch(text, start, end)) and _is_random(bare[1]):
        yield bare.span(1)


def _is_random(string: str) -> bool:
    """Whether it keeps switching between capitals, small letters and digits, as no name, path, hash or UUID does."""
    kinds = ["A" if char.isupper() else "a" if char.islower() else "0" for char in string if char.isalnum()]
    switches = sum(one != other and (one, other) != ("A", "a") for one, other in pairwise(kinds))
    return len(set(kinds)) == 3 and switches >= 0.3 * len(string)


def _cards(digits: re.Match[str]) -> Iterator[Span]:
    """A card's number may run on into other numbers, such as its expiry date."""
    groups = list(re.finditer(r"\d+", digits[0]))
    for index, first in enumerate(groups):
        # In a list of numbers, one stretch in ten would pass the check by chance.
        if len(first[0]) < 4 or (index and len(groups[index - 1][0]) == 4 and index % 4):
            continue
        number = ""
        for last in groups[index : index + _CARD_MAX_GROUPS]:
            number += last[0]
            if _CARD.fullmatch(number) and _passes_luhn(number):
                yield digits.start() + first.start(), digits.start() + last.end()
                break
            if not 4 <= len(last[0]) <= 8:
                break


def _passes_luhn(number: str) -> bool:
    return sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(number))) % 10 == 0
