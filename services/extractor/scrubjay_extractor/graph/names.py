"""Where the names are among a clause's words."""

from collections.abc import Iterator, Sequence

from scrubjay_extractor.text.lexicon import groups, word_set
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import (
    BEINGS,
    CALENDAR,
    DETERMINERS,
    IDENTITIES,
    LANGUAGES,
    NO_THINGS,
    OCCUPATIONS,
    SYSTEMS,
    TIME_NOUNS,
    UNITS,
)
from scrubjay_extractor.text.words import Word, lows

_NO_NAMES = CALENDAR | IDENTITIES | word_set("no_entities") | DETERMINERS
BEFORE_PERSON = BEINGS | OCCUPATIONS | {"named", "called"}
TYPE_NOUNS = groups("names", "type_nouns")


def name_spans(words: Sequence[Word]) -> Iterator[range]:
    at = 0
    while at < len(words):
        end = max(_name_end(words, at), _system_end(words, at))
        if end > at:
            yield range(at, end)
        at = max(end, at + 1)


def _name_end(words: Sequence[Word], start: int) -> int:
    end = start
    while end < len(words):
        word = words[end]
        is_titled = word.low == "project" and end == start and any(other.is_name for other in words[end + 1 : end + 2])
        is_kin = end == 0 and word.low in BEINGS and not word.label
        if is_titled or (_is_name(words, end) and not is_kin):
            end += 1
        elif end > start and word.low[0].isdigit() and kind_of(word.low) == "number" and _numbers_name(words, end):
            return end + 1
        elif end > start and (link := _link_in_name(words, end)):
            end += link
        else:
            break
    return end


def _is_name(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    follows_kin = at > 1 and words[at - 1].lemma in BEINGS and words[at - 2].low in ("my", "our", "'s")
    if follows_kin and word.low.isalpha() and word.low != "i":
        # "my aunt June lives …", "my friend sam works …"
        is_before_verb = any(other.is_verb for other in words[at + 1 : at + 2]) and word.is_noun
        if word.shown.istitle() or (is_before_verb and word.lemma not in BEINGS and word.tag == "NNP"):
            return True
    if word.low in _NO_NAMES or not word.low[0].isalpha() or kind_of(word.low) or "://" in word.low:
        return False
    if word.low in LANGUAGES:
        return word.shown.istitle() and any(other.is_name for other in words[at + 1 : at + 2])
    after_person = at > 0 and words[at - 1].low in BEFORE_PERSON and not word.common and not word.is_verb
    return word.is_name or after_person or word.text[1:] != word.text[1:].lower()


def _numbers_name(words: Sequence[Word], at: int) -> bool:
    """The 41 of "Studio 41", but not the 3 of "Leeds 3 years ago"."""
    following = words[at + 1 : at + 2]
    return not any(word.tag == "NNS" or word.lemma in NO_THINGS or word.low in UNITS for word in following)


def _link_in_name(words: Sequence[Word], at: int) -> int:
    """The length of the "of the" in "Lord of the Rings", or of the "'s" in "Rosa's Bakery"."""
    length = 2 if lows(words[at : at + 2]) == ["of", "the"] else 1
    if at + length >= len(words) or not _is_name(words, at + length):
        return 0
    link, before = words[at].low, words[at - 1]
    is_title = link == "of" and before.common and before.label != "person" and before.low not in BEFORE_PERSON
    return length * (link == "&" or is_title or (link == "'s" and words[at + 1].low in TYPE_NOUNS))


def _system_end(words: Sequence[Word], start: int) -> int:
    """ "payments API", "Redis cache", "billing team": a kind of system with the nouns that single it out."""
    end = start
    for at in range(start, min(start + 4, len(words))):
        word = words[at]
        is_modifier = at == start and word.low in word_set("system_modifiers")
        is_system = at > start and word.lemma in SYSTEMS
        is_noun = word.is_noun or word.label or is_modifier or (is_system and not word.is_verb)
        if not is_noun or word.lemma in BEINGS or word.lemma in TIME_NOUNS or kind_of(word.low):
            break
        if is_system:
            end = at + 1
    return end
