"""Chat as it is typed, turned into the tidy words that the parser was trained on."""

import re
from collections.abc import Iterator

from scrubjay_extractor.text.lexicon import data, groups, phrases, word_set
from scrubjay_extractor.text.vocabulary import (
    AUXILIARIES,
    DETERMINERS,
    LANGUAGES,
    MONTHS,
    QUESTION_WORDS,
    REGIONS,
    REQUEST_VERBS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    WEEKDAYS,
)
from scrubjay_extractor.text.words import Word, low_at, lows, supplied

_TOKEN = re.compile(
    r"""(?P<address>https?://\S{1,500}[\w/]|\[(?:redacted|erased)\]|(?<!\S)(?:~?/|\.{1,2}/?)(?:[a-z.]|[A-Z]{2})[\w./-]{0,200}\w)
      |(?P<code>`[^`\n]{1,200}`)
      |(?P<title>["“][A-Z][^"“”\n]{0,80}["”])
      |(?P<face>(?<!\w)[:;]-?[()DPp](?!\w)|\.{2,}|…)
      |(?P<word>[-=]>|→|(?:[A-Z]\.){2,}(?:['’]s\b|(?=\ (?!I\b|My\b)))
          |(?i:[ap]\.m\.|e\.g\.|i\.e\.|u\.[sk]\.|ph\.d|(?:mrs?|ms|dr|st|prof|vs)\.)
          |[$€£+@\#~]?\w+(?:(?:[-'’/@&+]|(?<=\d)[,:](?=\d)|\.(?=[a-z\d])(?!i\b|im\b|my\b))\w+)*(?:\+\+?|[\#%]|\(\))?)
      |(?P<stop>[.!?;。]+)
      |(?P<mark>^\*(?=\w+$)|[-–—,:()"“”'‘’&+=/<>\ufffc$€£])
      |(?P<heart>[❤♥])
      |(?P<emoji>[\u2600-\u27bf\U0001f000-\U0001faff])""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r" ([A-Z][a-z]+)")
_NO_SURNAMES = SUBJECT_PRONOUNS | DETERMINERS | QUESTION_WORDS | AUXILIARIES | SUBORDINATORS | REQUEST_VERBS | {"then"}
_GREETING = re.compile(r"h+i{2,}|he+y{2,}|hel+o{2,}|yo{2,}|h[ie]+ya+")
_CLITIC = re.compile(r"(?:n't|'m|'re|'ve|'ll|'d|'s)$")
_PLAIN_MARKS = str.maketrans("“”‘’–—", "\"\"''--")
_SPELLINGS: dict[str, str] = data("spelling")["typed"]
_CLITICS: dict[str, str] = data("spelling")["clitics"]
_KNOWN_NAMES = groups("names", "types") | dict.fromkeys(REGIONS, "place")
_NAME_STARTS = {name.split()[0] for name in _KNOWN_NAMES}
_ALSO_WORDS = frozenset(data("names")["also_words"].split())
_CAPITALISED = WEEKDAYS | MONTHS - {"may", "march"} | LANGUAGES
_INTERJECTIONS = word_set("interjections")
_TAKES_IS = word_set("takes_is")
_UNFINISHED = word_set("unfinished")
_ACRONYMS = {"IT": "i.t.", "US": "usa"}
"""Which the rules must not take for pronouns."""
_MAY_CHANGE = _CAPITALISED | _NAME_STARTS | {"it", "us", "i", "is", "'s"}
"""The words that `_cased` has a rule for. Most are none of them."""
_LONGEST_SENTENCE = 120
"""In words. A longer run is cut, which keeps the cost of every later step linear."""


def sentences(line: str, offset: int = 0) -> Iterator[list[Word]]:
    """A line's sentences. One that asks something keeps its question mark."""
    words: list[Word] = []
    for token in _TOKEN.finditer(line):
        kind, typed = token.lastgroup, token[0]
        start, end = offset + token.start(), offset + token.end()
        glued = bool(words) and words[-1].end == start
        if kind == "heart" and lows(words[-1:]) in (["i"], ["we"]):
            words.append(Word("love", "love", "love", start, end))
        elif kind == "code":
            words.append(Word("code", typed.strip("`").lower(), typed, start, end))
        elif kind == "title":
            words.append(_title(typed, start))
            if typed[-2] in ".?":
                yield _cased([*words, *supplied("?" * (typed[-2] == "?"))])
                words = []
        elif kind in ("word", "address", "mark") and typed.lower() not in _INTERJECTIONS:
            if len(words) >= _LONGEST_SENTENCE or (len(words) > _LONGEST_SENTENCE / 2 and typed in ("I", "i")):
                yield _cased(words)
                words = []
            words += _spelled_out(
                typed, start, glued, opens=not words or words[-1].low in (",", "and", "but", "so", "hi", "hey")
            )
        elif typed == "." and _is_initial(words, _NEXT_WORD.match(line, token.end())):
            words[-1].shown, words[-1].text, words[-1].end = words[-1].shown + ".", words[-1].text + ".", end
        elif words and (kind == "stop" or words[-1].low not in _UNFINISHED):
            if "?" in typed:
                words.append(Word("?", "?", "?", start, end))
            yield _cased(words)
            words = []
    if words:
        yield _cased(words)


def _is_initial(words: list[Word], following: re.Match[str] | None) -> bool:
    """The last word is the S of "Ivan S. Petrov", and not the D of "I take Vitamin D. My wife does too"."""
    is_letter = len(words) > 1 and len(words[-1].shown) == 1 and words[-1].shown.isupper()
    return (
        is_letter and words[-2].shown.istitle() and following is not None and following[1].lower() not in _NO_SURNAMES
    )


def _title(typed: str, start: int) -> Word:
    """A quoted title is one name, whatever words it holds."""
    title = typed[1:-1].rstrip(" ,.")
    return Word(
        "".join(title.split()[-1:]).title(),
        title.lower(),
        f"{typed[0]}{title}{typed[-1]}",
        start,
        start + len(typed),
        label="product",
    )


def _spelled_out(typed: str, start: int, glued: bool, opens: bool) -> list[Word]:
    """ "dont" gives "do" and "not", each with its share of the letters."""
    if typed.isalnum() and (low := typed.lower()) not in _SPELLINGS:
        low = "hi" if opens and _GREETING.fullmatch(low) else low
        return [Word(typed, low, typed, start, start + len(typed), glued)]
    plain = typed.translate(_PLAIN_MARKS)
    low, end = plain.lower(), start + len(typed)
    if low in _SPELLINGS and _is_chat_spelling(typed, opens):
        first, _, second = _SPELLINGS[low].partition(" ")
        cut = len(typed) - 2 if second == "not" and low.endswith("nt") else min(len(first), len(typed) - 1)
    elif (clitic := _CLITIC.search(low)) and clitic.start():
        cut = clitic.start()
        first = _CLITICS.get(low[:cut] + "-", plain[:cut])
        second = "is" if clitic[0] == "'s" and low[:cut] in _TAKES_IS else _CLITICS[clitic[0]]
    else:
        first, second, cut = plain, "", 0
    if not second:
        return [Word(first, first.lower(), typed, start, end, glued)]
    return [
        Word(first, first.lower(), typed[:cut], start, start + cut, glued),
        Word(second, second, "'" * (low in ("im", "ive", "id", "ill")) + typed[cut:], start + cut, end, True),
    ]


def _is_chat_spelling(typed: str, opens: bool) -> bool:
    """ "ill" and "R" are words of their own too."""
    return typed != "ID" and (
        opens or not (typed.lower() in ("its", "id", "ill") or typed in ("IM", "U", "R", "UR", "N"))
    )


def _cased(words: list[Word]) -> list[Word]:
    """Shouting is lowered, and "i", days, languages and well-known names get their capitals."""
    shouted = len(words) > 2 and not any(word.shown != word.shown.upper() for word in words)
    texts = lows(words)
    words[0].opens = True
    for at, word in enumerate(words):
        if shouted or (word.text.isupper() and phrases("stressed").at(texts, at)):
            word.text = word.low
        if word.low not in _MAY_CHANGE:
            continue
        if word.text in _ACRONYMS and low_at(words, at - 1) in ("in", "an", "the"):
            word.low = _ACRONYMS[word.text]
        elif word.low == "i" or word.low in _CAPITALISED:
            word.text = word.low.capitalize()
        elif word.low == "is" and word.glued and low_at(words, at + 1) in ("been", "got", "had"):
            word.text = word.low = "has"
        elif word.low == "'s" and low_at(words, at + 1) in ("my", "our", "a", "an", "not"):
            word.text = word.low = "is"
        elif word.low in _NAME_STARTS and not word.label:
            _label_name(words[at : at + 3])
    return words


def _label_name(words: list[Word]) -> None:
    for length in range(len(words), 0, -1):
        name = " ".join(lows(words[:length]))
        if name in _KNOWN_NAMES and (name not in _ALSO_WORDS or (words[0].text[0].isupper() and not words[0].opens)):
            for word in words[:length]:
                word.label, word.well_known = _KNOWN_NAMES[name], True
                word.text = word.text[0].upper() + word.text[1:]
            return
