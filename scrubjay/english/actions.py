"""The sentences in which an assistant says what it has done for the user, or promises to do. No parser is needed."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

MOST_ACTIONS = 8
_LOOKED_AT = 1_500
"""In characters. An assistant reports first, and what comes later in a long reply is the text that it was asked for."""
_LONGEST = 300

_DEALINGS = """refunded rebooked booked reserved cancell?ed rescheduled scheduled ordered reordered shipped dispatched
emailed texted escalated credited charged waived renewed paid transferred forwarded notified contacted unsubscribed
subscribed enrolled registered reactivated deactivated unlocked unblocked upgraded downgraded purchased invited
deployed"""
"""Nobody does these to a text, so they need no telling object."""
_CHANGES = """issued sent processed submitted filed raised opened closed created added removed deleted updated changed
moved applied reset set placed arranged logged blocked frozen froze paused extended confirmed approved made put
switched activated requested initiated started flagged reported passed assigned merged pushed"""
_PROMISES = """refund rebook book reserve cancel reschedule schedule order ship dispatch e-?mail text call ring phone
escalate credit waive renew transfer forward notify contact remind chase follow.up get.back.to check.(?:back|in)"""
_PROMISED_CHANGES = "send issue process submit file raise arrange update apply have let"
_AFFAIRS = """refund order booking reservation appointment ticket case claim complaint request account subscription
plan membership payment card invoice bill fee charge discount credit voucher address delivery replacement parcel
package label return password e-?mail reminder alarm calendar meeting invit(?:e|ation) flight seat table room callback
team technician engineer prescription transfer policy link receipt confirmation pull.request branch pick-?up visit"""


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_ADVERBS = r"(?:(?:just|now|also|already|successfully|personally|go(?:ne)? ahead and|went ahead and) )*"
_AFFAIR = rf"\b{_any_of(_AFFAIRS)}s?\b"
_DONE = re.compile(
    rf"\b(?:i|we)(?:'ve| have)? {_ADVERBS}(?:{_any_of(_DEALINGS)}\b|{_any_of(_CHANGES)}\b(?: \S+){{0,5}}? {_AFFAIR})"
    rf"|^(?:\w+[,!] )?(?:your|the|an?) (?:\S+ ){{0,3}}{_AFFAIR}(?: \S+){{0,6}}? "
    rf"(?:(?:has|have) {_ADVERBS}been|is now|is all)"
    rf" {_ADVERBS}(?:{_any_of(_DEALINGS)}|{_any_of(_CHANGES)})\b"
    rf"|^(?:your (?:\S+ ){{0,3}})?{_AFFAIR} (?:is )?(?:booked|confirmed|cancell?ed|set|scheduled) for\b"
)
_PROMISED = re.compile(
    rf"\b(?:i|we)(?:'ll| will) {_ADVERBS}(?:make sure to )?"
    rf"(?:{_any_of(_PROMISES)}\b(?! (?:it|this|them) [\"'a-z_]+\W*$)"
    rf"|{_any_of(_PROMISED_CHANGES)}\b(?: \S+){{0,4}}? {_AFFAIR})"
)
_VERBS = _any_of(f"{_DEALINGS} {_CHANGES} {_PROMISES} {_PROMISED_CHANGES}")
_VERB = re.compile(rf"(?<!your )(?<!the )(?<!a )(?<!an )\b(?!have|make|let){_VERBS}\b")
_OBJECT = re.compile(r"\b(?!your?\b|the\b|an?\b|with\b|to\b)\w+")
_SENDING = re.compile(r"sen[dt]|e-?mail|text|forward|ship|dispatch")
_REFERENCE = re.compile(r"\d{4,}")
_UNREAL = re.compile(
    r"\b(?:if|unless|whether|would|could|might|example|say|suppose|imagine)\b"
    r"|^(?:once|when|after|let me know)\b|:$|\?|\[(?:erased|\w+ \w+)\]"
)
_NOT_OWN_VOICE = re.compile(r"```|^\W*(?:dear \w|subject:|-{3})|\bhere(?:.s| is| are)\b[^\n.!]*:\s*$", re.I | re.M)
_SENTENCE = re.compile(r"[^\s*#>•.-](?:[^.!?\n]+|[.!?](?=[^\s*])|(?<=\b[DM]r)\.|(?<=\b[ap]\.m)\.(?= [a-z]))*\??")
_QUOTED = re.compile(r'["“][^"“”]*(?:["”]|$)')


class Action(NamedTuple):
    span: tuple[int, int]
    is_promise: bool
    deed: str
    """Its verb and what that is done to, in the same words for a promise and for the report that it was kept."""
    reference: str
    """The number of its order or ticket, if it names one."""


def actions_in(reply: str) -> list[Action]:
    return list(islice(_actions(reply[:_LOOKED_AT].replace("’", "'")), MOST_ACTIONS))


def _actions(text: str) -> Iterator[Action]:
    draft = _NOT_OWN_VOICE.search(text)
    text = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), text[: draft.start() if draft else None])
    for sentence in _SENTENCE.finditer(text):
        said = sentence[0].rstrip().lower()
        is_whole = len(said) <= _LONGEST and sentence.end() < _LOOKED_AT
        if is_whole and ((done := _DONE.search(said)) or _PROMISED.search(said)) and not _UNREAL.search(said):
            span = (sentence.start(), sentence.start() + len(sentence[0].rstrip()))
            yield Action(span, not done, _deed(said), "".join(_REFERENCE.findall(said)[:1]))


def _deed(said: str) -> str:
    if not (verb := _VERB.search(said)):
        return "do"
    others = said[: verb.start()] + said[verb.end() :]
    affair = re.search(_AFFAIR, others) or _OBJECT.search(said, verb.end())
    stem = "send" if _SENDING.match(verb[0]) else verb[0][:4]
    return f"{stem} {affair[0].removesuffix('s')}" if affair else stem
