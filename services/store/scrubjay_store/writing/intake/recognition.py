"""Decides whether a turn that was sent is one that is stored, whatever was redacted or withheld from either."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from scrubjay.candidates import REDACTED, WITHHELD
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.redactions import Spans, hidden_in, masked, spans_between
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.intake.screened import Original


@dataclass(frozen=True)
class StoredTurn:
    """A stored message, or the tombstone of a deleted one."""

    key: str
    message_id: str
    number: int
    digests: Collection[str]
    role: str | None = None
    redactions: Spans = ()
    masks: tuple[Spans, ...] = ()
    redacted_text: str = ""
    """Its text, if that has redactions whose places are not recorded. They are then found by comparing texts."""

    @property
    def may_be_any_text(self) -> bool:
        """It may have been withheld whole, and then any turn of its length matches it."""
        return any(len(mask) == 1 and mask[0][0] == 0 for mask in self.masks)


@dataclass
class SentTurn:
    space: Space
    message: Message
    """With its text redacted as far as this request alone shows."""
    original: Original
    opens_request: bool

    @property
    def role(self) -> str:
        return self.message.role

    @property
    def secrets(self) -> list[str]:
        """The secrets in it that can be found from this request alone."""
        return hidden_in(self.original.text, spans_between(self.original.text, self.message.text))

    def matches(self, stored: StoredTurn) -> bool:
        if not self._digests.isdisjoint(stored.digests) or self._masks_to(stored):
            return True
        return bool(stored.masks) and any(self._is_withheld_to(wording, stored) for wording in self._wordings)

    def secrets_shown_by(self, stored: StoredTurn) -> list[str]:
        """The secrets that were redacted from the stored turn, but that this request alone does not reveal."""
        if self._digest(self.message.text) in stored.digests:
            return []
        return hidden_in(self.original.text, self._masks_to(stored))

    @cached_property
    def _wordings(self) -> set[str]:
        return {self.message.text, self.original.text, *self.original.other_redactions}

    @cached_property
    def _digests(self) -> set[str]:
        return set(map(self._digest, self._wordings))

    def _is_withheld_to(self, wording: str, stored: StoredTurn) -> bool:
        fitting = (mask for mask in stored.masks if mask[-1][1] <= len(wording))
        return any(self._digest(masked(wording, mask, WITHHELD)) in stored.digests for mask in fitting)

    def _digest(self, text: str) -> str:
        return self.space.digest(self.role, self.message.origin.speaker, text)

    def _masks_to(self, stored: StoredTurn) -> Spans:
        """The spans whose masking makes this turn the stored one, if there are any."""
        text = self.original.text
        spans = stored.redactions or (self._guessed_spans(stored.redacted_text) if stored.redacted_text else ())
        if not spans or spans[-1][1] > len(text) or stored.role not in (None, self.role):
            return ()
        wording = masked(text, spans)
        # A stored turn that is only a secret matches any word, so an id or a matching turn before it is needed too.
        vouched_for = self.message.origin.message_id or not self.opens_request
        if not vouched_for and not any(map(str.isalnum, wording.replace(REDACTED, ""))):
            return ()
        return spans if self._digest(wording) in stored.digests or self._is_withheld_to(wording, stored) else ()

    def _guessed_spans(self, redacted: str) -> Spans:
        spans = spans_between(self.original.text, redacted)
        hidden = hidden_in(self.original.text, spans)
        return spans if all(" " not in secret or secret.replace(" ", "").isdigit() for secret in hidden) else ()
