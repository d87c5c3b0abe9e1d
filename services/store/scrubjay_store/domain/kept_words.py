"""Whether a write only adds to a record. Any field that is not named here is taken to hold words."""

from msgspec.structs import replace

from scrubjay_store.domain.records import Content, ManualEdge, Memory, Message, Record, Statement

INDEXED = (Memory, Message, ManualEdge)
"""The records that an index holds."""

_WORDLESS: dict[type, str] = {
    Message: "status task generation lane queued_at jobs results searchable extracted asks_to_forget read_with "
    "inferred_with due",
    Memory: "status standing valid_from turn valid_to ended_by questioned_by conflicts_with reinforced_at "
    "reinforcements unlisted_sources pinned version updated_at",
    Content: "importance confidence lasts expires_at",
}


def is_marker(record: Record) -> bool:
    return isinstance(record, Statement) and record.kind == "erased"


def keeps_words(before: Record, after: Record) -> bool:
    """Whether all the words and vectors of `before` are still in `after`."""
    if isinstance(before, Message) and isinstance(after, Message):
        # An index leaves out a message that was never searchable.
        return not (before.searchable or before.embedding) or _differ_without_words(before, after)
    if isinstance(before, Memory) and isinstance(after, Memory):
        return (
            _labels(before) <= _labels(after)
            and _differ_without_words(before.content, after.content, "tags", "metadata")
            and _differ_without_words(before, after, "content", "sources")
        )
    return before == after


def _differ_without_words(before: Record | Content, after: Record | Content, *compared: str) -> bool:
    names = [*_WORDLESS[type(before)].split(), *compared]
    return replace(before, **{name: getattr(after, name) for name in names}) == after


def _labels(memory: Memory) -> set[object]:
    """What its repeats add to."""
    metadata = [memory.content.metadata, *(source.metadata for source in memory.sources)]
    pairs = (repr(pair) for each in metadata for pair in each.items())
    return {*memory.content.tags, *pairs, *(("source", source.source) for source in memory.sources if source.source)}
