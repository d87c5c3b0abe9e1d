"""API keys. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass

from scrubjay.faults import Forbidden, Invalid, NotFound, Unauthorized
from scrubjay.schemas.admin import IssuedKey, Key, NewKey
from scrubjay.schemas.common import Page, Paging
from scrubjay_store import clock, paging
from scrubjay_store.access import OPERATOR, Access
from scrubjay_store.database import Database
from scrubjay_store.documents import Document
from scrubjay_store.space import new_key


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
        if (found := await self.db.keys.find_one({"hash": digest})) is None:
            raise Unauthorized("This API key is not known.")
        key = Key.model_validate(found)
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
        await self.db.keys.insert_one(key.model_dump() | {"_id": key.id, "hash": hashed(secret)})
        return IssuedKey(**key.model_dump(), key=secret)

    async def page(self, access: Access, request: Paging) -> Page[Key]:
        query = _administered_by(access)
        total = await self.db.keys.count_documents(query)
        if request.cursor:
            query |= {"_id": {"$gt": paging.read_cursor(request.cursor, tuple[str])[0]}}
        rows = await self.db.keys.find(query, sort=["_id"], limit=request.limit + 1).to_list()
        return paging.cut(rows, total, request, lambda row: (row["_id"],), Key.model_validate)

    async def revoke(self, access: Access, key_id: str) -> None:
        access.to_write()
        if not (await self.db.keys.delete_one(_administered_by(access) | {"_id": key_id})).deleted_count:
            raise NotFound("No key has this id.")


def _administered_by(access: Access) -> Document:
    access.to_administer()
    return {} if access.is_operator else {"tenant": access.tenant}
