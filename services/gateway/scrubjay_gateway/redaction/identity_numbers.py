"""National identity, passport, tax and bank account numbers, by their labels and by their check digits."""

import re
from collections.abc import Iterator
from importlib import import_module

from stdnum import iban

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction.labels import IDENTIFIER_START, find_labels
from scrubjay_gateway.redaction.turn import Span, Turn
from scrubjay_gateway.redaction.vocabulary import data

_DATA = data("identity_numbers")
_FORMATS = [(re.compile(shape), import_module(f"stdnum.{name}")) for name, shape in _DATA["formats"].items()]
_NAME = re.compile(rf"{IDENTIFIER_START}(?ix:(?:(?P<number>{_DATA['names']})|{_DATA['things']})(?![a-z]))")
_OTHER_NAME = re.compile(rf"(?ix)\b(?:{_DATA['other_names']})s?\b")
_OTHER_ACCOUNT = re.compile(rf"(?ix)\b(?:{_DATA['other_accounts']})[\W_]?(?:\w+\W)?acc\w*\W*\w*\W?$")
_LINK = re.compile(r"(?i)(?>(?:\W|\b(?:is|was|s|it|its|now|ist|es|est|lautet)\b){0,12})")
_ITS_NUMBER = re.compile(r"(?i)\D{0,20}(?:\W (?:the |its )?|\b(?:the|its|with) )number(?: is|:)? ")
_NEXT_NUMBER = re.compile(
    r"(?i)(?>(?:\W|\b(?:and|or|the|is|acc\w*|checking|savings|new|old|one|mine|hers|his|\w+['’]s)\b){1,16})"
)
_NAMED_AFTER = re.compile(
    rf"(?ix) \W{{0,3}} (?: (?:is|was|that['’]s|as)\s(?:my|his|her|our|your|the)\s(?:[\w'’]+\s)? | \( )"
    rf"(?:{_DATA['names']})(?![a-z])"
)
# The end of a sentence, or a number that the label has named already.
_BREAK = re.compile(r"(?i)[.!?]\s(?!it|that|here|$)|\n\s*\n(?!$)|\d{5}|\d[ -]\d|\[redacted")
_IBAN = re.compile(r"(?i)\b[A-Z]{2}\d\d(?:[ -]?[A-Z\d]{4}){2,7}(?:[ -]?[A-Z\d]{1,3})?\b", re.ASCII)
_REACH = 80


def names_one(field: str) -> bool:
    """Whether the name of a field ends in that of such a number: `passport_no` does, `passport` may hold a country."""
    is_named = any(name["number"] and name.end() == len(field) for name in _NAME.finditer(field))
    return is_named and _ends_in_label(field)


def _ends_in_label(before: str) -> bool:
    """Whether a number that followed this text would be named by it."""
    *_, name = None, *_NAME.finditer(before := before[-_REACH:])
    if name is None or _OTHER_ACCOUNT.search(before, 0, name.end()):
        return False
    gap = before[name.end() :]
    is_meant = (name["number"] and not _BREAK.search(gap)) or _ITS_NUMBER.fullmatch(gap)
    return bool(_LINK.fullmatch(gap) or (is_meant and not _OTHER_NAME.search(gap)))


def by_label(turn: Turn) -> Iterator[Span]:
    text, last = turn.text, None
    for start, end in (number.span() for number in turn.long_numbers):
        follows = last is not None and _NEXT_NUMBER.fullmatch(text, last, start)
        if follows or _NAMED_AFTER.match(text, end) or _ends_in_label(text[max(start - _REACH, 0) : start]):
            last = end
            yield start, end


def _unnamed(turn: Turn) -> Iterator[re.Match[str]]:
    """The long numbers that the words before them don't call an order's, a parcel's or a phone's."""
    return (n for n in turn.long_numbers if not _OTHER_NAME.search(turn.text, max(n.start() - 30, 0), n.start()))


def by_check_digits(turn: Turn) -> Iterator[Span]:
    for number in _unnamed(turn):
        if any(shape.fullmatch(number[0]) and standard.is_valid(number[0]) for shape, standard in _FORMATS):
            yield number.span()


def ibans(turn: Turn) -> Iterator[Span]:
    for found in _IBAN.finditer(turn.text) if turn.long_numbers else ():
        # The words that follow may look like more groups.
        ends = [group.end() for group in re.finditer(r"\w+", found[0])]
        yield from ((found.start(), found.start() + end) for end in ends if iban.is_valid(found[0][:end]))


def answers_and_echoes(turn: Turn) -> Iterator[Span]:
    """The turn before asks for such a number, or had one that is redacted already and so can't be compared."""
    if not turn.long_numbers:
        return
    *earlier, last = turn.previous.split(REDACTED)
    question, mark, _ = last[-2 * _REACH :].rpartition("?")
    is_asked = _ends_in_label(question if mark else last.rstrip(". ").partition("your ")[2])
    was_answer = earlier and len(turn.previous) < 30 and not any(find_labels(turn.previous))
    if is_asked or was_answer or any(map(_ends_in_label, earlier)):
        known = set(re.findall(r"\w+", turn.previous))
        yield from (n.span() for n in _unnamed(turn) if not known.issuperset(re.findall(r"\w+", n[0])))
