"""WhatsApp's "Export chat". The libraries for it bring pandas and plotting, and guess the order of dates.

Android writes `31/01/2025, 14:05 - Ana: Hello`, and iOS `[31/01/2025, 14:05:09] Ana: Hello`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, NamedTuple
from unicodedata import normalize

from scrubjay.importers.items import NOT_UTF8, Hints, Record, Skip, Unreadable, digest, is_utf8
from scrubjay.importers.local_times import CLOCK, DATE, order_of, wall_time

APPS_MARK = "\u200e"
"""iOS puts this left-to-right mark before the words that are its own."""
SPEAKERS_SHOWN = 10
_MARKS = "[\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\ufeff]"
_STAMP = rf"{DATE}[,،]?\s+{CLOCK}"
_IOS, _ANDROID = re.compile(rf"\[{_STAMP}\]\s"), re.compile(rf"{_STAMP}\s[-–]\s")
# As the desktop app copies messages, and as some countries write: [2:05 PM, 1/31/2025]
_CLOCK_FIRST = re.compile(r"(?:^|(?<=^\[))(\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?),? (\d{1,4}[-/.]\d\d?[-/.]\d{1,4})")
_END_OF_STAMP = re.compile(r"\]\s|\s[-–]\s")
_LONGEST_STAMP = 64
_NOTE = r"<(?![a-z])(?:[^\W\d_]|[ '’.-]){3,60}>"
_DOCUMENTS = "pdf|vcf|docx?|xlsx?|pptx?|zip|jpe?g|png|webp|mp[34]|opus"
# These are known by their form, so in any language.
_APPS_WORDS = re.compile(
    rf"\A{APPS_MARK}.*"  # On iOS: a notice, a call, a deleted message or left-out media.
    rf"|\A{_NOTE}$"  # <Media omitted>
    rf"|{APPS_MARK}<[^<>\n]{{1,300}}>"  # <attached: photo.jpg>
    rf"| (?=<\S{{1,30}} ){_NOTE}\Z"  # <This message was edited>
    # report.pdf (file attached)
    rf"|\A(?:[A-Z]{{3}}-\d{{8}}-WA\d+\.\w*|[^\n]{{1,200}}\.(?:{_DOCUMENTS})) \([^()\n]{{3,40}}\)$"
    r"|\A(?:This message was deleted|You deleted this message|null|Missed (?:voice|video) call)\.?\Z",
    re.MULTILINE,
)


class _Entry(NamedTuple):
    line: int
    stamp: re.Match[str]
    speaker: str
    """Empty for the app's own notices."""
    text: str


def is_chat(lines: list[str]) -> bool:
    """Someone may have put a title above it."""
    return any(map(_style_of, lines[:2]))


def _style_of(line: str) -> re.Pattern[str] | None:
    return next((style for style in (_IOS, _ANDROID) if _stamp_of(line, style)), None)


def records(file: IO[str], prefix: str, hints: Hints) -> Iterator[Record | Skip]:
    """Each speaker is named, so that one's "I" is never another's. Only `hints.me` speaks as the user."""
    speakers: Counter[str] = Counter()
    dates: dict[str, int] = {}
    for entry in _entries(file):
        speakers[entry.speaker] += bool(entry.text)
        dates.setdefault(entry.stamp["date"], entry.line)
    names = [name for name, said in speakers.most_common() if name and said]
    if not names:
        raise Unreadable("it looks like a WhatsApp chat, but nobody says anything in it")
    me = hints.me and normalize("NFC", hints.me)
    if me is not None and me not in names:
        raise Unreadable(f"nobody in it is called {me}. Give --me one of: {', '.join(names[:SPEAKERS_SHOWN])}")
    order = hints.dates or order_of(((f"line {line}", text) for text, line in dates.items()), in_sequence=True)
    conversation = None
    repeats: Counter[str] = Counter()
    for entry in _entries(file):
        where = f"{prefix}line {entry.line}"
        if not entry.speaker or not entry.text:
            yield Skip(where, "a notice, a deleted message or an attachment", fault=False)
            continue
        try:
            said_at = wall_time(entry.stamp, order)
            if not is_utf8(entry.text):
                raise ValueError(NOT_UTF8)
        except ValueError as error:
            yield Skip(where, str(error))
            continue
        # The file's name changes from one export to the next, and so may a contact's. The first message stays.
        saying = digest(f"{said_at:%F %R}", entry.text)
        conversation = conversation or f"whatsapp-{digest(saying, entry.speaker)}"
        repeats[saying] += 1
        message = {"id": f"{saying}-{repeats[saying]}", "role": "user", "content": entry.text}
        message |= {"timestamp": said_at.replace(tzinfo=hints.zone).isoformat()}
        speaker = {} if entry.speaker == me else {"name": entry.speaker}
        yield Record(where, message | speaker | {"conversation_id": conversation, "source": "whatsapp"})


def _stamp_of(line: str, style: re.Pattern[str]) -> re.Match[str] | None:
    return style.match(_CLOCK_FIRST.sub(r"\2, \1", re.sub(_MARKS, "", line[:_LONGEST_STAMP]), count=1))


def _entries(file: IO[str]) -> Iterator[_Entry]:
    """A line without a time continues the message before it. So does one in the other phone's style: it was pasted."""
    file.seek(0)
    style, opening, lines = None, None, list[str]()
    for number, line in enumerate(file, 1):
        style = style or _style_of(line)
        if style and (stamp := _stamp_of(line, style)):
            if opening:
                yield _entry(*opening, "\n".join(lines))
            opening, lines = (number, stamp), []
        lines.append(line.rstrip())
    if opening:
        yield _entry(*opening, "\n".join(lines))


def _entry(line: int, stamp: re.Match[str], whole: str) -> _Entry:
    rest = _END_OF_STAMP.split(whole, maxsplit=1)[-1].rstrip()
    name, *said = re.split(r":\s", rest, maxsplit=1)
    text = "".join(said)
    # A notice may quote a colon: Ana changed the group name to "Trip: Rome"
    if not said or "\n" in name or sum(map(name.count, '"“”„«»')) % 2:
        return _Entry(line, stamp, "", "")
    if whole.startswith(APPS_MARK) and stamp.re is _IOS:  # An attachment. Its caption comes before the app's words.
        text = text.partition(APPS_MARK)[0]
    name = "".join(filter(str.isprintable, " ".join(normalize("NFC", name).split()))).removeprefix("~").strip()
    return _Entry(line, stamp, name, re.sub(_MARKS, "", _APPS_WORDS.sub("", text)).strip())
