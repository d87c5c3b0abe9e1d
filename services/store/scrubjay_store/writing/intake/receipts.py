"""A receipt lets a retry get the answer that its first try got."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import groupby

from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Conversation, Receipt
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.intake.drafts import Drafts

LIFE = timedelta(days=90)


def receipt_key(space: Space, drafts: Drafts, idempotency_key: str) -> str:
    return space.digest("receipt", drafts.origin.audience, drafts.origin.agent_id, idempotency_key)


def receipt_for(space: Space, drafts: Drafts, key: str, conversation: Conversation, numbers: Iterable[int]) -> Receipt:
    """It names its turns by runs of their numbers, so a long transcript's is as small as a short one's."""
    # An imported fact is known by its key alone, and importing its file again must never bring an erased one back.
    is_permanent = drafts.origin.imported and drafts.origin.verbatim
    return Receipt(
        key=key,
        digest=space.digest(drafts.fingerprint),
        conversation_id=conversation.id,
        conversation=conversation.key,
        runs=runs_of(numbers),
        expires_at=None if is_permanent else clock.now() + LIFE,
    )


def runs_of(numbers: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """Consecutive numbers as ranges: 3, 4, 5, 9 gives (3, 6), (9, 10)."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return tuple((run[0], run[-1] + 1) for run in runs)


def has_same_options(space: Space, drafts: Drafts, receipt: Receipt) -> bool:
    """Whether all but the turns' text is as in the receipt's request."""
    if not receipt.digest:  # Of its options, only the conversation is known.
        return drafts.conversation_id in (None, receipt.conversation_id)
    return receipt.digest == space.digest(drafts.fingerprint)
