"""Blanks what a backend puts around the user's words, and what they say in a game. Offsets stay as they are."""

import re
from collections.abc import Callable
from dataclasses import replace

from scrubjay.candidates import Turn
from scrubjay.english.games import out_of_character
from scrubjay_extractor.text.lexicon import groups, phrases, word_set

_STAMP = re.compile(
    r"""^[ \t]*(?:[\[(][^\])\n]{0,70}?(?:\d:\d\d|\d[-/.]\d\d?[-/.]\d)[^\])\n]{0,40}[\])]
      |\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:T|,?\ )\d\d?:[\d:.]+(?:Z|[+-][\d:]+|\ (?:[AP]M|UTC|GMT|[A-Z]{1,3}[SDE]T))?
      |(?i:(?:current|local)\ (?:date|time)[\w ]{0,9}|timestamp|sent\ at):\ [^\n]{1,60}$)(?:\ ?[-–|:])?""",
    re.VERBOSE | re.MULTILINE,
)
_MACHINE = r"""(?:cron|heartbeat|scheduler|webhook|automat(?:ed|ion)|auto-generated
    |(?:scheduled|automatic|system|background|recurring|periodic)
     [ _-](?:task|job|run|message|prompt|check|event|reminder))"""
_SCHEDULED = re.compile(
    rf"""\s*(?:[\[(]\W*(?:{_MACHINE}\b|(?:system|scheduled|timer|trigger)[\])]|(?:schedule|trigger|job|routine):)
      |{_MACHINE}(?:\ [\w-]+){{0,2}}\ ?:|this\ is\ (?:an?|your)\ (?:automated|scheduled|automatic)\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING_TAG = re.compile(r"[<\[]/([\w -]{1,40})[>\]]")
_USERS_TAG = re.compile(r"(?:(?:user|human|current|new)[ _-]?)?(?:message|msg|query|input|question|request|prompt)?")
_RECALLED = r"""(?:memor(?:y|ies)|recall(?:ed)?|retrieved
    |(?:known|stored|saved|relevant)\ (?:facts|context|info\w*|notes)
    |(?:previous|past|earlier|prior)\ (?:conversation|chat|session)s?|you\ (?:know|remember)\ about
    |about\ (?:the|this)\ (?:user|customer)
    |(?:user|customer)(?:'s)?[ _](?:profile|facts|info\w*|context|preferences))"""
_NOT_TOLD = r"(?![^\n:\]]{0,80}\b(?:i|my|our|to|in|into|childhood|favou?rite)\b)"
_RECALL = re.compile(
    rf"""\[(?:{_NOT_TOLD}[\w -]{{0,30}}\b{_RECALLED}|context|system)[\w -]{{0,30}}:[^\]]{{0,4000}}\]
      |^[ \t]*(?:(?:[\#\[*=-]+\ ?)|(?=[^\n]{{0,110}}:)){_NOT_TOLD}[\w '(),-]{{0,50}}\b{_RECALLED}\b[^\n:\]]{{0,50}}
        (?:[:\]][^\n]*|$)(?:(?:\n+[ \t]*(?:[-*•]|\d+[.)])[^\n]*)+|(?:\n[^\n?]+(?=\n))*)""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_LABEL = re.compile(r"^[ \t]*(?:[\[<@]([\w. ]{1,30})(?:\]:|>|:)|([^\W\d_][\w'.-]*(?: [A-Z][\w'.-]*)?):) ", re.MULTILINE)
_SPEAKS = re.compile(r"\b(?:i|im|ive|my|we|our)\b", re.IGNORECASE)
_THE_USER = frozenset({"user", "human", "customer", "client", "caller", "patient", "me"})
_THE_ASSISTANT = frozenset({"assistant", "ai", "bot", "agent", "system"})
_WELL_KNOWN = groups("names", "types")
_MOST_TAGS = 16


def unwrapped(turn: Turn, is_common: Callable[[str], bool]) -> Turn:
    """`is_common` tells whether a word is in the dictionary."""
    if turn.verbatim or turn.by_assistant:
        return turn
    text, speaker = _own_words(turn.text, is_common)
    start, end = out_of_character(text, turn.in_game and not turn.intent)
    before, speaker_before = _own_words(turn.own_previous or "", is_common)
    return replace(
        turn,
        text=" " * start + text[start:end],
        speaker=turn.speaker or speaker,
        own_previous=before.strip() if speaker_before == speaker and not turn.in_game else None,
    )


def _own_words(text: str, is_common: Callable[[str], bool]) -> tuple[str, str | None]:
    """The user's words, and the name that a label gives them."""
    text = _STAMP.sub(_blank, _without_tagged(text))
    if _SCHEDULED.match(text):
        return "", None
    text = _RECALL.sub(_blank, text)
    labels = [(label, label[1] or label[2]) for label in _LABEL.finditer(text)]
    if len({name for _, name in labels}) != 1 or text[: labels[0][0].start()].strip():
        return text, None  # Several labels make a form, or a pasted transcript.
    label, name = labels[0]
    if name.lower() in _THE_ASSISTANT:
        return "", None
    if name.lower() in _THE_USER:
        return _LABEL.sub(_blank, text), None
    is_speaker = label[1] or (name.istitle() and _SPEAKS.search(text) and _is_name(name.lower().split()[0], is_common))
    return (_LABEL.sub(_blank, text), name) if is_speaker and len(name) > 1 else (text, None)


def _is_name(word: str, is_common: Callable[[str], bool]) -> bool:
    """ "Odile:" is a speaker. "Update:", "Btw:" and "Python:" are headings."""
    is_heading = word in _WELL_KNOWN or word in word_set("interjections") or phrases("opener").at([word, ":"])
    return word in word_set("given_names") or not (is_common(word) or is_heading or phrases("reminder").at([word, ":"]))


def _without_tagged(text: str) -> str:
    """What stands between a pair of tags is the backend's, unless they are named for the user's message."""
    for name in list(dict.fromkeys(_CLOSING_TAG.findall(text)))[:_MOST_TAGS]:
        tag = re.compile(rf"[<\[]/?{re.escape(name)}(?: [^<>\[\]]{{0,200}})?[>\]]")
        if _USERS_TAG.fullmatch(name.lower()) or len(name) == 1:
            text = tag.sub(_blank, text)
        elif tags := list(tag.finditer(text)):
            start, end = tags[0].start(), tags[-1].end()
            text = text[:start] + "\n".ljust(end - start) + text[end:]
    return text


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
