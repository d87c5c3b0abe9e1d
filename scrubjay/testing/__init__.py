"""The real Scrubjay for an application's tests. It is also a plugin for pytest."""

import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic_settings import BaseSettings, PydanticBaseSettingsSource

from scrubjay.client import Client
from scrubjay.settings import Settings

try:
    from scrubjay.stack import Stack, free_port, running
    from scrubjay.stack.namespaces import drop_namespace
except ModuleNotFoundError as error:
    error.add_note("scrubjay.testing runs the server. Install it from Scrubjay's checkout: pip install '.[testing]'")
    raise

__all__ = ["Stack", "new_tenant", "settle", "temporary_stack"]

pytest_plugins = ["scrubjay.testing.fixtures"]


class _Given(Settings):
    """Deaf to the environment, which may name a developer's real database or a model that costs money."""

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], init_settings: PydanticBaseSettingsSource, *_: Any, **__: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)


@contextmanager
def temporary_stack(**settings: Any) -> Iterator[Stack]:
    """Runs the servers and services on free ports, and leaves nothing behind. `settings` are those of `Settings`."""
    if fixed := settings.keys() & {"home", "namespace"}:
        raise ValueError(f"A temporary stack chooses its own {fixed.pop()}, since it deletes that at the end.")
    usual = Settings()
    with ExitStack() as cleanup:
        own: dict[str, Any] = {
            "home": Path(cleanup.enter_context(TemporaryDirectory(prefix="scrubjay-"))),
            "port": free_port(),
            "namespace": f"test-{secrets.token_hex(6)}",
            "cache": usual.cache,
            "spacy_model": usual.spacy_model,
        }
        given = _Given(**own | settings)
        with running(given) as stack:
            cleanup.callback(drop_namespace, given)
            yield stack


def new_tenant(stack: Stack) -> str:
    """The key of a tenant that holds nothing, and that no other key reaches."""
    with Client(stack.url, stack.api_key) as operator:
        return operator.create_key(tenant=secrets.token_hex(8)).key


def settle(client: Client, *, messages: int = 0, seconds: float = 60) -> None:
    """Waits until all that the tenant has sent is searchable, and until that is at least so many `messages`."""
    deadline = time.monotonic() + seconds
    while (counts := client.stats(all_scopes=True).messages).pending or counts.done + counts.failed < messages:
        if time.monotonic() > deadline:
            raise TimeoutError(f"After {seconds} s, {counts.done} messages are done and {counts.pending} are pending.")
        time.sleep(0.02)
