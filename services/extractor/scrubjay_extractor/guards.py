"""Clauses that never become memories, whatever rule they match."""

from collections.abc import Iterable

from scrubjay.candidates import ERASED, REDACTED
from scrubjay_extractor.claims.keys import essential
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.positions import FAVOURITE
from scrubjay_extractor.claims.subject import BEINGS
from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import Word, lows

_WITHHELD = frozenset({REDACTED, ERASED, "\ufffc"})
_VAGUE = (
    word_set("vague")
    | word_set("prepositions")
    | word_set("subject_pronouns")
    | word_set("indefinites")
    | word_set("auxiliaries")
    | word_set("time_nouns")
    | word_set("subordinators")
    | word_set("question_words")
)
_CONVERSING = word_set("conversing_verbs")
_COMPLETE = word_set("complete_verbs")
_SERVICE_NOUNS = word_set("service_nouns")
_UNREAL = frozenset({"would", "could", "should"})
_STAND_INS = word_set("stand_ins")
_SKILLS = _COMPLETE | {"play", "speak", "read", "write", "eat", "ride", "juggle"}
_LISTENER = frozenset({"you", "your", "yours", "y'all"})
_HABITUAL = frozenset({"always", "only", "usually", "been"})
_LONGEST = 45
_LONGEST_UNSPECIFIC = 16


def has_gap(words: Iterable[Word]) -> bool:
    """Part of it was a secret, was erased, or is someone else's words."""
    return any(word.low in _WITHHELD for word in words)


def is_unresolved(meaning: Meaning) -> bool:
    """It leans on words that it does not contain, or addresses the listener."""
    clause = meaning.clause
    texts = lows(clause.words)
    if meaning.subject.kind == "unknown" or not _LISTENER.isdisjoint(texts):
        return True
    if not FAVOURITE.isdisjoint(texts):
        return False
    for word in clause.rest[:5]:
        if word.is_noun and word.lemma not in _VAGUE:
            return False
        if word.low in _STAND_INS and not _is_fixed(word, clause.rest):
            is_told = meaning.predicate.rule == "preference" and (len(clause.rest) > 4 or meaning.subject.kind == "own")
            return not (is_told or _is_specific(meaning) or _nouns(clause.rest) > 1)
    return False


def is_rambling(meaning: Meaning) -> bool:
    """Long talk with no name, number or date in it is musing, and so is most talk about how or what."""
    clause = meaning.clause
    if meaning.predicate.rule or phrases("taste").find(lows(clause.words)) or _is_specific(meaning):
        return len(clause.words) > _LONGEST
    is_indirect = any(word.low in ("how", "what", "why", "their", "him", "them") for word in clause.rest)
    is_opinion = (
        clause.hedged
        and clause.reporter is not None
        and not meaning.subject.is_speaker
        and meaning.subject.kind != "own"
    )
    return (
        len(clause.words) > _LONGEST_UNSPECIFIC
        or is_opinion
        or (is_indirect and len(clause.rest) > 5 and meaning.predicate.name not in ("learn", "struggle"))
    )


def _is_specific(meaning: Meaning) -> bool:
    words = [word for word in meaning.clause.words if word.low not in ("one", "once")]
    return bool(meaning.day) or any(
        word.label or kind_of(word.low) or (word.tag == "NNP" and word.index) for word in words
    )


def _nouns(words: list[Word]) -> int:
    return sum(word.is_noun and word.lemma not in _VAGUE for word in words)


def _is_fixed(word: Word, words: list[Word]) -> bool:
    """No pronoun after all: the "this" of "this week", the "one" of "one of"."""
    texts = lows(words[words.index(word) :])
    if word.dep in ("mark", "nummod", "poss", "advmod") or (word.low == "this" and word.dep == "det"):
        return word.low != "there"
    return bool(phrases("time_phrase").at(texts)) or texts[1:2] in (["of"], ["days"], ["new"])


def is_hypothetical(meaning: Meaning) -> bool:
    clause = meaning.clause
    helpers = lows(clause.middle)
    if (
        phrases("supposing").find(lows(clause.lead) + helpers * (clause.tense == "past"))
        or clause.subject[0].low == "if"
    ):
        return True
    is_unreal = not _UNREAL.isdisjoint(helpers)
    if "if" in lows(clause.rest) and (is_unreal or meaning.tense == "future" or clause.hedged):
        return True
    is_taste = meaning.predicate.name in ("likes", "prefers") and meaning.subject.kind == "speaker"
    return is_unreal and not (is_taste or "rather" in helpers or ("could" in helpers and clause.negated))


