"""What a query asks for, read from its words alone."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from scrubjay.english.dates import periods
from scrubjay.english.periods import Period
from scrubjay.english.words import STOP_WORDS, fold, stems
from scrubjay_store.index.speakers import as_said

MAX_PERIODS = 8
DAYS_AHEAD = 30
"""How far "what's coming up?" looks."""

_FRAMING = """
    kind type sort specific particular mention say tell talk discuss remind remember recall previous earlier
    conversation chat ago likely according regarding currently recently lately please thing know wondering long
    recommend recommendation suggest suggestion user happen assistant
"""
_FRAMING_STEMS = frozenset(stems(_FRAMING))

# Beside a date, these only ask what there is at that time.
_AGENDA_STEMS = frozenset(stems("go come get ask plan schedule agenda calendar diary due lined look like make news"))
_AHEAD = re.compile(r"\b(?:coming up|upcoming|lined up)\b")

_SAID = "said|told|gave|wrote|made|(?:recommend|suggest|mention|provid|list|explain|describ|creat|propos|advis|shar)ed"
_PARTICIPLE = r"\w+[^e]ed|been|done|gone|made|seen|taken|given|won|met|read|bought|written|eaten|had"
_NAMED_THINGS = (
    "app|artist|author|band|book|brand|cit(?:y|ie)|compan(?:y|ie)|countr(?:y|ie)|film|game|hotel|location|movie|novel"
    "|place|restaurant|school|serie|shop|show|song|state|store|team|tool|town"
)
OTHERS = re.compile(
    r"\b(?:wife|husband|spouse|partner|fianc\w+|ex|[bg]f|\w*friend|\w*mate|m[ou]m|mother|dad|father|parent|family|grand\w+"
    r"|son|daughter|child|children|kid|baby|twin|brother|sister|sibling|aunt|uncle|cousin|niece|nephew|in-law"
    r"|boss|manager|colleague|coworker|neighbou?r|landlord|doctor|teacher|client|pet|dog|cat|puppy|kitten)s?\b"
)
"""Those in a speaker's life who have names, jobs and tastes of their own."""
_ASKS = {
    "when": r"^when\b|\bwhen (?:did|was|is|will|do|does)\b|\b(?:what|which) (?:date|day|month|year|time)\b"
    r"|\bhow long\b|\bhow many (?:days|weeks|months|years)\b",
    "amount": r"\bhow (?:many|much|long|old|often|far)\b|\b(?:total|number|amount|price|cost)\b",
    "name": rf"\b(?:where|who|names?|named|called|titles?|(?:what|which) (?:\w+ ){{0,2}}(?:{_NAMED_THINGS})s?)\b",
    "past": r"\b(?:did|has|have|had|was|were)\b",
    "history": r"(?:^|[.!?,] )(?:(?:and|so|but) )?(?:did|was|were|had|(?:have|has) (?!a\b|\w+ got\b))"
    r"|\b(?:wh(?:at|en|ere|o|ich|y|ose)|how)\b[^.!?,]{0,60}\b(?:did|was|were|had)\b"
    rf"|\b(?:wh(?:at|ere|o|ich)|how)\b[^.!?,]{{0,60}}\bha(?:ve|s) (?:\w+ ){{0,3}}(?:{_PARTICIPLE})\b"
    rf"|^(?:who|what|which \w+) (?:{_PARTICIPLE}|gave|took|went)\b"
    r"|\b(?:used? to|previous(?:ly)?|former(?:ly)?|ever|ago|history|in the past|back then|originally)\b|\bbefore\W*$",
    "assistant": rf"\byou(?:'ve|'d| had| have)? (?:\w+ )?(?:{_SAID})\b|\bdid you\b|\bthe assistant\b"
    r"|\b(?:was|were) (?:recommended|suggested)\b"
    r"|\byour (?:\w+ )?(?:suggestion|recommendation|advice|answer|list|idea|recipe|explanation)",
    "either_side": r"\b(?:our|the) (?:previous|last|earlier) (?:\w+ )?(?:conversation|chat|discussion)"
    r"|\bwe (?:discussed|talked)\b",
    "personal": r"^(?!how (?:do|can|would|should) i\b)(?:wh|how\b|do\b|did\b|am\b|is\b|are\b|have\b|was\b|tell me\b)"
    r".{0,80}\b(?:i|my|we|our|about me)\b|^(?:my|our|(?:the )?user)\b",
    "advice": r"\b(?:recommend|recommendations?|suggest|suggestions?|should|best|good|ideas?|tips?|advice|ways?"
    r"|plan|help me|how (?:can|do) i|what are some)\b|^(?:please )?(?:book|order|reserve)\b",
    "latest": r"\b(?:latest|most recent(?:ly)?|newest|last time|did \w+ last)\b",
    "earliest": r"\b(?:earliest|first time|(?:my|our|did \w+) first)\b",
    "taste": r"\b(?:like|love|enjoy|prefer|hate|dislike|favou?rites?|hobby|hobbies|interests?|fun)\b",
}
_ASKING = {kind: re.compile(pattern) for kind, pattern in _ASKS.items()}
_IDIOMS = {"for a living": "for a job", "i from": "i of origin", "i come from": "i have my origin"}
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    text: str
    """As it is embedded: a speaker's name reads "I", as it does in what they said."""
    terms: tuple[str, ...]
    words: dict[str, str]
    """For the first terms, the word that each came from."""
    speakers: frozenset[str]
    """The speakers whom it is about, as `called` gives them."""
    periods: tuple[Period, ...]
    asks: frozenset[str]
    now: datetime

    @property
    def is_about_oneself(self) -> bool:
        """ "Where do I live", and not "where does my sister live" or "who do I live with"."""
        words = self.text.lower()
        about_others = self.speakers or OTHERS.search(words) or words.startswith("who")
        return "personal" in self.asks and "advice" not in self.asks and not about_others

    @property
    def is_about_a_time(self) -> bool:
        """It names a time and no subject: "what's on tomorrow?"."""
        return bool(self.periods) and "anything" in self.asks and "name" not in self.asks

    @property
    def plans(self) -> bool:
        """In "suggest a film for tonight", the date is the plan's, and says nothing of when anything was said."""
        return "advice" in self.asks and self.asks.isdisjoint(("past", "assistant", "either_side"))


