"""What the gateway hands over beside a redacted request. None of it is stored."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from scrubjay_store.domain.redactions import SecretLengths


@dataclass(frozen=True)
class Clues:
    """What a conversation shows of the secrets in its earlier requests."""

    lengths: SecretLengths = field(default_factory=SecretLengths)
    secrets: frozenset[str] = frozenset()
    """The secrets in turns that were sent again, found where their stored copies are redacted."""

    def __bool__(self) -> bool:
        return bool(self.secrets or self.lengths.passwords or self.lengths.numbers)


@dataclass(frozen=True)
class Original:
    """A turn before it was redacted."""

    text: str
    other_redactions: tuple[str, ...] = ()
    """How it may have been redacted in a request with other turns before it."""


RedactRepeats = Callable[[list[str], Clues], Awaitable[list[str]]]


@dataclass(frozen=True)
class Screened:
    originals: Sequence[Original]
    """One for each of the request's messages."""
    redact_repeats: RedactRepeats
    never_store: Sequence[str] = ()
    """Built-in categories that are withheld from this request, beside the policy's."""
