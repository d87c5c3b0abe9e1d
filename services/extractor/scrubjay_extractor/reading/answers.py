"""Turns a short answer and its question into the statement that they make together."""

from scrubjay_extractor.lexicon import Phrases, data, phrases, word_set
from scrubjay_extractor.reading.normalise import sentences
from scrubjay_extractor.reading.segments import asks, without_opener
from scrubjay_extractor.values import number
from scrubjay_extractor.words import Word, borrowed, lows, supplied, trimmed

_TEMPLATES = [(Phrases(entry["asks"]), entry["says"]) for entry in data("questions")["question"]]
_AUXILIARIES = word_set("auxiliaries")
_QUESTION_WORDS = word_set("question_words")
_PREPOSITIONS = word_set("prepositions")
_NOT_IN_ANSWER = word_set("subject_pronouns") | _AUXILIARIES | word_set("evasions")
_SWAPS = {"you": "I", "your": "my", "yours": "mine", "yourself": "myself"}
_PADDING = frozenset({"any", "ever", "currently", "please", "exactly", "again", "anyway", "then"})
_LONGEST_ANSWER = 8


def answered(previous: str, words: list[Word]) -> list[Word]:
    """The statement, or nothing if the words are no short answer to a question about the speaker."""
    texts = lows(words)
    if "?" in texts:
        return []
    yes, no = phrases("yes").at(texts), phrases("no").at(texts)
    answer = without_opener(words[max(yes, no) :])
    answer = trimmed(answer[phrases("answer_lead").at(lows(answer)) :])
    if padding := phrases("answer_tail").find(lows(answer)):
        answer = trimmed(answer[: padding.start])
    if len(answer) > _LONGEST_ANSWER or not _NOT_IN_ANSWER.isdisjoint(lows(answer)) or (answer and asks(answer)):
        return []
    question = _last_question(previous)
    if len(question) < 3 or not (answer or yes or no):
        return []
    if answer and not no and (template := next((says for asked, says in _TEMPLATES if asked.find(lows(question))), "")):
        before, _, after = template.partition("…")
        if answer[0].low in _PREPOSITIONS and before.split()[-1] in _PREPOSITIONS:
            before = before.rsplit(maxsplit=1)[0]
        return [*supplied(before), *answer, *supplied("" if after.split()[:1] == lows(answer[-2:-1]) else after)]
    if question[0].low in _AUXILIARIES:
        return _polar(question, answer, bool(yes), bool(no))
    return _open(question, answer) if answer and not no else []


def _last_question(previous: str) -> list[Word]:
    asked = [words for line in previous.splitlines()[-3:] for words in sentences(line)][-2:]
    for words in reversed(asked):
        texts = lows(words)
        starts = [0, *(at + 1 for at, text in enumerate(texts) if text in (",", "-", ":"))]
        for start in starts:
            question = without_opener(words[start:])
            texts = lows(question)
            if texts and asks(question) and texts[0] in _AUXILIARIES | _QUESTION_WORDS:
                end = texts.index(",") if "," in texts else len(texts)
                if phrases("offer").find(texts) or _SWAPS.keys().isdisjoint(texts):
                    return [] if not any(asked.find(texts) for asked, _ in _TEMPLATES) else question
                return [word for word in trimmed(question[:end]) if word.low not in _PADDING]
    return []


def _declared(question: list[Word], negated: bool = False) -> list[Word]:
    """ "do you live" becomes "I live", and "is your dog" "my dog is"."""
    auxiliary, *rest = (supplied(_SWAPS[word.low])[0] if word.low in _SWAPS else word for word in borrowed(question))
    if not rest or rest[0].low not in ("i", "my"):
        return []
    verb = auxiliary.low
    if rest[0].low == "i":
        verb, cut = {"are": "am", "were": "was", "do": "do" * negated}.get(verb, verb), 1
    else:
        ends = (at for at, word in enumerate(rest) if word.low in ("called", "named", "live", "work", "do", "like"))
        cut = next(ends, len(rest))
    return [*rest[:cut], *supplied(verb + " not" * negated), *rest[cut:]]


def _polar(question: list[Word], answer: list[Word], yes: bool, no: bool) -> list[Word]:
    statement, texts = _declared(question, negated=no), lows(question)
    if question[1].low != "you" or not statement:
        return []
    if "or" in texts and not no:
        is_choice = answer and not yes and answer[-1].low in texts
        return [*statement[: 2 if texts[0] == "do" else 3], *answer] if is_choice and texts[0] == "do" else []
    if not answer or no:
        return statement if not answer else []
    if len(answer) == 1 and number(answer[0].low):
        return [*statement[:-1], *answer, statement[-1]] if texts[2] in ("have", "own", "got") else []
    names_things = texts[0] == "do" and (answer[0].low in ("a", "an") or number(answer[0].low) or yes)
    return [*statement[:2], *answer] if names_things and texts[2] in ("have", "own", "play", "speak", "drive") else []


def _open(question: list[Word], answer: list[Word]) -> list[Word]:
    texts = lows(question)
    at = next((at for at, text in enumerate(texts) if text in _AUXILIARIES), 0)
    statement = _declared(question[at:]) if at and texts[0] != "why" else []
    if not statement:
        return []
    if texts[:2] == ["how", "many"]:
        counted = borrowed(question[2:at]) if len(answer) == 1 else []
        return [*statement, *answer, *counted] if number(answer[0].low) else []
    if texts[0] == "how" and texts[1] not in ("old", "tall", "much", "often", "long"):
        return []
    if statement[-1].low == "do":
        statement = statement[:-1] if statement[-2].low == "to" else [*statement[:-2], *supplied("is")]
    link = "in" if texts[0] == "where" else "at" if texts[1] == "time" else ""
    if answer[0].low in _PREPOSITIONS or statement[-1].low in _PREPOSITIONS:
        link, answer = "", answer[answer[0].low == statement[-1].low :]
    return [*statement, *supplied(link), *answer]
