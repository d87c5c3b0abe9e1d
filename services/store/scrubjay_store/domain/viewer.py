"""Who is reading, and so what exists for them."""

from dataclasses import dataclass

from scrubjay_store.domain.records import Audience


@dataclass(frozen=True, slots=True)
class Viewer:
    agent_id: str | None = None
    run_id: str | None = None
    all_scopes: bool = False
    project: str | None = None

    @property
    def audiences(self) -> list[Audience]:
        private = [Audience("agent", self.agent_id), Audience("run", self.run_id)]
        return [Audience(), *(audience for audience in private if audience.owner is not None)]

    def sees(self, audience: Audience) -> bool:
        return self.all_scopes or audience.scope == "user" or audience in self.audiences

    def sees_project(self, project: str | None) -> bool:
        return self.project is None or project in (None, self.project)
