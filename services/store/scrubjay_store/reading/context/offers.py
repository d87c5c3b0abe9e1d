"""What a search found, as memories and sentences, each with what it is worth to the query."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from scrubjay.english.small_talk import is_small_talk
from scrubjay.english.words import stems
from scrubjay.schemas.recall import Section
from scrubjay_store.domain.records import Citation, Memory, Message, overlap
from scrubjay_store.index.traits import traits
from scrubjay_store.reading.context.lines import Line
from scrubjay_store.reading.context.sentences import MAX_CHARACTERS, Sentence, chances, sentences
from scrubjay_store.reading.context.trust import section_of
from scrubjay_store.reading.context.wording import Wording

STEEPNESS = 2.0
"""Worth grows with this power of a score's odds."""
REPLY_WORTH = 0.3
"""Of a user's turn, what the assistant's answer to it is worth."""
RUN_WORTH, RUN_PAUSE = 0.15, timedelta(minutes=5)
"""Of a short message, what its speaker's next or last one is worth, if it is no further off than that."""
UNFOUND = 0.3
"""What is left of a sentence's chance when the search found none of its memories."""
EXCLAMATION_WORDS = 3
BYTES_A_TOKEN = 4.4
USUAL_SENTENCE = 25
"""In tokens. One that is longer may not fit, and must not keep shorter ones from being read."""
LINE_TOKENS = 8
"""About what a line costs beside its words."""


def worth_of(score: float) -> float:
    return float((score / (1.001 - score)) ** STEEPNESS)


@dataclass(slots=True, eq=False)
class Offer:
    """A sentence with the memories that it states, or one memory by itself."""

    user: Wording
    with_history: bool
    memories: list[Memory]
    message: Message | None
    sentence: Sentence | None
    tokens: float
    """A guess. Only what is chosen is counted."""
    worth: float = 0.0

    def quoted(self) -> Line | None:
        """None if the sentence repeats what is withdrawn, or what has ended and the query is about the present."""
        if not self.message or not self.sentence:
            return None
        trust, start = self.user.trust, self.sentence.span[0]
        past = list(trust.echoed(self.message, self.sentence.terms))
        if start and not self.memories:
            # "It's a lovely town" goes with the "I live in Cork" before it.
            before = trust.memories_in(self.message, (start - len("s. "), start))
            past += [memory for memory in before if trust.state(memory) == "ended"]
        if past and (not self.with_history or "hidden" in map(trust.state, past)):
            return None
        return self.user.of_sentence(self.message, self.sentence, self.memories, [] if self.memories else past)

    @property
    def span(self) -> tuple[int, int]:
        return self.sentence.span if self.sentence else (0, 0)

    @property
    def terms(self) -> frozenset[str]:
        return self.sentence.terms if self.sentence else frozenset()

    @property
    def worth_a_token(self) -> float:
        return self.worth / (LINE_TOKENS + self.tokens)


