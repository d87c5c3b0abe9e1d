"""Tells a to-do ("I need to renew my permit") from a request ("I need to know my balance") and from a standing duty."""

from itertools import pairwise

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.vocabulary import EMPTY_WORDS, NEGATIONS
from scrubjay_extractor.text.words import Word, lows

_NO_TASKS = word_set("no_tasks")


def task_in(meaning: Meaning) -> list[Word]:
    """The words of the task, from its verb on. Empty if the clause names none."""
    clause = meaning.clause
    said = [*clause.middle, clause.verb, *clause.rest]
    texts = lows(said)
    obliged = phrases("obliged").find(texts[: len(clause.middle) + 4])
    if not obliged or not meaning.subject.is_speaker or not NEGATIONS.isdisjoint(texts[: obliged.stop]):
        return []
    if clause.hedged or meaning.tense == "past" or (meaning.tense == "future" and not meaning.day):
        return []
    task = said[obliged.stop :]
    if len(task) < 2 or phrases("no_task").at(lows(task)) or phrases("recurring").find(lows(clause.words)):
        return []
    is_medicine = task[0].low == "take" and task[1].low not in ("the", "out", "back")
    # "I have to cook my own, coeliac" tells of a condition, which must not lapse like a task.
    is_condition = any(a.low == "," and b.low in word_set("ailments") for a, b in pairwise(task))
    if (task[0].low in _NO_TASKS or is_medicine or is_condition) and not meaning.day:
        return []
    return task if meaning.day or any(word.lemma not in EMPTY_WORDS and not word.is_mark for word in task[1:]) else []
