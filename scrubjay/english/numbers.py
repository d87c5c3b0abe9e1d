"""Numbers, in figures or in words."""

import re

_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth"
_NUMBER_WORDS = {
    **{word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split())},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 3)},
    "once": 1,
    "twice": 2,
}
_NUMBER = re.compile(r"[$€£]?(\d[\d,]{0,20}(?:\.\d{1,9})?)(k|st|nd|rd|th|%)?")
_YEAR = re.compile("(?:19|20)[0-9][0-9]")


def number(word: str) -> str:
    """ "40k", "40,000" and "$40000" are one number, as are "twenty-one" and "21st". Empty for other words."""
    if digits := _NUMBER.fullmatch(word):
        figure = digits[1].replace(",", "")
        return f"{float(figure) * 1000:.0f}" if digits[2] == "k" else figure
    parts = word.split("-")
    return str(sum(_NUMBER_WORDS[part] for part in parts)) if all(part in _NUMBER_WORDS for part in parts) else ""


def as_year(word: str) -> int:
    """0 for other words."""
    return int(word) if _YEAR.fullmatch(word) else 0
