"""Turns a short answer and its question into the statement that they make together."""

from scrubjay.english.numbers import number
from scrubjay_extractor.reading.previous import Previous
from scrubjay_extractor.reading.questions import declared, template_for
from scrubjay_extractor.reading.requests import asks
from scrubjay_extractor.text.keys import word_key
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.openers import without_leading, without_opener
from scrubjay_extractor.text.vocabulary import AUXILIARIES, PLAIN_VERBS, PREPOSITIONS, SUBJECT_PRONOUNS
from scrubjay_extractor.text.words import Sentence, Word, borrowed, lows, place_of, span_of, supplied, trimmed

_NOT_IN_ANSWER = SUBJECT_PRONOUNS | AUXILIARIES | word_set("evasions") | {"your", "most", "several"}
_CLAUSE_STARTS = frozenset({"it", "that", "they", "he", "she", "but", "no", "hands", "for", "without"})
_LISTING = frozenset({"have", "own", "play", "speak", "drive", "like", "enjoy"})
_SECOND_THOUGHTS = frozenset({"wait", "mean", "thanks", "thank", "maybe", "no"})
_SETTLED = frozenset({"do", "did", "are", "were", "have"})
_NOT_SETTLED = SUBJECT_PRONOUNS | {"or", "my", "me", "mine", "want", "still", "anything", "their"}
_LONGEST_ANSWER = 14


def answer_in(previous: Previous, words: list[Word]) -> tuple[list[Sentence], list[Word]]:
    """The statement that a sentence makes with the question before it, if any, and the words that are left to read."""
    texts = lows(words)
    if phrases("changing_topic").find(texts):
        return [], words
    if texts[:2] == ["mine", "is"] and lows(previous.question[:3]) == ["what", "is", "your"]:
        return [], [*supplied("My"), *borrowed(previous.question[3:]), *words[1:]]
    if statement := _answered(previous, words):
        return [Sentence(statement, span=span_of(words))], []
    if statement := _confirmed(previous, words):
        return [Sentence(statement, span=span_of(words[:1]))], words
    end = phrases("after_answer").find(texts).start
    is_short = without_opener(words[:end]) and not phrases("yes").at(texts) and not phrases("no").at(texts)
    if is_short and (statement := _answered(previous, words[:end])):
        return [Sentence(statement, span=span_of(words[:end]))], words[end:]
    return [], words


def _answered(previous: Previous, words: list[Word]) -> list[Word]:
    """The statement, or nothing if the words are no short answer to a question about the speaker."""
    texts = lows(words)
    yes, no = phrases("yes").at(texts), phrases("no").at(texts)
    yes, no = (0, no) if no > yes else (yes, 0)
    after = texts[yes + no :]
    if "?" in texts or (texts[0] == "i" and after[:1] not in ([], [","])) or "but" in after[:2]:
        return []
    if yes + no > 1 and "i" in texts[: yes + no] and after[:1] not in ([], [","]) and len(after) > 1:
        return []  # "Yes, I am learning Dutch" is a statement of its own
    answer = _bare(words[yes + no :])
    if len(answer) > _LONGEST_ANSWER or not _NOT_IN_ANSWER.isdisjoint(lows(answer)) or (answer and asks(answer)):
        return []
    has_verb = any(word.low.removesuffix("s") in PLAIN_VERBS for word in answer[1:-1])
    if has_verb and answer[0].low in ("my", "our", "the"):
        return []  # so is "Our planner uses Redis"
    if not (answer or yes or no) or len(question := previous.question) < 3:
        return []
    if answer and not no and (template := template_for(question)):
        if answer[0].low in PREPOSITIONS and template.split()[-1] in PREPOSITIONS:
            template = template.rsplit(maxsplit=1)[0]
        return [*supplied(template), *answer]
    if question[0].low in AUXILIARIES:
        return _to_yes_or_no(question, answer, bool(yes), bool(no))
    return _to_open_question(question, answer) if answer and not no else []


def _confirmed(previous: Previous, words: list[Word]) -> list[Word]:
    """What a yes or a no settles when more follows it: "Do you hike?" and "Yes, the hills are close"."""
    texts = lows(words[words[0].low == "oh" :])
    yes, no = phrases("yes").at(texts), phrases("no").at(texts)
    after = texts[max(yes, no) :]
    links = (",", "but") if texts[:1] == ["i"] else (",", "but", "i", "we", "my", "it", "they")
    if not (yes or no) or not after or (after[0] not in links and texts[1] != ",") or "?" in after:
        return []
    if not _SECOND_THOUGHTS.isdisjoint(after[:2]) or (yes > no and "not" in after[:3]):
        return []
    question = previous.question
    asked = lows(question)
    if len(asked) < 3 or asked[0] not in _SETTLED or asked[1] != "you" or not _NOT_SETTLED.isdisjoint(asked[2:]):
        return []
    is_restated = word_key(asked[-1]) in map(word_key, texts) or (asked[2] == "have" and "have" in texts and yes > no)
    return [] if is_restated else declared(question, negated=no > yes)


def _bare(words: list[Word]) -> list[Word]:
    """The "green" of "Oh, it's green, I think"."""
    answer = without_opener(words)
    answer = trimmed(without_leading("answer_lead", answer))
    texts = lows(answer)
    ends = [at for at in range(len(texts) - 1) if texts[at] in (",", "but") and texts[at + 1] in _CLAUSE_STARTS]
    return trimmed(answer[: min(*ends, *phrases("answer_tail").find(texts), len(texts), _LONGEST_ANSWER + 1)])


def _to_yes_or_no(question: list[Word], answer: list[Word], yes: bool, no: bool) -> list[Word]:
    statement, texts = declared(question, negated=no), lows(question)
    if texts[1] != "you" or not statement or ("or" in texts and not no):
        return []
    if not answer or no:
        return statement if not answer else []
    if len(answer) == 1 and number(answer[0].low):
        return [*statement[:-1], *answer, statement[-1]] if texts[2] in ("have", "own", "got") else []
    if texts[0] == "do" and texts[2] in _LISTING and (yes or answer[0].low in ("a", "an") or number(answer[0].low)):
        return [*statement[:2], *answer]
    return statement if yes else []


def _to_open_question(question: list[Word], answer: list[Word]) -> list[Word]:
    texts = lows(question)
    at = place_of(AUXILIARIES, texts)
    statement = declared(question[at:]) if at and texts[0] != "why" else []
    if len(statement) < 2 or statement[-1].low in ("there", "here", "it", "that") or "do" in lows(statement[2:-1]):
        return []
    if texts[:2] == ["how", "many"]:
        counted = borrowed(question[2:at]) if len(answer) == 1 else []
        return [*statement, *answer, *counted] if number(answer[0].low) else []
    if texts[0] == "how" and texts[1] not in ("old", "tall", "much", "often", "long"):
        return []
    if statement[-1].low == "do":
        statement = statement[:-1] if statement[-2].low == "to" else [*statement[:-2], *supplied("is")]
    link = "in" if texts[0] == "where" else {"time": "at", "long": "for"}.get(texts[1], "")
    if not statement or answer[0].low in PREPOSITIONS or statement[-1].low in PREPOSITIONS:
        link, answer = "", answer[lows(answer[:1]) == lows(statement[-1:]) :]
    return [*statement, *supplied(link), *answer]
