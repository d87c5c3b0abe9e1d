"""What is never stored."""

from typing import Annotated

from fastapi import Query

from scrubjay.faults import Invalid
from scrubjay.schemas.policy import Policy, PolicyEdit, PolicyRef, PolicySet
from scrubjay_gateway.auth import Caller, TheStore, keyed_router

router = keyed_router("Policy")
Ref = Annotated[PolicyRef, Query()]


@router.get("/policy")
async def get_policy(ref: Ref, store: TheStore, access: Caller) -> Policy:
    """What is never stored for the tenant, or for one user on top of that."""
    return await store.policies.get(access, ref.user_id)


@router.put("/policy")
async def set_policy(edit: PolicyEdit, ref: Ref, store: TheStore, access: Caller) -> PolicySet:
    """Changes the fields given, and tells how much that is already stored falls under the policy."""
    # Were a `user_id` in the query ignored, one user's policy would replace the whole tenant's.
    if ref.user_id and edit.user_id not in (None, ref.user_id):
        raise Invalid("user_id: the query and the body name different users")
    edit.user_id = edit.user_id or ref.user_id
    async with store.erasure_log.copying_home():
        return await store.policies.set(access, edit)
