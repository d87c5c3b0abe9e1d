"""A space is one tenant's one user: the unit of sharding, locking and erasure."""

import base64
import hashlib
import secrets
from datetime import datetime
from typing import Self

import msgspec

from scrubjay_store.domain import clock
from scrubjay_store.domain.policy import Forgetting, Policy

ID_LENGTH = 20


def short_hash(parts: tuple[object, ...], key: bytes = b"") -> str:
    digest = hashlib.blake2b(msgspec.json.encode(parts), key=key, digest_size=15).digest()
    return base64.b32encode(digest).decode().lower()[:ID_LENGTH]


def space_id(tenant: str, user_id: str) -> str:
    return short_hash((tenant, user_id))


def split(public_id: str) -> tuple[str, str]:
    """A public id starts with its space's, so a look-up by id alone reaches one shard."""
    return public_id[:ID_LENGTH], public_id[ID_LENGTH:]


def new_key() -> str:
    return secrets.token_hex(8)


class StoredIndex(msgspec.Struct, frozen=True, kw_only=True):
    """Describes the bytes from which a user's index loads without being built."""

    id: str = ""
    nbytes: int = 0
    version: str
    """Of the code that built it, and the embedding model."""
    revision: int
    cached_bytes: int = 0
    """What the user takes of a gateway's cache."""
    has_repeats: bool


class Space(msgspec.Struct, frozen=True, kw_only=True, rename={"id": "space"}):
    id: str
    tenant: str
    user_id: str
    epoch: str
    """Records belong to an epoch. Erasing or importing a user changes it, and so all of them, at one stroke."""
    revision: int = 0
    secret: bytes
    created_at: datetime
    index: StoredIndex | None = None
    next_index: str = ""
    """The id of an index that is being stored."""
    memory_erased_at: datetime | None = None
    predecessor_erased_at: datetime | None = None
    """When a user of this id was erased, if that was shortly before this one was added."""
    imported_at: datetime | None = None
    awaits_erasures: bool = False
    """It was just restored, and the erasure log has yet to be applied to it."""
    policy: Policy = Policy()
    """The user's own."""
    tenant_has_policy: bool | None = None
    """`None` until it is first looked up."""
    forgettings: tuple[Forgetting, ...] = ()
    has_gone_off_record: bool = False
    """In any conversation. Until then, a posted fact needn't look at its own."""

    @classmethod
    def new(cls, tenant: str, user_id: str) -> Self:
        return cls(
            id=space_id(tenant, user_id),
            tenant=tenant,
            user_id=user_id,
            epoch=new_key(),
            secret=secrets.token_bytes(32),
            created_at=clock.now(),
        )

    @property
    def selector(self) -> dict[str, str]:
        return {"space": self.id, "epoch": self.epoch}

    def public(self, key: str) -> str:
        return self.id + key

    def digest(self, *parts: object) -> str:
        return short_hash(parts, self.secret)
