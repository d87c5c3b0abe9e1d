"""Which slot a statement is in. A slot is a digest of its words followed by one of its audience."""

from msgspec.structs import replace

from scrubjay.candidates import SELF
from scrubjay_store.domain.lifetimes import RUN_LIFE
from scrubjay_store.domain.records import Audience, Statement
from scrubjay_store.domain.space import ID_LENGTH, Space

NAME_SLOT = f"{SELF}|name"


def slot_wordings(statement: Statement) -> list[str]:
    """The extractor's words for its slot, and last the words that count."""
    assert statement.content is not None
    said = statement.content.slot
    return [said, f"{SELF}|{said.partition('|')[2]}"] if statement.by_own_name else [said]


def unaddressed(space: Space, words: str, project: str | None) -> str:
    return space.digest(words, project) if project else space.digest(words)


def readdressed(space: Space, slot: str, audience: Audience) -> str:
    """Needs no words, so a marker can be compared across audiences."""
    return slot[:ID_LENGTH] + space.digest(audience)[:12]


def slotted(space: Space, statement: Statement) -> Statement:
    """In the slot that follows from its content and origin."""
    assert statement.content is not None
    key, origin = statement.content.key, statement.origin
    words = f"|key|{key}" if key else slot_wordings(statement)[-1]
    return replace(statement, slot=readdressed(space, unaddressed(space, words, origin.project), origin.audience))


def as_the_users(space: Space, statement: Statement) -> Statement:
    """A run's statement, once it is distilled."""
    assert statement.content is not None
    by_the_run = statement.content.expires_at == statement.received_at + RUN_LIFE
    content = replace(statement.content, expires_at=None) if by_the_run else statement.content
    return slotted(space, replace(statement, origin=replace(statement.origin, audience=Audience()), content=content))


def names_given(statement: Statement) -> set[str]:
    """What the user may be called, if this is them saying their name."""
    content = statement.content
    if content is None or content.slot != NAME_SLOT or statement.negated or statement.origin.audience != Audience():
        return set()
    name = content.claim.object.casefold()
    return {name, *name.split()[:1]}


def subject_name(statement: Statement) -> str | None:
    """Its subject, where that may be the user by name. In chat, people use their own name only for a namesake."""
    if statement.content is None or statement.content.key or statement.by_own_name:
        return None
    subject, speaker = statement.content.claim.subject.casefold(), (statement.origin.speaker or "").casefold()
    is_written_about = statement.origin.verbatim or statement.edited_at is not None
    return subject if subject != SELF and (is_written_about or subject == speaker) else None
