"""What a gateway knows of the secrets in a user's earlier requests. It is in this process's memory alone."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from cachetools import TLRUCache

from scrubjay_gateway.redaction.repeats import KnownSecrets

_KEPT_SECONDS = 86_400
_MAX_HASHES, _MAX_FOR_ONE = 200_000, 10_000
_known: TLRUCache[Hashable, KnownSecrets] = TLRUCache(
    _MAX_HASHES, ttu=lambda _, known, now: known.learned_at + _KEPT_SECONDS, getsizeof=len
)


@contextmanager
def recent_secrets(whose: Hashable) -> Iterator[KnownSecrets]:
    """Enter it on the event loop. What it gives is a copy, which a thread may add to."""
    known = _known.get(whose, KnownSecrets()).copy()
    yield known
    if 0 < len(known) <= _MAX_FOR_ONE:
        _known[whose] = known
