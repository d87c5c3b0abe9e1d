"""What a sentence takes for granted: "My two sons would love that" says that I have two sons."""

from collections.abc import Iterator

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.vocabulary import PETS
from scrubjay_extractor.text.words import Word, lows, supplied

_RELATIVES = word_set("relatives") | PETS - {"lab"}
_NOT_NOW = frozenset({"if", "unless", "wish", "future", "someday", "miss", "need", "died", "passed", "late", "was"})


def relatives(words: list[Word]) -> Iterator[Clause]:
    texts = lows(words)
    if "my" not in texts or not _NOT_NOW.isdisjoint(texts):
        return
    for at, noun in enumerate(words):
        count = [word for word in words[at - 1 : at] if word.tag == "CD"]
        is_own = at > len(count) and texts[at - 1 - len(count)] == "my"
        if is_own and noun.lemma in _RELATIVES and noun.dep != "compound":
            article = count or supplied("a" * (noun.lemma == noun.low), "DT")
            yield Clause(supplied("I", "PRP"), supplied("have", "VBP")[0], rest=[*article, noun], own=[noun])
