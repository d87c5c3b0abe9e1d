"""Reading and setting a tenant's or a user's policy."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from scrubjay.schemas import policy as api
from scrubjay_store.adapters.mongo import erasure_log, policies, spaces
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.erasures import policy_entry, subject_of_tenant
from scrubjay_store.domain.policy import Category, Policy
from scrubjay_store.reading import lookup
from scrubjay_store.writing.policy.classifier import Classifier
from scrubjay_store.writing.policy.stored import survey


@dataclass
class Policies:
    db: Database
    classifier: Classifier

    async def get(self, access: Access, user_id: str | None) -> api.Policy:
        tenants = _shown(await policies.of_tenant(self.db, access.tenant))
        if user_id is None:
            return api.Policy(user_id=None, **dict(tenants))
        space = await lookup.space_of(self.db, access, user_id)
        return api.Policy(user_id=user_id, tenant=tenants, **dict(_shown(space.policy)))

    async def set(self, access: Access, edit: api.PolicyEdit) -> api.PolicySet:
        """Changes only the fields that were given."""
        access.to_write(edit.user_id)
        access.to_span_scopes()
        policy = Policy(never_store=tuple(map(_category, edit.never_store or ())), paused=bool(edit.paused))
        fields = [name for name in api.Rules.model_fields if getattr(edit, name) is not None]
        if edit.user_id is None:
            access.to_administer()
            await policies.set_for_tenant(self.db, access.tenant, policy, fields)
            whole = await policies.of_tenant(self.db, access.tenant)
            await erasure_log.add(self.db, [policy_entry(whole, subject_of_tenant(access.tenant))])
        else:
            space = await spaces.get_or_add(self.db, access.tenant, edit.user_id)
            await commit(self.db, space, partial(_set_for_user, policy, fields))
        reply = api.PolicySet(**dict(await self.get(access, edit.user_id)), already_stored=api.AlreadyStored())
        if policy.never_store:
            affected = spaces.each(self.db, spaces.of_tenant(access.tenant, [edit.user_id] if edit.user_id else None))
            reply.already_stored = await survey(self.db, self.classifier, affected, policy.never_store)
        return reply


async def _set_for_user(given: Policy, fields: list[str], change: Change) -> None:
    policy = replace(change.space.policy, **{name: getattr(given, name) for name in fields})
    await policies.set_for_user(change.db, change.space, policy)


def _category(given: str | api.OwnCategory) -> Category:
    if isinstance(given, str):
        return Category(given)
    return Category(given.name, tuple(given.examples), tuple(given.words))


def _shown(policy: Policy) -> api.Rules:
    categories = [
        {"name": each.name, "examples": each.examples, "words": each.words} if each.is_own else each.name
        for each in policy.never_store
    ]
    return api.Rules.model_validate({"never_store": categories, "paused": policy.paused})
