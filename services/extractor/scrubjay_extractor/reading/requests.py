"""Cuts the questions and one-off requests out of a sentence, before anything is parsed."""

from collections.abc import Iterator

from scrubjay_extractor.reading.normalise import sentences
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.vocabulary import (
    AUXILIARIES,
    CONDITIONS,
    DETERMINERS,
    LISTENER,
    OPENS_OWN_CLAUSE,
    QUESTION_WORDS,
    REQUEST_VERBS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    TAKES_CLAUSE,
)
from scrubjay_extractor.text.words import Word, after_last, lows, trimmed

_EMBEDDING = SUBORDINATORS | QUESTION_WORDS | CONDITIONS | TAKES_CLAUSE | {"saying", "it", "like"}
"""After one of these, a clause may be part of the question."""
_RUN_ON, _SUBJECTS = phrases("run_on_request"), SUBJECT_PRONOUNS | DETERMINERS
_OPENS_OBJECT = DETERMINERS | {"it", "some"}
_BREAKS = frozenset({",", "-", ":", "(", "so", "but", "and"})


def asks(words: list[Word]) -> bool:
    """Whether the words open a question or a request."""
    return _asks(lows(words), 0)


def asks_anything(text: str) -> bool:
    return "?" in text or any(asks(said) for words in sentences(text) if (said := without_opener(words)))


def asks_for_help(words: list[Word]) -> bool:
    """A request or a question, but not one about the listener, such as "Do you have pets?"."""
    texts = lows(words)
    return (texts[-1] == "?" or asks(words)) and (LISTENER.isdisjoint(texts) or bool(phrases("for_help").find(texts)))


def end_of_speech(words: list[Word]) -> int | None:
    """Where in a sentence a fiction or a text to work on begins. The rest of the message belongs to it."""
    texts = lows(words)
    if (fiction := phrases("fiction").find(texts)) and not phrases("no_fiction").find(texts):
        return fiction.start if "," in texts[: fiction.start] else 0
    return 0 if asks(words) and phrases("points_at_text").find(texts) else None


def statements(words: list[Word]) -> Iterator[list[Word]]:
    """The stretches that neither ask nor request: "I'm vegan, any ideas?" gives "I'm vegan"."""
    texts = lows(words)
    start: int | None = None if _asks(texts, 0) else 0
    has_asked = start is None
    for at in range(1, len(words)):
        if start is None:
            start = at if texts[at] in OPENS_OWN_CLAUSE and _resumes(texts, at) else None
        elif (texts[at - 1] in _BREAKS or texts[at] in _RUN_ON.first_words) and _turns_to_asking(texts, at):
            yield trimmed(words[start:at])
            start, has_asked = None, True
    if start is not None and (has_asked or texts[-1:] != ["?"]):
        yield trimmed(words[start:])
    elif start is not None and "," in texts and not phrases("question_tag").find(texts):
        yield trimmed(words[: after_last(",", texts) - 1])


def _asks(texts: list[str], at: int) -> bool:
    first, second, third = [*texts[at : at + 3], "", "", ""][:3]
    if first in AUXILIARIES:
        subject = third if second == "not" else second
        has_subject = subject in (SUBJECT_PRONOUNS if first in ("have", "had") and texts[-1] != "?" else _SUBJECTS)
        return has_subject or (at == 0 and (first in ("is", "does", "will", "has") or second == "my"))
    if first == "when":
        return second in AUXILIARIES
    if first in QUESTION_WORDS:
        return second != "i" or texts[-1] == "?"
    return first in REQUEST_VERBS or bool(phrases("request").at(texts, at))


def _turns_to_asking(texts: list[str], at: int) -> bool:
    if _RUN_ON.at(texts, at) and texts[at - 1] not in SUBJECT_PRONOUNS:
        return True
    if texts[at - 1] not in _BREAKS or not _asks(texts, at):
        return False
    if texts[at] in REQUEST_VERBS:
        # After "and", or in a list, a verb more often shares the subject: "I cook and write".
        following = texts[at + 1 : at + 2]
        return following == ["me"] or (texts[at - 1] != "and" and not _OPENS_OBJECT.isdisjoint(following))
    if texts[at] in QUESTION_WORDS:
        is_inverted = texts[at] == "where" and not AUXILIARIES.isdisjoint(texts[at + 1 : at + 2])
        is_relative = texts[at] in ("which", "who", "where") or texts[at - 1] == "and"
        return texts[-1] == "?" or is_inverted or not is_relative
    return texts[-1] == "?" or not SUBJECT_PRONOUNS.isdisjoint(texts[at + 1 : at + 2])


def _resumes(texts: list[str], at: int) -> bool:
    if phrases("introduces_paste").at(texts):
        return False
    before = texts[at - 1]
    if before in ("because", "since", "considering") or texts[at - 2 : at] == ["given", "that"]:
        return True
    if texts[at : at + 2] == ["i", "am"] and (before in ("as", "but") or _is_whole_question(texts[:at])):
        return texts[-1] != "?" or before in (*_BREAKS, "as")  # "what should i cook im vegan"
    return before in (",", "-", ":", "(") and (texts[at] in ("i", "we") or texts[-1] != "?") and "if" not in texts[:at]


def _is_whole_question(texts: list[str]) -> bool:
    has_verb = texts[0] == "any" or not AUXILIARIES.isdisjoint(texts)
    may_go_on = "the" in texts[-4:] or not _EMBEDDING.isdisjoint(texts[1:])  # "what is the plan | I am on"
    return len(texts) > 2 and has_verb and texts[0] not in REQUEST_VERBS and not may_go_on