@dataclass
class Offers:
    """Those of one user."""

    user: Wording
    sections: Collection[Section]
    with_history: bool
    found: set[str] = field(default_factory=set)
    """The keys of the memories that the search found."""
    tokens: float = 0
    _of_messages: dict[str, list[tuple[Offer, float]]] = field(default_factory=dict)
    _of_memories: dict[str, Offer] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._trust, finder = self.user.trust, self.user.trust.finder
        self._names = frozenset(stems(" ".join(finder.cached.index.speakers_for(finder.viewer))))

    def __iter__(self) -> Iterator[Offer]:
        yield from (offer for offers in self._of_messages.values() for offer, _ in offers)
        yield from self._of_memories.values()

    def add_message(self, message: Message, worth: float) -> None:
        for offer, share in self._sentences(message):
            past = [memory for memory in offer.memories if self._trust.state(memory) != "current"]
            if not past or self.with_history:
                offer.worth += worth * share
                continue
            # What is left of the sentence is told without it, and so is what ended the rest.
            for memory in offer.memories:
                if self._trust.passes_memory(memory):
                    self.add_memory(memory, worth * share)
                elif memory.ended_by:
                    self._add_cited(memory.ended_by, worth * share)

    def of_message(self, message: Message) -> list[Offer]:
        """Its sentences that still hold, whatever the query makes of them."""
        return [offer for offer, _ in self._sentences(message) if self._is_current(offer)]

    def add_reply(self, message: Message, worth: float) -> None:
        """What was asked is often found more easily than what was answered."""
        reply = self._trust.neighbour(message, "after")
        if not reply or reply.role != "assistant" or message.role != "user" or not self._trust.passes(reply):
            return
        asks = self.user.query.asks if self.user.query else frozenset()
        # To a question about the user's own affairs, advice adds nothing. A short "I've booked it" does.
        for_advice = "personal" not in asks or asks & {"assistant", "either_side", "advice"}
        if for_advice or (len(reply.text) <= MAX_CHARACTERS and traits(reply.text)["first_person"]):
            self.add_message(reply, REPLY_WORTH * worth)

    def add_run(self, message: Message, worth: float) -> None:
        """People spread one thought over several short messages. One with a memory of its own is found by that."""
        if len(message.text) > MAX_CHARACTERS // 2:
            return
        for turn in (self._trust.neighbour(message, "before"), self._trust.neighbour(message, "after")):
            follows = turn and turn.voice == message.voice and abs(turn.said_at - message.said_at) <= RUN_PAUSE
            if turn and follows and self._trust.passes(turn) and not self._trust.memories_from(turn.key):
                self.add_message(turn, RUN_WORTH * worth)

    def add_memory(self, memory: Memory, worth: float) -> None:
        state = self._trust.state(memory)
        if state == "hidden" or (state != "current" and not self.with_history):
            return
        self.of_memory(memory).worth += worth

    def of_memory(self, memory: Memory) -> Offer:
        if not (offer := self._stating(memory) or self._of_memories.get(memory.key)):
            offer = self._of_memories[memory.key] = self._offer([memory])
        return offer

    def _stating(self, memory: Memory) -> Offer | None:
        """The sentence that says a memory, which has the details that the memory leaves out."""
        message = self._trust.finder.cached.messages.get(memory.sources[0].message)
        if message and section_of(memory) == "memories" and self._trust.passes(message):
            stating = [
                offer for offer, _ in self._sentences(message) if any(m.key == memory.key for m in offer.memories)
            ]
            if len(stating) == 1 and (self.with_history or self._is_current(stating[0])):
                return stating[0]
        return None

    def _offer(self, memories: list[Memory], message: Message | None = None, sentence: Sentence | None = None) -> Offer:
        size = len((sentence.text if sentence else memories[0].content.fact).encode()) / BYTES_A_TOKEN
        self.tokens += min(size, USUAL_SENTENCE)
        return Offer(self.user, self.with_history, memories, message, sentence, size)

    def _is_current(self, offer: Offer) -> bool:
        return all(self._trust.state(memory) == "current" for memory in offer.memories)

    def _add_cited(self, cited: Citation, worth: float) -> None:
        message = self._trust.finder.cached.messages.get(cited.message)
        for offer, _ in self._sentences(message) if message and self._trust.passes(message) else ():
            if offer.sentence and overlap(offer.sentence.span, cited.span) and self._is_current(offer):
                offer.worth += worth

    def _sentences(self, message: Message) -> list[tuple[Offer, float]]:
        """Each with its share of the message's worth."""
        if message.key not in self._of_messages:
            quotable = "messages" in self.sections and self._trust.may_quote(message)
            said = sentences(message.text, self.user.query) if quotable else []
            offers = [self._offer(self._trust.memories_in(message, one.span), message, one) for one in said]
            odds = chances(said, self.user.query, self._names)
            odds = [odd * self._by_facts(offer) for offer, odd in zip(offers, odds, strict=True)]
            self._of_messages[message.key] = [
                (offer, odd / sum(odds))
                for offer, sentence, odd in zip(offers, said, odds, strict=True)
                if sentence.terms - self._names and not (message.role == "assistant" and self._is_filler(sentence))
            ]
        return self._of_messages[message.key]

    def _is_filler(self, sentence: Sentence) -> bool:
        """An assistant's question or short exclamation tells nothing, unless it is what the query is about."""
        text, asked = sentence.text.rstrip(), self.user.query.terms if self.user.query else ()
        keeps_talk_going = text.endswith("?") or (text.endswith("!") and len(text.split()) <= EXCLAMATION_WORDS)
        return is_small_talk(text) or (keeps_talk_going and sentence.terms.isdisjoint(asked))

    def _by_facts(self, offer: Offer) -> float:
        """A memory has a vector of its own, so the search has judged its sentence apart from the rest."""
        current = [memory.key for memory in offer.memories if self._trust.state(memory) == "current"]
        unfound = current and len(current) == len(offer.memories) and self.found.isdisjoint(current)
        return UNFOUND if unfound else 1
