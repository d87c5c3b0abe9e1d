"""Which stretches of a message the speaker says in their own voice."""

import re
from collections.abc import Iterator

from scrubjay.english.language import is_foreign
from scrubjay_extractor.reading.details import fields, filled_in
from scrubjay_extractor.reading.normalise import sentences
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.words import QUOTATION, Word, written

_FENCED = re.compile(r'(```|~~~|""").*?(?:\1|\Z)', re.DOTALL)
_QUOTED = re.compile(
    r"""["“«][^"“”«»]{1,2000}["”»]
      |`[^`\n]{1,500}`
      |(?<!\w)['‘](?:[^'‘’\n]|['’](?=\w)){1,500}['’](?!\w)""",
    re.VERBOSE,
)
_CODE = re.compile(
    r"""^\s*(?:>|\$\s|//|\#include|\#+\s|\||<\w+[ >]|(?:for|if|while|switch)\s?\(.*\)\s*$)
      |^\s*(?:\w[\w.\\]*\s?[+:]?=\s(?!(?:our|my|the)\s)|(?:def|class|import|return|SELECT)\s\w+.*(?:[(.*]|(?<=\d)$))
      |(?:[{}]|[)\]'"];)\s*$
      |^\s*(?:\S+\s+){0,4}\S*\w\([^()]*\):?\s*$""",
    re.VERBOSE,
)
_HEADER = re.compile(
    r"\s*(?:(?:from|to|subject|sent|cc):|-{2,} ?(?:forwarded|original)|dear \w|on .{5,80} wrote:)", re.I
)
_TRANSCRIPT = re.compile(r"^ *([A-Z][\w.]*(?: \w+)?): \S.*", re.MULTILINE)
_STAGE_DIRECTION = re.compile(r"\*[a-z]+s [a-z ,]{2,60}\*")
_WORD = re.compile(r"[a-z]+")
_OWN_VOICE = re.compile(r"\b(?:i|im|my|we|our|me|you|always|never)\b", re.IGNORECASE)
_LONGEST_TITLE = 8


def own_sentences(text: str) -> Iterator[list[Word]]:
    return (words for offset, line in own_lines(text) for words in english_sentences(line, offset))


def english_sentences(line: str, offset: int = 0) -> Iterator[list[Word]]:
    return (words for words in sentences(line, offset) if not is_foreign(written(words)))


def own_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its offset. Code and quotations are blanked, and reading stops where pasted text starts."""
    if _QUOTED.fullmatch(text.strip()) and text.strip()[0] in '"“':
        # Nobody else is named, so a message that is all in quotes is the speaker's.
        text = re.sub('["“”]', " ", text)
    text = _QUOTED.sub(_blank_quotation, _FENCED.sub(lambda code: "\n".ljust(len(code[0])), text))
    is_transcript = sum(not _is_field(line[0]) for line in _TRANSCRIPT.finditer(text)) > 1
    offset = 0
    for line in text.splitlines(keepends=True):
        if _HEADER.match(line) or _STAGE_DIRECTION.match(line):
            return
        if (colon := _paste_start(line)) is not None and not _is_field(line):
            yield offset, line[:colon]
            return
        if not _CODE.search(line) and not (is_transcript and _TRANSCRIPT.match(line) and not _is_field(line)):
            yield offset, line
        offset += len(line)


def _is_field(line: str) -> bool:
    """It is a line of a form or has a heading, so its colon brings in nobody else's words."""
    said = [without_opener(words) for words in sentences(line)]
    is_headed = bool(phrases("opener").at([*_WORD.findall(line.lower())[:1], ":"]))
    return is_headed or any(filled_in(piece) for words in said for piece in fields(words))


def _blank_quotation(quotation: re.Match[str]) -> str:
    """A title or a term stays. Speech becomes one placeholder, which no memory may contain."""
    text = quotation[0]
    words = text.split()
    is_title = sum(word.lstrip("\"'“‘")[:1].isupper() for word in words) > max(1, len(words) / 2)
    if len(words) <= _LONGEST_TITLE and (is_title or not _OWN_VOICE.search(text)) and "\n" not in text:
        return text
    return QUOTATION + ("." if text[-2] in ".!?" else "").ljust(len(text) - 1)


def _paste_start(line: str) -> int | None:
    """The colon after "proofread this" or "she wrote"."""
    start = 0
    for colon in re.finditer(r":(?=\s|$)", line):
        lead = re.split(r"[.!?] ", line[start : colon.start()])[-1]
        words = _WORD.findall(lead.lower())
        if phrases("introduces_paste").find(words) and not phrases("introduces_self").find(words):
            return colon.start()
        start = colon.end()
    return None
