"""API keys. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass

from scrubjay.faults import Forbidden, Invalid, NotFound, Unauthorized
from scrubjay.schemas.admin import IssuedKey, Key, NewKey
from scrubjay.schemas.common import Page, Paging
from scrubjay_store.adapters.mongo import keys
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import OPERATOR, Access
from scrubjay_store.domain.space import new_key
from scrubjay_store.reading import paging


def hashed(secret: str) -> str:
    """Keys are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


@dataclass
class Keys:
    db: Database
    operators_hash: str

    async def authenticate(self, secret: str) -> Access:
        """Not cached, so a key that is revoked stops working on every gateway at once."""
        digest = hashed(secret)
        if secrets.compare_digest(digest, self.operators_hash):
            return Access(OPERATOR)
        if (key := await keys.by_hash(self.db, digest)) is None:
            raise Unauthorized("This API key is not known.")
        if key.expires_at and key.expires_at <= clock.now():
            raise Unauthorized("This API key has expired.")
        return Access(key)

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
        return IssuedKey(**key.model_dump(), key=secret)

    async def page(self, access: Access, request: Paging) -> Page[Key]:
        found, total = await keys.page(
            self.db, _administered(access), paging.read_id(request.cursor), request.limit + 1
        )
        return paging.cut(found, total, request, lambda key: (key.id,), lambda key: key)

    async def revoke(self, access: Access, key_id: str) -> None:
        access.to_write()
        if not await keys.delete(self.db, _administered(access), key_id):
            raise NotFound("No key has this id.")


def _administered(access: Access) -> str | None:
    """The tenant whose keys the caller manages. The operator manages every tenant's."""
    access.to_administer()
    return None if access.is_operator else access.tenant
