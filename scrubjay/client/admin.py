"""Calls on users, policies, jobs, keys and whole files."""

from types import NoneType
from typing import IO, Any

from scrubjay.client.api import Api
from scrubjay.client.binding import endpoint, listing
from scrubjay.client.call import PATIENT, Call, Download, segment
from scrubjay.schemas.admin import (
    Distill,
    Imported,
    IssuedKey,
    Job,
    JobList,
    Key,
    Maintenance,
    NewKey,
    Readiness,
    Stats,
    StatsRequest,
    Train,
    User,
)
from scrubjay.schemas.common import Page, Paging
from scrubjay.schemas.messages import Erased, SpeakerRef
from scrubjay.schemas.policy import ErasedMemories, MemoryErasure, Policy, PolicyEdit, PolicyRef, PolicySet


class AdminApi(Api):
    @endpoint
    def ready(self) -> Call[Readiness]:
        """The state of the gateway, the servers and the workers."""
        return Call("GET", "/readyz", Readiness, {"pipeline": True})

    @endpoint
    def stats(self, /, user_id: str | None = None, **asker: Any) -> Call[Stats]:
        return Call("GET", "/stats", Stats, self._fields(StatsRequest, user_id=user_id, **asker))

    @listing
    def users(self, /, **paging: Any) -> Call[Page[User]]:
        return Call("GET", "/users", Page[User], self._fields(Paging, **paging))

    @endpoint
    def delete_user(self, user_id: str) -> Call[Erased]:
        return Call("DELETE", f"/users/{segment(user_id)}", Erased, timeout=PATIENT)

    @endpoint
    def delete_speaker(self, user_id: str, speaker: str) -> Call[Erased]:
        """Erase all that one member of a group said."""
        query = self._fields(SpeakerRef, user_id=user_id, speaker=speaker)
        return Call("DELETE", "/messages", Erased, query, timeout=PATIENT)

    @endpoint
    def policy(self, user_id: str | None = None) -> Call[Policy]:
        """What is never stored for a user, or without one for the tenant."""
        return Call("GET", "/policy", Policy, self._fields(PolicyRef, user_id=user_id))

    @endpoint
    def set_policy(self, /, user_id: str | None = None, **changes: Any) -> Call[PolicySet]:
        """Change `never_store` or `paused`. The reply tells how much that is already stored falls under it."""
        body = self._fields(PolicyEdit, user_id=user_id, **changes)
        return Call("PUT", "/policy", PolicySet, body=body, timeout=PATIENT)

    @endpoint
    def delete_memories(self, /, user_id: str, **filters: Any) -> Call[ErasedMemories]:
        """Erase the memories that the filters find, or all that touches a `category`. `dry_run` only counts."""
        query = self._fields(MemoryErasure, user_id=user_id, **filters)
        return Call("DELETE", "/memories", ErasedMemories, query, timeout=PATIENT)

    @endpoint
    def train(self, /, user_id: str, **options: Any) -> Call[Job]:
        """Replay the user's latest conversations through extraction."""
        return Call("POST", "/train", Job, body=self._fields(Train, user_id=user_id, **options))

    @endpoint
    def gc(self, /, user_id: str | None = None, **options: Any) -> Call[Job]:
        return Call("POST", "/maintenance/gc", Job, body=self._fields(Maintenance, user_id=user_id, **options))

    @endpoint
    def distill(self, /, user_id: str | None = None, **options: Any) -> Call[Job]:
        return Call("POST", "/maintenance/distill", Job, body=self._fields(Distill, user_id=user_id, **options))

    @endpoint
    def rebuild(self, /, user_id: str | None = None, **options: Any) -> Call[Job]:
        return Call("POST", "/maintenance/rebuild", Job, body=self._fields(Maintenance, user_id=user_id, **options))

    @endpoint
    def reread(self, /, user_id: str | None = None, **options: Any) -> Call[Job]:
        """Read and judge again what an older version read."""
        return Call("POST", "/maintenance/reread", Job, body=self._fields(Maintenance, user_id=user_id, **options))

    @listing
    def jobs(self, /, user_id: str | None = None, **options: Any) -> Call[Page[Job]]:
        """The week's jobs, latest first."""
        return Call("GET", "/jobs", Page[Job], self._fields(JobList, user_id=user_id, **options))

    @endpoint
    def job(self, job_id: str) -> Call[Job]:
        return Call("GET", f"/jobs/{segment(job_id)}", Job)

    @endpoint
    def create_key(self, /, **options: Any) -> Call[IssuedKey]:
        return Call("POST", "/keys", IssuedKey, body=self._fields(NewKey, **options))

    @listing
    def keys(self, /, **paging: Any) -> Call[Page[Key]]:
        return Call("GET", "/keys", Page[Key], self._fields(Paging, **paging))

    @endpoint
    def whoami(self) -> Call[Key]:
        """The key that this client uses."""
        return Call("GET", "/keys/self", Key)

    @endpoint
    def delete_key(self, key_id: str) -> Call[None]:
        return Call("DELETE", f"/keys/{segment(key_id)}", NoneType)

    @endpoint
    def export_user(self, user_id: str, file: IO[bytes]) -> Call[dict[str, Any]]:
        """Write all that is stored for a user. Returns the last line, which has the counts."""
        return Call("GET", "/export", dict[str, Any], {"user_id": user_id}, download=Download(file, "trailer"))

    @endpoint
    def import_user(self, user_id: str, file: IO[bytes]) -> Call[Imported]:
        """Read an export into an empty user."""
        return Call("POST", "/import", Imported, {"user_id": user_id}, upload=file, timeout=PATIENT)

    @endpoint
    def backup(self, file: IO[bytes]) -> Call[dict[str, Any]]:
        """Write the whole installation. Returns the last line."""
        return Call("GET", "/backup", dict[str, Any], download=Download(file, "end"))

    @endpoint
    def restore(self, file: IO[bytes]) -> Call[Imported]:
        """Read a backup into an empty installation."""
        return Call("POST", "/restore", Imported, upload=file, timeout=PATIENT)

    @endpoint
    def export_erasures(self, file: IO[bytes]) -> Call[dict[str, Any]]:
        """Write the log of erasures and revoked keys. Returns the last line."""
        return Call("GET", "/erasures", dict[str, Any], download=Download(file, "end"))

    @endpoint
    def import_erasures(self, file: IO[bytes]) -> Call[Imported]:
        """Take in an erasure log. Do it before `restore`, so that what it names is never written."""
        return Call("POST", "/erasures", Imported, upload=file, timeout=PATIENT)
