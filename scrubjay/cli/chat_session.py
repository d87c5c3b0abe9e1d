"""The terminal chat: reads a line, streams the reply, and shows what was remembered."""

import getpass
import importlib
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from itertools import islice
from uuid import uuid4

import typer

from scrubjay.cli import output
from scrubjay.cli.options import given
from scrubjay.client import Client, ScrubjayError
from scrubjay.client.completions import Completions

COMMANDS = "/new starts a fresh chat, /memories lists what is known, and /quit or Ctrl-D leaves."
REMEMBERING_SECONDS = 3
"""How long to wait for the workers before the next prompt. They go on regardless."""
SHOWN = 50


def run(client: Client, user: str | None, model: str | None, system: str | None, project: str | None) -> None:
    key = client.whoami()
    if key.user_id and user not in (None, key.user_id):
        output.fail(f"This key is bound to the user {key.user_id}.")
    with closing(Completions()) as completions:
        chosen = model or _choose(completions.models())
        session = Session(client, completions, key.user_id or user or getpass.getuser(), chosen, system, project)
        if sys.stdin.isatty():
            session.converse(shows_memories=not key.read_only)
        else:
            for line in filter(None, map(str.strip, sys.stdin)):
                session.take(line)


def _choose(models: list[str]) -> str:
    # Ollama and LM Studio list their embedding models too.
    models = [name for name in models if "embed" not in name.lower()]
    if len(models) == 1:
        return models[0]
    if not models:
        output.fail("The model's server lists no chat model. With Ollama, `ollama pull` gets one.")
    if not sys.stdin.isatty() or len(models) > SHOWN:
        output.fail(f"Choose a model with --model. The server has {len(models)}, such as {', '.join(models[:5])}.")
    numbered = {str(number): name for number, name in enumerate(models, 1)}
    for number, name in numbered.items():
        output.line(f"{number:>2}  {name}")
    while (answer := typer.prompt("Which model", default="1")) not in (*numbered, *models):
        output.note("Give its number or its name.")
    return str(numbered.get(answer, answer))


class Session:
    def __init__(
        self, client: Client, completions: Completions, user: str, model: str, system: str | None, project: str | None
    ) -> None:
        self._client, self._completions = client, completions
        self._user, self._model, self._project = user, model, project
        self._opening = [{"role": "system", "content": system}] if system else []
        self._history, self._conversation = self._opening, uuid4().hex
        self._last_shown: datetime | None = None

    def converse(self, *, shows_memories: bool) -> None:
        with suppress(ImportError):
            importlib.import_module("readline")  # Importing it gives `input` editing keys and a history.
        output.note(f"Chatting with {self._model} as {self._user}. {COMMANDS}")
        while True:
            try:
                if (line := input("\n> ").strip()) and self.take(line) and shows_memories:
                    self._show_remembered()
            except EOFError:
                print()
                return
            except KeyboardInterrupt:
                output.note("\nStopped. /quit or Ctrl-D leaves.")
            except ScrubjayError as error:
                output.line(error.detail, "red", stderr=True)

    def take(self, line: str) -> bool:
        """Whether the line was said to the model, and was no command."""
        commands: dict[str, Callable[[], None]] = {
            "/new": self._start_afresh,
            "/memories": self._list_memories,
            **dict.fromkeys(("/quit", "/exit", "/bye"), sys.exit),
        }
        if line.startswith("/") and line[1:].isalpha():
            commands.get(line, lambda: output.note(COMMANDS))()
            return False
        self._say(line.encode(errors="replace").decode())
        return True

    def _say(self, text: str) -> None:
        messages, reply = [*self._history, {"role": "user", "content": text}], ""
        options = given(user=self._user, conversation=self._conversation, project=self._project)
        headers = {f"X-Scrubjay-{name}": value for name, value in options.items()}
        try:
            for piece in self._completions.stream(self._model, messages, headers):
                output.piece(piece)
                reply += piece
        finally:
            if reply:
                print(flush=True)
                self._history = [*messages, {"role": "assistant", "content": reply}]

    def _start_afresh(self) -> None:
        self._history, self._conversation = self._opening, uuid4().hex
        output.note("A fresh chat. The model now knows only what Scrubjay remembers.")

    def _list_memories(self) -> None:
        memories = islice(self._client.memories(self._user, project=self._project, limit=SHOWN), SHOWN)
        output.table([{"Fact": each.fact, "Since": each.valid_from} for each in memories], "Nothing is known yet.")

    def _show_remembered(self) -> None:
        """The exchange is stored after the reply has ended, so this waits for it."""
        deadline = time.monotonic() + REMEMBERING_SECONDS
        while time.monotonic() < deadline:
            stored = self._client.messages(self._user, conversation_id=self._conversation, limit=1_000)
            new = [message for message in stored if not self._last_shown or message.timestamp > self._last_shown]
            if new and all(message.status != "pending" for message in new):
                self._last_shown = new[-1].timestamp
                self._show_changes_by({message.id for message in new})
                return
            time.sleep(0.05)

    def _show_changes_by(self, message_ids: set[str]) -> None:
        changed = self._client.memories(self._user, project=self._project, mode="history", sort="updated", limit=SHOWN)
        for memory in reversed(list(islice(changed, SHOWN))):
            if memory.ended_by and memory.ended_by.message_id in message_ids:
                output.note(f"  no longer: {memory.fact}")
            elif memory.status == "active" and memory.sources[0].message_id in message_ids:
                output.note(f"  remembered: {memory.fact}")
