"""Finds the records that touch a category: what was stored before a policy, or what a file would bring in."""

from collections import Counter
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from scrubjay.faults import Invalid
from scrubjay.schemas.policy import MAX_USERS_NAMED, AlreadyStored, Amount
from scrubjay_store.adapters.mongo.database import PAGE, Database
from scrubjay_store.domain.erased_words import sentences_of
from scrubjay_store.domain.policy import INSTRUCTIONS, IS_PAUSED, Policy
from scrubjay_store.domain.records import Memory, Message, Record
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.withholding import is_instruction, metadata_texts
from scrubjay_store.judging.categories import as_read
from scrubjay_store.writing.policy.classifier import Classifier, Wanted

SURVEYED_SENTENCES = 3_000
"""What one call to set a policy reads, so that it answers within seconds."""


def texts_of(record: Record) -> list[str]:
    if isinstance(record, Message):
        # A posted fact is found through its memory.
        return [] if record.origin.verbatim else [*sentences_of(record.text), *metadata_texts(record.metadata)]
    if not isinstance(record, Memory):
        return []
    facts = [record.content.fact, *(edit.previous_fact or "" for edit in record.edits)]
    # Other metadata came with a message, and is erased with that message's sentences.
    own = [edit.changes.get("metadata") for edit in record.edits]
    own += [record.content.metadata] if record.origin.verbatim else []
    return [*sentences_of("\n".join(facts)), *metadata_texts(own)]


@dataclass
class CategorySearch:
    """For one request. A memory mostly has its message's words, and the model reads them only once."""

    classifier: Classifier
    wanted: Wanted
    _known: dict[str, str | None] = field(default_factory=dict)

    async def learn(self, records: Iterable[Record]) -> list[set[str]]:
        """Returns each record's texts, as they are read."""
        texts = [set(map(as_read, texts_of(record))) for record in records]
        new = (text for its in texts for text in its if text not in self._known)
        self._known |= await self.classifier.touched(new, self.wanted)
        return texts

    def touched_by(self, text: str) -> str | None:
        """None, too, for a text that it has not learned."""
        return self._known.get(as_read(text))

    async def categories_of(self, records: Sequence[Record]) -> list[set[str]]:
        found = [set(filter(None, map(self._known.get, its))) for its in await self.learn(records)]
        if any(category.name == INSTRUCTIONS for category in self.wanted):
            for record, its in zip(records, found, strict=True):
                its.update([INSTRUCTIONS] if isinstance(record, Memory) and is_instruction(record.content.tags) else ())
        return found


async def survey(db: Database, classifier: Classifier, spaces: AsyncIterator[Space], wanted: Wanted) -> AlreadyStored:
    found, left, search = AlreadyStored(), SURVEYED_SENTENCES, CategorySearch(classifier, wanted)
    async for space in spaces:
        for kind, counted in ((Memory, "memories"), (Message, "messages")):
            records: list[Record] = []
            for record in await db.find(kind, space, {}, without=["embedding"], limit=left + 1):
                if (left := left - max(len(texts_of(record)), 1)) < 0:
                    break
                records.append(record)
            for categories in filter(None, await search.categories_of(records)):
                for amount in (found, *(found.categories.setdefault(name, Amount()) for name in categories)):
                    setattr(amount, counted, getattr(amount, counted) + 1)
                if space.user_id not in found.users and len(found.users) < MAX_USERS_NAMED:
                    found.users.append(space.user_id)
            if left < 0:
                return found.model_copy(update={"complete": False})
        # Empty users cost time too.
        left = max(left - 1, 0)
    return found


async def refuse_file(classifier: Classifier, policy: Policy, records: Iterator[Record]) -> None:
    """An export's records depend on each other, so it is taken whole or not at all."""
    if policy.paused:
        raise Invalid(IS_PAUSED)
    counts, search = Counter[str](), CategorySearch(classifier, policy.never_store)
    while policy.never_store and (page := list(islice(records, PAGE))):
        counts.update(name for its in await search.categories_of(page) for name in its)
    if counts:
        held = ", ".join(f"{count:,} that touch `{name}`" for name, count in counts.items())
        raise Invalid(
            f"The file has records that the policy's `never_store` refuses: {held}. "
            "Erase them with DELETE /memories?category= where the file came from, and export again."
        )
