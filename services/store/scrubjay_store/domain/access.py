"""What a key may do. Every operation of the store asks here first."""

from dataclasses import dataclass

from scrubjay.faults import Forbidden, NotFound
from scrubjay.schemas.admin import Key
from scrubjay.schemas.common import Asker, InProject
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.viewer import Viewer

DEFAULT_TENANT = "default"
NOTHING = "Nothing has this id."
OPERATOR = Key(id="operator", tenant=DEFAULT_TENANT)


@dataclass(frozen=True, slots=True)
class Access:
    key: Key

    @property
    def tenant(self) -> str:
        return self.key.tenant

    @property
    def is_operator(self) -> bool:
        return self.key is OPERATOR

    @property
    def users(self) -> list[str] | None:
        """Those that the key may read, or `None` for all of its tenant's."""
        return None if self.key.user_id is None else [self.key.user_id, *self.key.also]

    def reaches(self, user_id: str) -> bool:
        return self.key.user_id in (None, user_id) or user_id in self.key.also

    def to_read(self, user_id: str) -> None:
        if not self.reaches(user_id):
            raise Forbidden("This key is bound to another user_id.")

    def to_look_up(self, space: Space | None) -> Space:
        """For a look-up by id, in which what the caller may not see is not found."""
        if space is None or space.tenant != self.tenant or not self.reaches(space.user_id):
            raise NotFound(NOTHING)
        return space

    def to_write(self, user_id: str | None = None) -> None:
        if self.key.read_only:
            raise Forbidden("This key is read-only.")
        if user_id is not None and self.key.user_id not in (None, user_id):
            raise Forbidden("This key writes only to the user_id that it is bound to.")

    def to_span_scopes(self) -> None:
        if self.key.agent_id is not None:
            raise Forbidden("This needs a key that is bound to no agent.")

    def to_administer(self) -> None:
        if self.key.user_id is not None or self.key.agent_id is not None:
            raise Forbidden("This needs a key that is bound to no user and no agent.")

    def to_operate(self) -> None:
        if not self.is_operator:
            raise Forbidden("This needs the operator's key.")

    def agent(self, agent_id: str | None) -> str | None:
        """The agent that a call acts as."""
        if self.key.agent_id is not None and agent_id not in (None, self.key.agent_id):
            raise Forbidden("This key is bound to another agent_id.")
        return self.key.agent_id or agent_id

    def viewer(self, asker: Asker) -> Viewer:
        if asker.all_scopes:
            self.to_span_scopes()
        project = asker.project if isinstance(asker, InProject) else None
        return Viewer(self.agent(asker.agent_id), asker.run_id, asker.all_scopes, project)