def read_query(text: str, speakers: Collection[str], now: datetime) -> Query:
    text, named = as_said(text, speakers)
    folded = fold(text).replace("’", "'")
    for idiom, term in _IDIOMS.items():
        folded = folded.replace(idiom, term)
    dated = dict(periods(folded, now.date()))
    terms = dict.fromkeys(stems(folded))
    date_terms = set(stems(" ".join(dated.values())))
    topical = [term for term in terms if term not in _FRAMING_STEMS and term not in date_terms]
    if not dated and _AHEAD.search(folded) and _AGENDA_STEMS.issuperset(set(topical) - {"upcom"}):
        dated, topical = {Period(now.toordinal() + 1, now.toordinal() + DAYS_AHEAD): ""}, []
    if dated and _AGENDA_STEMS.issuperset(topical):
        topical = []
    asks = {kind for kind, pattern in _ASKING.items() if pattern.search(folded)}
    if dated and all(period.last < now.toordinal() and not period.yearly for period in dated):
        asks.add("history")
    meant = tuple(topical or terms)
    words = (word for word in _WORD.findall(text[:1_000]) if word.lower() not in STOP_WORDS)
    return Query(
        text=text,
        terms=meant,
        words={term: word for word in words for term in stems(word)[:1] if term in meant},
        speakers=named,
        periods=tuple(dated)[:MAX_PERIODS],
        asks=frozenset(asks if topical else asks | {"anything"}),
        now=now,
    )
