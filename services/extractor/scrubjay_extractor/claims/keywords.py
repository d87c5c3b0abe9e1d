"""Words by which a question or a request may need a claim, though the claim does not hold them."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.lexicon import data, word_set
from scrubjay_extractor.text.words import lows

_TOPICS = [
    (
        frozenset(topic.get("about", "").split()).union(*map(word_set, topic.get("lists", "").split())),
        topic["keywords"].split(),
    )
    for topic in data("keywords")["topic"]
]


def keywords_of(meaning: Meaning) -> tuple[str, ...]:
    words = meaning.object if meaning.predicate.name in ("be", "has") else []
    named = [word.lemma for word in words] + lows(words)
    topical = (word for about, keywords in _TOPICS if not about.isdisjoint(named) for word in keywords)
    return tuple(dict.fromkeys((*meaning.predicate.keywords, *topical)))
