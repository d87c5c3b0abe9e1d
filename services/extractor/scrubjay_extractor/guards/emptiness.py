"""Talk about the talk, and clauses with nothing in them."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.rules.sentiment import is_feeling
from scrubjay_extractor.text.keys import essential
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.vocabulary import COMPLETE_VERBS, EMPTY_WORDS, STAND_INS
from scrubjay_extractor.text.words import lows

_CONVERSING = word_set("conversing_verbs")
_TIMES_OF_DAY = frozenset({"mornings", "afternoons", "evenings", "nights", "weekends"})


def says_nothing(meaning: Meaning) -> bool:
    if _needs_few_words(meaning):
        return False
    if meaning.subject.is_speaker:
        return _is_about_the_talk(meaning) or _has_vague_object(meaning)
    if all(word.lemma in EMPTY_WORDS and word.low != "back" for word in essential(meaning.clause.subject)):
        return True
    says_enough = meaning.object and (meaning.subject.kind == "own" or meaning.day or len(meaning.object) > 1)
    return not says_enough and _has_vague_object(meaning)


def _needs_few_words(meaning: Meaning) -> bool:
    """ "I resigned", "I'm not allergic to anything", "Opera is not my thing" """
    name = meaning.predicate.name
    if is_feeling(meaning) and not meaning.subject.is_speaker:
        return meaning.subject.words[-1].lemma not in EMPTY_WORDS
    if name == "born":
        return bool(meaning.day or meaning.object)
    if name in ("allergic_to", "prefers") and meaning.clause.verb.low != "say":
        return bool(meaning.object) and meaning.object[0].low not in STAND_INS
    is_ending = meaning.predicate.is_listed and meaning.negated and (meaning.changed or name in ("works_at", "happens"))
    return bool(is_ending and name not in ("likes", "has", "uses")) or bool(
        phrases("taste_of_mine").find(lows(meaning.clause.words))
    )


def _has_vague_object(meaning: Meaning) -> bool:
    verb = meaning.clause.verb
    if verb.lemma in COMPLETE_VERBS or meaning.predicate.name in COMPLETE_VERBS:
        return False
    is_light = verb.lemma in EMPTY_WORDS or meaning.predicate.is_listed or verb.tag == "VBG"
    if not meaning.object:
        return is_light or not (meaning.changed or (meaning.day and meaning.tense == "past"))
    is_habit = not is_light and meaning.tense == "present"
    is_taste = meaning.predicate.rule == "preference" and meaning.object[0].low in _TIMES_OF_DAY
    named = [word for word in meaning.object if word.tag != "CD" or meaning.predicate.name != "has"]
    is_vague = all(not word.is_name and not EMPTY_WORDS.isdisjoint((word.low, word.lemma)) for word in named)
    return is_vague and not is_habit and not is_taste


def _is_about_the_talk(meaning: Meaning) -> bool:
    clause = meaning.clause
    verb, rest = clause.verb, lows(clause.rest)
    is_planning = verb.low in ("thinking", "hoping") and rest[:1] in (["of"], ["about"], ["to"])
    if is_planning or (verb.lemma == "believe" and rest[:1] == ["in"]):
        return False
    said = [[verb.lemma, *rest], [verb.lemma, *lows(essential(clause.rest))]]
    if verb.tag == "VBN" and "am" in lows(clause.middle):
        said.append(["be", verb.low, *rest])
    return verb.lemma in _CONVERSING or any(map(phrases("conversing").at, said))
