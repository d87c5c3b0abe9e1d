"""Cuts the questions and one-off requests out of a sentence, before anything is parsed."""

from collections.abc import Iterator

from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.words import Word, lows, trimmed

_AUXILIARIES = word_set("auxiliaries")
_QUESTION_WORDS = word_set("question_words")
_REQUEST_VERBS = word_set("request_verbs")
_PRONOUNS = word_set("subject_pronouns")
_DETERMINERS = word_set("determiners")
_TIME_NOUNS = word_set("time_nouns") | {"days", "years", "lately", "recently", "sometimes", "maybe"}
_INTRODUCING = word_set("prepositions") | word_set("conditions") | {"while", "growing", "back"}
_BEINGS = word_set("women") | word_set("men") | word_set("people") | word_set("pets") | {"family", "friends", "kids"}
_SUBORDINATE = (
    word_set("conditions")
    | word_set("believing_verbs")
    | {"wish", "hope", "said", "says", "dreamt", "dreamed", "thinks"}
)
_BREAKS = frozenset({",", "-", ":", "(", "so", "but", "and"})
_SELF = frozenset({"i", "my", "we", "our"})


def without_opener(words: list[Word]) -> list[Word]:
    """Drops "Oh, and by the way," and its like."""
    texts, start = lows(words), 0
    while start < len(words):
        length = words[start].is_mark or phrases("opener").at(texts, start)
        if not length and texts[start : start + 2] in (["speaking", "of"], ["as", "for"]) and "," in texts[start:]:
            length = texts.index(",", start) - start
        if not length:
            break
        start += length
    return words[start:]


def asks(words: list[Word]) -> bool:
    """Whether the words open a question or a request."""
    return _asks(lows(words), 0)


def statements(words: list[Word]) -> Iterator[list[Word]]:
    """The stretches that neither ask nor request: "I'm vegan, any ideas?" gives "I'm vegan"."""
    texts = lows(words)
    start: int | None = None if _asks(texts, 0) else 0
    has_asked = start is None
    for at in range(1, len(words)):
        if start is None:
            start = at if _resumes(texts, at) else None
        elif _turns_to_asking(texts, at):
            yield trimmed(words[start:at])
            start, has_asked = None, True
    if start is not None and (has_asked or texts[-1:] != ["?"]):
        yield trimmed(words[start:])
    elif start is not None and "," in texts and not phrases("question_tag").find(texts):
        yield trimmed(words[: len(texts) - 1 - texts[::-1].index(",")])


def _asks(texts: list[str], at: int) -> bool:
    first, second, third = [*texts[at : at + 3], "", "", ""][:3]
    if first in _AUXILIARIES:
        subject = third if second == "not" else second
        has_subject = subject in _PRONOUNS or (subject in _DETERMINERS and (first != "have" or texts[-1] == "?"))
        return has_subject or (at == 0 and (first in ("is", "does", "will", "has") or second == "my"))
    if first == "when":
        return second in _AUXILIARIES
    if first in _QUESTION_WORDS:
        return second != "i" or texts[-1] == "?"
    if phrases("taste_of_mine").find(texts[at : at + 7]) and second not in _DETERMINERS | {"me"}:
        return False  # "Call of Duty is my favourite"
    return first in _REQUEST_VERBS or bool(phrases("request").at(texts, at))


def _turns_to_asking(texts: list[str], at: int) -> bool:
    if phrases("run_on_request").at(texts, at) and texts[at - 1] not in _PRONOUNS:
        return True
    if texts[at - 1] not in _BREAKS or not _asks(texts, at):
        return False
    if texts[at] in _REQUEST_VERBS:
        # After "and", or in a list, a verb more often shares the subject: "I cook and write".
        following = texts[at + 1 : at + 2]
        return texts[at - 1] != "and" and bool(following) and following[0] in _DETERMINERS | {"me", "it", "some"}
    if texts[at] in _QUESTION_WORDS:
        is_inverted = texts[at] == "where" and not _AUXILIARIES.isdisjoint(texts[at + 1 : at + 2])
        is_relative = texts[at] in ("which", "who", "where") or texts[at - 1] == "and"
        return texts[-1] == "?" or is_inverted or not is_relative
    return texts[-1] == "?" or not _PRONOUNS.isdisjoint(texts[at + 1 : at + 2])


def _resumes(texts: list[str], at: int) -> bool:
    if texts[at] not in _SELF or phrases("introduces_paste").at(texts):
        return False
    before = texts[at - 1]
    if before in ("because", "since", "considering") or texts[at - 2 : at] == ["given", "that"]:
        return True
    if texts[at : at + 2] == ["i", "am"] and before in ("as", "but"):
        return True
    return before in (",", "-", ":", "(") and (texts[at] in ("i", "we") or texts[-1] != "?") and "if" not in texts[:at]


def spliced(words: list[Word]) -> Iterator[list[Word]]:
    """Cuts at a comma where a new statement starts. The parser does far better on the halves."""
    texts, start = lows(words), 0
    for at in range(2, len(words) - 2):
        opens = texts[at] in ("i", "we") or (texts[at] in ("that", "it") and texts[at + 1] in ("is", "was"))
        opens = opens or (texts[at] == "my" and texts[at - 1] == "," and _starts_statement(texts, start, at))
        before = at - 1 - (texts[at - 1] in ("so", "but", "and"))
        is_joined = texts[at] == "i" and before < at - 1 and _ends_statement(words[start : at - 1])
        is_spliced = (texts[before] in (",", "-") or is_joined) and opens and _is_whole(texts[start:before])
        if is_spliced or (texts[at - 1] == ":" and texts[at] in _SELF):
            yield trimmed(words[start : before + 1])
            start = at
    yield words[start:]


def _starts_statement(texts: list[str], start: int, at: int) -> bool:
    """Whether a "my" after a comma has a verb of its own, unlike that of "My wife, my sons and I are …"."""
    return texts[start] != "my" and texts[at + 2] in ("is", "are", "was", "has")


def _ends_statement(words: list[Word]) -> bool:
    """Whether an "and I" after these starts afresh, unlike that of "my wife and I"."""
    texts = lows(words)
    is_partner = not texts or texts[-1] in _BEINGS or (words[-1].text[0].isupper() and texts[-2:-1] != ["in"])
    return (
        not is_partner
        and len(texts) > 2
        and (texts[0] == "i" or not _AUXILIARIES.isdisjoint(texts))
        and _SUBORDINATE.isdisjoint(texts)
    )


def _is_whole(texts: list[str]) -> bool:
    """Not an introduction such as "last week" or "when I was six"."""
    if not texts or "if" in texts or phrases("time_phrase").at(texts) or phrases("hedge").at(texts) == len(texts):
        return False
    return texts[0] not in _INTRODUCING and (len(texts) > 3 or texts[0] in _SELF or texts[-1] not in _TIME_NOUNS)