def is_passing(meaning: Meaning) -> bool:
    """An offer, a musing or a next step: "I can bring snacks", "maybe I'll go fishing"."""
    clause = meaning.clause
    helpers = lows(clause.middle)
    if meaning.predicate.rule or meaning.day or not meaning.subject.is_speaker:
        return False
    if clause.verb.low == "be" and not helpers:
        return True
    if (
        clause.verb.low == "am"
        and lows(clause.rest[:1]) in (["on"], ["at"], ["in"], ["back"])
        and not _is_specific(meaning)
    ):
        return clause.rest[0].low == "back" or bool(phrases("at_present").find(lows(clause.rest)))
    if "can" in helpers and not clause.negated:
        return clause.verb.lemma not in _SKILLS or meaning.subject.kind == "group"
    is_detailed = _is_specific(meaning) or (_nouns(clause.rest) > 1 and meaning.subject.kind == "speaker")
    if "will" in helpers:
        return not (clause.negated or _is_specific(meaning) or (is_detailed and not clause.hedged))
    is_likely = meaning.predicate.name in ("has", "be") or meaning.tense == "future" or "might" in helpers
    return clause.hedged and not (is_likely or is_detailed)


def is_small_talk(meaning: Meaning) -> bool:
    clause, predicate = meaning.clause, meaning.predicate
    if predicate.keywords and meaning.negated and meaning.changed and predicate.name not in ("likes", "has", "uses"):
        return False
    if phrases("taste_of_mine").find(lows(clause.words)):
        return False
    if predicate.name in ("allergic_to", "prefers") and meaning.object and meaning.object[0].low not in _STAND_INS:
        return False
    if not meaning.subject.is_speaker and all(word.lemma in _VAGUE for word in essential(clause.subject)):
        return True
    if meaning.subject.is_speaker and _is_about_the_talk(meaning):
        return True
    if clause.verb.lemma in _COMPLETE or predicate.name in _COMPLETE:
        return False
    is_light = clause.verb.lemma in _VAGUE or bool(predicate.keywords) or clause.verb.tag == "VBG"
    if not meaning.object:
        return is_light or not meaning.changed
    is_vague = all(word.low in _VAGUE or (word.lemma in _VAGUE and not word.label) for word in meaning.object)
    is_habit = not is_light and meaning.tense == "present"
    if meaning.subject.kind == "own":
        return False
    return is_vague and not is_habit and (meaning.subject.is_speaker or not (meaning.day or len(meaning.object) > 1))


def _is_about_the_talk(meaning: Meaning) -> bool:
    clause = meaning.clause
    verb, rest = clause.verb, lows(clause.rest)
    if verb.low in ("thinking", "hoping") and rest[:1] in (["of"], ["about"], ["to"]) or rest[:1] == ["in"]:
        return False
    said = ([verb.lemma, *rest], [verb.lemma, *lows(essential(clause.rest))])
    return verb.lemma in _CONVERSING or any(map(phrases("conversing").at, said))


def is_request(meaning: Meaning) -> bool:
    """ "I need to know my balance" asks for something; "I want to learn Welsh" tells something."""
    clause = meaning.clause
    helpers, said = lows(clause.middle), [clause.verb.lemma, *lows(clause.rest)]
    if phrases("just_once").find(lows(clause.words)):
        return True
    if phrases("striving").at(said):
        return bool(phrases("enquiring").at(said, 2)) or _names_service(clause.rest)
    wish = phrases("wanting").at(said) or int("would" in helpers and said[0] == "like" and not clause.negated)
    if not wish:
        return "would" in helpers and bool(phrases("enquiring").at(said, 2))
    if _names_service(clause.rest):
        return True
    is_lasting = clause.negated or meaning.tense != "present" or not _HABITUAL.isdisjoint(helpers)
    if is_lasting or not meaning.subject.is_speaker or phrases("ambition").find(said):
        return False
    if said[wish : wish + 1] != ["to"]:
        return not any(word.lemma in BEINGS for word in clause.rest[:3])
    return bool(phrases("service").at(said, wish + 1) or phrases("enquiring").at(said, wish + 1))


def is_errand(meaning: Meaning) -> bool:
    """The trouble that a help desk is told of: "my card was declined"."""
    clause = meaning.clause
    if meaning.predicate.rule or meaning.day or any(word.tag == "CD" or word.label for word in clause.rest):
        return False
    is_trouble = meaning.tense == "past" or meaning.negated or meaning.subject.kind == "own"
    is_named = meaning.predicate.name == "be" and any(word.tag == "NNP" for word in clause.rest)
    return is_trouble and not is_named and _names_service([*clause.subject[-1:], *clause.rest[:3], *clause.rest[-4:]])


def _names_service(words: list[Word]) -> bool:
    return any(word.lemma in _SERVICE_NOUNS for word in words)


_GUARDS = (is_unresolved, is_rambling, is_hypothetical, is_passing, is_small_talk, is_request, is_errand)


def admitted(meanings: list[Meaning]) -> list[Meaning]:
    """The clauses of one sentence that may be remembered. The mere setting of a request is not."""
    kept = [m for m in meanings if not has_gap(m.clause.words) and not any(guard(m) for guard in _GUARDS)]
    if len(kept) < len(meanings) and any(phrases("asking").find(lows(m.clause.words)) for m in meanings):
        return [m for m in kept if m.predicate.keywords or m.day]
    return kept
