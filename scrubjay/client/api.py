"""What every group of calls shares."""

from typing import Any

from scrubjay.client.errors import validating
from scrubjay.schemas.common import Asker, Request
from scrubjay.schemas.memories import Write


class Api:
    def __init__(self, agent_id: str | None, attempts: int) -> None:
        self._agent_id = agent_id
        self._attempts = attempts

    def _fields(self, model: type[Request], /, **given: Any) -> dict[str, Any]:
        """The fields as JSON, checked against the route's request model, which is what defines a call's options."""
        if self._agent_id and issubclass(model, Asker | Write) and given.get("agent_id") is None:
            given["agent_id"] = self._agent_id
        with validating():
            return model.model_validate(given).model_dump(mode="json", exclude_unset=True)
