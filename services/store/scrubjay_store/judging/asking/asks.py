"""What a message's requests cover. Those in quoted or pasted text are not the user's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, cast

from scrubjay.english.words import STOP_WORDS
from scrubjay_store.domain.erased_words import Span, sentence_spans
from scrubjay_store.judging.asking.clauses import Clause, categories_named, requests_in
from scrubjay_store.judging.asking.grammar import Words, pattern, signs

Kind = Literal[
    "words", "fact", "previous", "previous_or_next", "next", "onward", "chat", "resume",
    "never_store", "forget", "forget_all", "erase",
]  # fmt: skip

EDGE = 600
"""In characters. Further than this into a message, a request that reaches beyond it is taken for pasted text."""
LONGEST_SENTENCE = 600
MAX_ASKS = 8
_NAMING_NOTHING = ("that", "about_it", "forget_it", "onward", "anything")
_QUOTED = re.compile(
    r"""```.*?(?:```|\Z)|`[^`\n]*`|"[^"]*"|“[^“”]*”|«[^«»]*»|(?<!\w)['‘](?>(?:[^'‘’\n]|(?<=\w)['’](?=\w))*)['’](?!\w)
    |^[ \t]*>[^\n]*|<(\w+)>[^<]*+</\1>""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_WONDERING = re.compile(r"\w+ you ever\b", re.IGNORECASE)
_INSISTING = re.compile(r"\b(?:please|pls|plz|ever|from now on|going forward)\b", re.IGNORECASE)
_LEADING_ON = re.compile(r"(, )?(:|but\b)|, (i|my|we)\b(?! (mean|beg|am serious))")
_INTRODUCED = re.compile(r"(?:^|[.!?\n])([^.!?\n:]*[^\W\d][^.!?\n:]*):(?=\s)")


@dataclass(frozen=True)
class Ask:
    kind: Kind
    """`words` and `fact` are about `span`. `previous` and `next` are about the speaker's turns beside this one."""
    span: Span
    """What is not to be stored. For `resume`, `never_store` and the ways to forget, only the request's own words."""
    categories: tuple[str, ...] = ()
    about: str = ""
    """The words that name a fact, or a topic that is no category."""
    is_alone: bool = False
    """Its sentence says nothing else."""


def asks_in(text: str) -> list[Ask]:
    """In the order of saying."""
    if not signs().search(text.lower()):
        return []
    message = _Message(text)
    asks = (ask for place in range(len(message.sentences)) for ask in message.asks_of(place))
    return list(islice(asks, MAX_ASKS))


def is_off_record_after(turns: Sequence[str]) -> bool:
    """Whether a user's turns leave the rest of their conversation off the record."""
    kinds = (ask.kind for text in reversed(turns) for ask in reversed(asks_in(text)))
    return next((kind for kind in kinds if kind in ("onward", "chat", "resume")), "resume") != "resume"


class _Message:
    def __init__(self, text: str) -> None:
        self.text = text
        self.own = _QUOTED.sub(lambda quoted: "q".ljust(len(quoted[0])), text)
        self.sentences = sentence_spans(text)

    def asks_of(self, place: int) -> Iterator[Ask]:
        start, end = self.sentences[place]
        stop = min(end, start + LONGEST_SENTENCE)
        if signs().search(self.own[start:stop].lower()):
            for clause in requests_in(Words.of(self.own, start, stop)):
                if (ask := self._ask(clause, place)) and self._is_the_users(ask, clause, place):
                    is_alone = not self._says(start, clause.span[0]) and not self._says(clause.span[1], end)
                    yield replace(ask, is_alone=is_alone)

    def _ask(self, clause: Clause, place: int) -> Ask | None:
        (start, end), whole = self.sentences[place], (0, len(self.text))
        if clause.form in _NAMING_NOTHING and (ask := self._about_what_came_before(clause, place)):
            return ask
        match clause.form:
            case "forget_it":
                return Ask("forget", clause.span) if self._has("forget (that|the above)", clause) else None
            case "hint":
                ask = self._looking_both_ways(clause, place)
                return ask if ask.kind == "words" else None
            case "erase" | "forget_all" | "forget" | "resume":
                return Ask(cast(Kind, clause.form), clause.span, about=clause.about)
            case "forget_all_perhaps":
                return Ask("forget_all", clause.span) if self._is_all_it_says(clause) else None
            case "topic" if STOP_WORDS.issuperset(clause.about.split()):
                return self._looking_back(clause, place)
            # Chat drops its "I": "Don't remember anything about my childhood".
            case "topic" if self._has("^do not remember", clause) and not _INSISTING.search(self.own, start, end):
                return None
            case "categories" | "topic":
                return Ask("never_store", clause.span, clause.categories, clause.about)
            case "chat":
                return Ask("chat", whole)
            # "Don't save anything, just show me" is about the task.
            case "anything" if not (self._is_all_it_says(clause) or self._has("remember|me|i|my", clause)):
                return Ask("words", (start, self._end_of_subject(place)))
            case "onward" | "anything":
                return Ask("onward", (start, whole[1]))
            case "fact":
                return Ask("fact", (start, end), about=clause.about)
            case "next":
                has_more = self._says(clause.span[1], whole[1])
                return Ask("words" if has_more else "next", (start, self._end_of_subject(place)))
            case "last_part" if place and not self._says(start, clause.span[0]):
                return Ask("words", (self.sentences[place - 1][0], end))
            case "that" | "last_part" | "about_it":
                return self._looking_back(clause, place)
        return self._looking_both_ways(clause, place)

    def _about_what_came_before(self, clause: Clause, place: int) -> Ask | None:
        """For "it" or "anything" in "This chat is private, so don't save it"."""
        said, own = self._words(self.sentences[max(place - 1, 0)][0], clause.span[0]), self._words(*clause.span)
        if clause.form in ("onward", "anything"):
            is_of_the_chat = None if "the rest" in own else pattern("<chat>").search(f"{said} {own}")
        else:
            is_of_the_chat = pattern("<chat_as_subject>").search(said) and pattern("it").search(own)
        if is_of_the_chat:
            return Ask("chat", (0, len(self.text)))
        if clause.form == "forget_it" and pattern("<all_of_me>( :| ,)?$").search(said):
            return Ask("forget_all", clause.span)
        is_standing = clause.form == "about_it" or pattern("never|whenever|(when|if) i <say>").search(f"{said} {own}")
        mine = pattern("(my|i (talk about|mention|bring up|discuss)) <some_categories>").search(said)
        if is_standing and mine and clause.form in ("about_it", "that"):
            return Ask("never_store", clause.span, categories_named(mine[0]))
        return None

    def _looking_back(self, clause: Clause, place: int) -> Ask:
        start, end = self.sentences[place]
        # "This is private, so don't save it. I have asthma."
        if pattern("this is").match(self._words(start, clause.span[0])) and self._says(end, len(self.text)):
            return Ask("words", (start, self._end_of_subject(place)))
        # "Hang on, don't save that."
        is_interjection = pattern(r"(?!i\b|my\b)(\w+ ){1,2},").fullmatch(self._words(start, clause.span[0]))
        # "I shouldn't have said that. Don't save it."
        is_regret = pattern("<regret>").search(self._words(0, clause.span[0]))
        # "I'll tell you, but don't save it" is about what comes next.
        if pattern("<announcing>").fullmatch(self._words(start, clause.span[0])):
            return Ask("words", (start, self._end_of_subject(place)))
        if self._says(start, clause.span[0]) and not (is_interjection or is_regret):
            return Ask("words", (self._start_of_subject(place), end))
        if self._says(0, start) and not is_regret:
            return Ask("words", (0, end))
        if self._leads_on(clause, end):
            return Ask("words", (0, self._end_of_subject(place)))
        # "Don't keep it" may be about the task, and erasing a turn can't be undone.
        is_vague = self._has("it$", clause) and not self._has("remember|memory|record|store", clause) and not start
        return Ask("words" if is_vague and not is_regret else "previous", (0, end))

    def _looking_both_ways(self, clause: Clause, place: int) -> Ask:
        """For "this", which may be what was just said or what comes now."""
        (start, end), length = self.sentences[place], len(self.text)
        is_aside = clause.form in ("aside", "hint", "no_object")
        if self._says(clause.span[1], end) and (is_aside or self._leads_on(clause, end)):
            return Ask("words", (start, self._end_of_subject(place)))
        if self._says(start, clause.span[0]):
            return Ask("words", (self._start_of_subject(place), end))
        if self._says(clause.span[1], length):
            return Ask("words", (start if self._leads_on(clause, end) else 0, self._end_of_subject(place)))
        if self._says(0, start):
            return Ask("words", (0, length))
        if is_aside or self._has("is off (the )?record", clause):
            return Ask("onward", (0, length))
        return Ask("next" if self._leads_on(clause, end) else "previous_or_next", (0, length))

    def _leads_on(self, clause: Clause, end: int) -> bool:
        return bool(_LEADING_ON.match(self._words(clause.span[1], end)))

    def _start_of_subject(self, place: int) -> int:
        """A sentence such as "It began in May" says nothing without the one before it."""
        while place and pattern("it|that|this|he|she|they").match(self._words(*self.sentences[place])):
            place -= 1
        return self.sentences[place][0]

    def _end_of_subject(self, place: int) -> int:
        for (_, end), following in zip(self.sentences[place:], self.sentences[place + 1 : place + 20], strict=False):
            if pattern("<new_subject>").match(self._words(*following)):
                return end
        return len(self.text)

    def _words(self, start: int, end: int) -> str:
        return Words.of(self.own, start, min(end, start + EDGE)).text

    def _has(self, source: str, clause: Clause) -> bool:
        return bool(pattern(source).search(self._words(*clause.span)))

    def _is_all_it_says(self, clause: Clause) -> bool:
        start, end = clause.span
        asks_on = pattern("how|what|who|where|why").search(self._words(end, len(self.text)))
        return not (asks_on or self._says(0, start) or self._says(end, len(self.text)))

    def _says(self, start: int, end: int) -> bool:
        """Whether there is more in this stretch than courtesy."""
        left = pattern("<courtesy>").sub("", self._words(start, end)).split()
        return any(word[0].isalnum() and word not in STOP_WORDS for word in left)

    def _tells_of_own_memory(self, clause: Clause) -> bool:
        """Chat drops its "I": "Don't remember that, sorry"."""
        words = Words.of(self.own, 0, min(len(self.text), EDGE))
        is_excused = self.text.rstrip().endswith("?") or pattern("<at_a_loss>").search(words.text)
        return bool(pattern("do not remember").match(self._words(*clause.span)) and is_excused and not words.pleaded)

    def _is_the_users(self, ask: Ask, clause: Clause, place: int) -> bool:
        """The more a request would take away, the less it takes to doubt it."""
        start, end = clause.span
        leads = (lead.span(1) for lead in _INTRODUCED.finditer(self.own, 0, min(start, EDGE)))
        is_introduced = any(self._says(*at) and not pattern("<own_lead>").match(self._words(*at)) for at in leads)
        is_presented = bool(pattern("<presenting>").search(self._words(0, start)))
        if ask.kind in ("words", "fact"):
            return not (is_introduced and is_presented)
        if is_introduced or is_presented or pattern("<reporting>").search(self._words(self.sentences[place][0], start)):
            return False
        if ask.kind in ("previous", "previous_or_next") and self._tells_of_own_memory(clause):
            return False
        if ask.kind not in ("forget_all", "erase"):
            return start <= EDGE or end >= len(self.text) - EDGE
        # The grammar leaves out "ever", which makes "Would you ever forget me?" a question.
        if _WONDERING.match(self.text, start):
            return False
        stretches = (self._words(end, len(self.text)), self._words(max(end, len(self.text) - EDGE), len(self.text)))
        return start <= EDGE and not any(map(pattern("<looking_back>").search, stretches))
