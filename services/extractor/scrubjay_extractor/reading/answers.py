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
_STAND_INS = frozenset({"it", "them", "those", "there", "some", "that"})
_AFTER_STAND_IN = _PREPOSITIONS - {"of", "to"} | {
    "but",
    "and",
    "too",
    "yet",
    "before",
    "yesterday",
    "so",
    "very",
    "every",
    "all",
    "last",
}
_ASKED_ABOUT = frozenset({"he", "she", "they", "his", "her", "their", "it", "mine"})
_BEINGS = word_set("women") | word_set("men") | word_set("people") | word_set("pets") | {"children"}
_CLAUSE_STARTS = frozenset({"it", "that", "they", "he", "she", "but"})
_NEAR_THE_END = 200
_LONGEST_ANSWER = 8


def answered(previous: str, words: list[Word]) -> list[Word]:
    """The statement, or nothing if the words are no short answer to a question about the speaker."""
    texts = lows(words)
    if "?" in texts:
        return []
    yes, no = phrases("yes").at(texts), phrases("no").at(texts)
    if texts[0] == "i" and texts[max(yes, no) :][:1] not in ([], [","]):
        return []
    answer = without_opener(words[max(yes, no) :])
    if (yes or no) and "but" in texts[: max(yes, no) + 2] and "i" not in lows(answer):
        return []
    answer = trimmed(answer[phrases("answer_lead").at(lows(answer)) :])
    if padding := phrases("answer_tail").find(lows(answer)):
        answer = trimmed(answer[: padding.start])
    commas = (
        at for at, word in enumerate(answer[:-1]) if word.low in (",", "but") and answer[at + 1].low in _CLAUSE_STARTS
    )
    answer = answer[: next(commas, len(answer))]
    if len(answer) > _LONGEST_ANSWER or not _NOT_IN_ANSWER.isdisjoint(lows(answer)) or (answer and asks(answer)):
        return []
    question = _last_question(previous)
    if len(question) < 3 or not (answer or yes or no):
        return []
    if lows(question) == ["what", "do", "you", "do"]:
        question += supplied("for work")
    if answer and not no and (template := next((says for asked, says in _TEMPLATES if asked.find(lows(question))), "")):
        before, _, after = template.partition("…")
        if answer[0].low in _PREPOSITIONS and before.split()[-1] in _PREPOSITIONS:
            before = before.rsplit(maxsplit=1)[0]
        return [*supplied(before), *answer, *supplied("" if after.split()[:1] == lows(answer[-2:-1]) else after)]
    if question[0].low in _AUXILIARIES:
        return _polar(question, answer, bool(yes), bool(no))
    return _open(question, answer) if answer and not no else []


def with_topic(previous: str, words: list[Word]) -> list[Word]:
    """After "Have you been to Rome?", the "there" of "I grew up there" is Rome."""
    texts = lows(words)
    opening = len(words) - len(without_opener(words))
    if opening == len(words) or "?" not in previous[-_NEAR_THE_END:]:
        return words
    if texts[opening] in _ASKED_ABOUT:
        return _with_subject_asked_about(previous, words[opening:])
    if texts[opening] != "i":
        return words
    end = next((at for at in range(opening + 2, len(texts)) if texts[at] in _STAND_INS or number(texts[at])), 0)
    following = texts[end + 1 : end + 2]
    if not 0 < end <= opening + 5 or (following and not words[end + 1].is_mark and following[0] not in _AFTER_STAND_IN):
        return words
    question = _last_question(previous)
    if len(question) < 4 or question[0].low not in ("do", "have", "did") or question[1].low != "you":
        return words
    topic = borrowed(question[3 + (question[3].low in _PREPOSITIONS) :])
    if not 0 < len(topic) <= 4 or not (_NOT_IN_ANSWER | _PREPOSITIONS | _SWAPS.keys() | {"or"}).isdisjoint(lows(topic)):
        return words
    if number(texts[end]):
        return [*words[: end + 1], *topic[-1:], *words[end + 1 :]] if texts[end - 1] in ("have", "got") else words
    link = "" if texts[end] != "there" else "to" if texts[end - 1] in ("been", "went", "go", "moved") else "in"
    return [*words[:end], *supplied(link), *topic, *words[end + 1 :]]


def _with_subject_asked_about(previous: str, words: list[Word]) -> list[Word]:
    """After "How old is your son?", the "he" of "He's five" is "my son"."""
    question = _last_question(previous)
    texts, pronoun = lows(question), words[0].low
    if "your" not in texts:
        return words
    start = texts.index("your") + 1
    if pronoun in ("mine", "it"):
        is_named = question[0].low in ("what", "who", "when") and texts[1] == "is" and start == 3
        end = len(texts) if is_named and lows(words[1:2]) in (["is"], ["'s"]) else 0
    else:
        nouns = (at + 1 for at in range(start, min(start + 3, len(texts))) if texts[at].removesuffix("s") in _BEINGS)
        end = next(nouns, 0)
    if end <= start:
        return words
    owner = supplied("'s") if pronoun in ("his", "her", "their") else []
    return [*supplied("My"), *borrowed(question[start:end]), *owner, *words[1:]]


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
