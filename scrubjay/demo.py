"""`python -m scrubjay.demo`: plays an invented chat, and shows what Scrubjay makes of it."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from scrubjay import local
from scrubjay.cli import output
from scrubjay.cli.options import explained, read_settings
from scrubjay.cli.serving import local_stack
from scrubjay.client import Client

QUESTION = "What should I order to drink, and where can I walk the dog?"


def main() -> None:
    """Play an invented chat on the running stack, or on one started for the purpose. Leaves nothing behind."""
    user = f"demo-{secrets.token_hex(4)}"
    with explained(), _client() as client:
        try:
            _play(client, user)
            _review(client, user)
        finally:
            client.delete_user(user)


@contextmanager
def _client() -> Iterator[Client]:
    settings = read_settings()
    if settings.url or local.running(settings.home):
        with Client() as client:
            yield client
        return
    with local_stack(), TemporaryDirectory(prefix="scrubjay-demo-") as home:
        from scrubjay import stack

        output.note("Scrubjay is not running, so the demo starts one of its own. That takes a moment.")
        own = read_settings(home=Path(home), host="127.0.0.1", port=stack.free_port())
        own.mongo_url = own.amqp_url = None
        with stack.running(own) as started, Client(started.url, started.api_key) as client:
            yield client


def _play(client: Client, user: str) -> None:
    chats = json.loads(resources.files("scrubjay").joinpath("demo_chat.json").read_bytes())
    for number, chat in enumerate(chats, 1):
        output.line(f"\nConversation {number}", "bold")
        for message in chat["messages"]:
            output.line(f"{message['role']:>10}  {message['content']}", "dim" if message["role"] == "assistant" else "")
            results = client.add(user, message, conversation_id=chat["conversation_id"], wait=True).results
            if results is None:
                output.fail("The workers did not get to that message. See `scrubjay status`.", output.UNAVAILABLE)
            for result in results:
                style = "green" if result.outcome == "new" else "yellow"
                output.line(f"{'':12}→ {result.outcome}: {result.memory.fact}", style)


def _review(client: Client, user: str) -> None:
    memories = {memory.id: memory for memory in client.memories(user, mode="history", sort="importance")}
    output.line("\nWhat is remembered", "bold")
    active = [memory for memory in memories.values() if memory.status == "active"]
    output.table([{"Fact": m.fact, "Importance": m.importance_score, "Tags": m.tags} for m in active], "Nothing.")
    output.line("\nWhat was superseded", "bold")
    replaced = [{"Was": m.fact, "Now": memories[m.superseded_by].fact} for m in memories.values() if m.superseded_by]
    output.table(replaced, "Nothing.")
    output.line(f'\nThe context for "{QUESTION}"', "bold")
    output.line(client.context(user, QUESTION).text)


if __name__ == "__main__":
    typer.run(main)
