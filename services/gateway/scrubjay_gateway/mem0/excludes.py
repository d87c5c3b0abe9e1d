"""mem0's `excludes` is prose for its language model. Where it names categories, they are withheld from that call."""

import re

from scrubjay.faults import Invalid
from scrubjay.schemas.policy import CATEGORIES, name_of
from scrubjay_store.facade import Access, Store, only_categories

_BETWEEN_ITEMS = re.compile(r"[,;.\n/&]|\b(?:and|or)\b", re.IGNORECASE)


async def excluded_categories(store: Store, access: Access, user_id: str, excludes: str | None) -> list[str]:
    """Refuses unless all of it can be honoured, so that nothing is stored against the caller's wishes."""
    items = [item.strip() for item in _BETWEEN_ITEMS.split(excludes or "") if item.strip()]
    named = {item: only_categories(item) for item in items}
    if unknown := [item for item, categories in named.items() if not categories]:
        policy = await store.policies.get(access, user_id)
        in_force = [*policy.never_store, *(policy.tenant.never_store if policy.tenant else ())]
        own = {name_of(category).casefold() for category in in_force}
        if item := next((item for item in unknown if item.casefold() not in own), None):
            raise Invalid(
                f"excludes: {item[:80]!r} can't be honoured, so nothing was stored. "
                f"It may name {', '.join(CATEGORIES)}, or a category of your own in the policy. "
                "Add one to `never_store` with PUT /api/v1/policy."
            )
    return list(dict.fromkeys(category for categories in named.values() for category in categories))
