"""Tells standing instructions and reminders from one-off requests."""

from itertools import pairwise

from scrubjay_extractor.reading.subjects import looks_past
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.openers import without_leading
from scrubjay_extractor.text.vocabulary import FIRST_PERSON, QUESTION_WORDS, REQUEST_VERBS, STAND_INS, SUBJECT_PRONOUNS
from scrubjay_extractor.text.words import Sentence, Word, lows, trimmed

_MANNER_VERBS = word_set("manner_verbs")
_VERBS = _MANNER_VERBS | REQUEST_VERBS
_QUESTION_WORDS = QUESTION_WORDS | {"if", "whether"}


def instruction(words: list[Word], *, declared: bool = False, midway: bool = False) -> Sentence | None:
    """`declared`: the caller says that it is one. `midway`: the words follow a comma or a conjunction."""
    words = trimmed(words)
    bare = without_leading("polite", words)
    texts = lows(bare)
    is_polite = len(bare) < len(words)
    if not texts or (midway and not is_polite and not phrases("plain_instruction").at(texts)):
        return None
    if (
        declared
        or _adds_to_list(texts)
        or (_names_a_task(texts) and not phrases("no_instruction").at(texts))
        or (_is_standing(texts, is_polite) and not phrases("for_now").find(texts))
    ):
        return Sentence(trimmed(bare[:-1]) if texts[-1] in ("please", "thanks") else bare, "instruct")
    return None


def _adds_to_list(texts: list[str]) -> bool:
    is_named = texts[:1] in (["add"], ["put"]) and STAND_INS.isdisjoint(texts[1:2])
    return is_named and phrases("onto_list").find(texts).start > 1


def _names_a_task(texts: list[str]) -> bool:
    length = phrases("reminder").at(texts)
    rest = texts[length:]
    if not length or not rest or rest[0] in _QUESTION_WORDS or phrases("no_reminder").at(rest):
        return False
    return texts[0] != "remind" or not {"to", "2", "about", "that"}.isdisjoint(rest)


def _is_standing(texts: list[str], is_polite: bool) -> bool:
    if phrases("no_instruction").at(texts):
        return False
    if phrases("naming").at(texts):
        return len(texts) > 2 and "but" not in texts[:5]  # "Call me biased, but …"
    lasting = phrases("lasting").find(texts)
    texts = [text for at, text in enumerate(texts) if at not in lasting and text not in (",", "please")]
    if lasting and (phrases("wishing").at(texts) or ("should" in texts[1:4] and FIRST_PERSON.isdisjoint(texts))):
        return True
    if "whenever" in texts[2:] and texts[0] in _MANNER_VERBS:
        return True
    if condition := phrases("whenever").at(texts):
        return _tells_what_to_do(texts[condition - 1 :])
    texts = texts[phrases("polite").at(texts) :]
    if texts[:1] in (["always"], ["never"]):
        verb = "".join(texts[1:2])
        is_told_of_self = (looks_past(verb) or verb.endswith("ing")) and not is_polite  # "Never liked jazz"
        return (len(texts) > 2 and not is_told_of_self) or verb in ("apologise", "apologize", "swear")
    return bool(texts) and _is_lasting_order(texts, says_so=bool(lasting))


def _is_lasting_order(texts: list[str], says_so: bool) -> bool:
    """An order lasts if it says so, or if it is about how to reply."""
    is_about_replies = bool(phrases("about_replies").find(texts))
    if texts[0] == "no":
        return (says_so or is_about_replies) and SUBJECT_PRONOUNS.isdisjoint(texts)
    if ban := phrases("prohibition").at(texts):
        verb = "".join(texts[ban : ban + 1])
        is_manner = not _MANNER_VERBS.isdisjoint((verb, verb.removesuffix("ing"), verb.removesuffix("ing") + "e"))
        return is_about_replies or (len(texts) > ban + 1 and (says_so or is_manner))
    if says_so:
        return texts[0] in _VERBS or texts[0] == "only"
    return texts[0] in _MANNER_VERBS and is_about_replies


def _tells_what_to_do(texts: list[str]) -> bool:
    """After a "whenever", a verb with no subject of its own."""
    if "i" in texts[2:] or "can" in texts or phrases("run_on_request").find(texts[1:]):
        return False
    return any(text in _VERBS and before not in SUBJECT_PRONOUNS | {"to"} for before, text in pairwise(texts))


def is_reminder(words: list[Word]) -> bool:
    return bool(phrases("reminder").at(lows(words))) or _adds_to_list(lows(words))
