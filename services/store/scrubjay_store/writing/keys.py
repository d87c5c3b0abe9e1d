"""API keys. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass, field

from cachetools import TTLCache

from scrubjay.faults import Forbidden, Invalid, NotFound, Unauthorized
from scrubjay.schemas.admin import IssuedKey, Key, NewKey
from scrubjay.schemas.common import Page, Paging
from scrubjay_store.adapters.mongo import erasure_log, keys
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import OPERATOR, Access
from scrubjay_store.domain.erasures import LoggedErasure
from scrubjay_store.domain.space import new_key
from scrubjay_store.reading import paging

KNOWN_SECONDS, MAX_KNOWN = 24 * 3600, 20_000


def hashed(secret: str) -> str:
    """Keys are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


@dataclass
class Keys:
    db: Database
    operators_hash: str
    _known: TTLCache[str, Key] = field(default_factory=lambda: TTLCache(MAX_KNOWN, KNOWN_SECONDS))

    async def authenticate(self, secret: str) -> Access:
        """Not cached, so a key that is revoked stops working on every gateway at once."""
        digest = hashed(secret)
        if secrets.compare_digest(digest, self.operators_hash):
            return Access(OPERATOR)
        if (key := await keys.by_hash(self.db, digest)) is None:
            self._known.pop(digest, None)
            raise Unauthorized("This API key is not known.")
        if _has_expired(key):
            raise Unauthorized("This API key has expired.")
        self._known[digest] = key
        return Access(key)

    def known_lately(self, secret: str) -> Access | None:
        """What a key was when this gateway last saw it. It may be revoked since, so it must reach no stored data."""
        key = self._known.get(hashed(secret))
        return Access(key) if key and not _has_expired(key) else None

    async def issue(self, access: Access, request: NewKey) -> IssuedKey:
        access.to_administer()
        access.to_write()
        if request.tenant not in (None, access.tenant) and not access.is_operator:
            raise Forbidden("tenant: only the operator's key names another tenant.")
        if request.also and request.user_id is None:
            raise Invalid("also: needs a user_id. A key without one reaches every user.")
        # A key can't outlive the one that issued it.
        expires_at = min(filter(None, (request.expires_at, access.key.expires_at)), default=None)
        fields = {
            "id": new_key(),
            "tenant": request.tenant or access.tenant,
            "expires_at": expires_at and clock.stored(expires_at),
        }
        key = Key(**request.model_dump() | fields, created_at=clock.now())
        secret = f"sj_{secrets.token_urlsafe(32)}"
        await keys.save(self.db, key, hashed(secret))
        self._known[hashed(secret)] = key
        return IssuedKey(**key.model_dump(), key=secret)

    async def page(self, access: Access, request: Paging) -> Page[Key]:
        found, total = await keys.page(
            self.db, _administered(access), paging.read_id(request.cursor), request.limit + 1
        )
        return paging.cut(found, total, request, lambda key: (key.id,), lambda key: key)

    async def revoke(self, access: Access, key_id: str) -> None:
        access.to_write()

        async def delete(within: Database) -> None:
            if not await keys.delete(within, _administered(access), key_id):
                raise NotFound("No key has this id.")
            await erasure_log.add(within, [LoggedErasure(at=clock.now(), kind="key", subject=key_id)])

        await self.db.transact(("revoke", key_id), delete)
        for digest in [digest for digest, key in self._known.items() if key.id == key_id]:
            self._known.pop(digest, None)


def _has_expired(key: Key) -> bool:
    return key.expires_at is not None and key.expires_at <= clock.now()


def _administered(access: Access) -> str | None:
    """The tenant whose keys the caller manages. The operator manages every tenant's."""
    access.to_administer()
    return None if access.is_operator else access.tenant
