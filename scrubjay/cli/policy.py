"""Commands that set what is never stored, and erase what was stored before."""

from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from scrubjay.cli import output
from scrubjay.cli.options import DryRun, Json, Tag, UnderKey, WithMetadata, connected, given, metadata_of, sees_all

if TYPE_CHECKING:
    from scrubjay.schemas.policy import AlreadyStored, ErasedMemories, Rules


def policy(
    user: Annotated[str | None, Option("--user", "-u", help="Whose policy. By default, the tenant's.")] = None,
    never_store: Annotated[
        list[str] | None, Option(metavar="CATEGORY", help="Add a category, such as `health`. Repeat it for more.")
    ] = None,
    word: Annotated[list[str] | None, Option(help="A word of the one category that you add as your own.")] = None,
    example: Annotated[list[str] | None, Option(help="A sentence that touches that category.")] = None,
    allow: Annotated[list[str] | None, Option(metavar="CATEGORY", help="Take a category off the list.")] = None,
    pause: Annotated[bool | None, Option("--pause/--resume", help="Store nothing new, or store again.")] = None,
    json: Json = False,
) -> None:
    """Show or change what is never stored."""
    added: dict[str, Any] = {name: name for name in never_store or ()}
    if word or example:
        if len(added) != 1:
            output.fail("--word and --example describe one category. Name it with --never-store.")
        added = {name: {"name": name, "words": word or [], "examples": example or []} for name in added}
    with connected() as client:
        found, already_stored = client.policy(user), None
        listed = dict(zip(_names(found), found.never_store, strict=True)) | added
        if unknown := [name for name in allow or () if name not in listed]:
            output.fail(f"This policy doesn't list {unknown[0]}.")
        wanted = [category for name, category in listed.items() if name not in (allow or ())]
        if changes := given(never_store=wanted if added or allow else None, paused=pause):
            found = changed = client.set_policy(user, **changes)
            already_stored = changed.already_stored
    if json:
        output.show_json(found)
        return
    output.details({"Policy": _described(found), "The tenant's": found.tenant and _described(found.tenant)})
    if already_stored:
        _note_already_stored(already_stored)


def erase(
    user: Annotated[str | None, Option("--user", "-u", help="Whose memories.")] = None,
    all_users: Annotated[bool, Option("--all-users", help="Every user's that the key reaches.")] = False,
    category: Annotated[str | None, Option(help="What touches this category, in messages too.")] = None,
    tag: Tag = None,
    key: UnderKey = None,
    project: Annotated[str | None, Option(help="Only this project's.")] = None,
    source: Annotated[str | None, Option(help="Only from this source, such as `chatgpt`.")] = None,
    conversation: Annotated[str | None, Option("--conversation", "-c", help="Only from this conversation.")] = None,
    since: Annotated[str | None, Option(metavar="TIME", help="Only what was said from then on.")] = None,
    until: Annotated[str | None, Option(metavar="TIME", help="Only what was said up to then.")] = None,
    metadata: WithMetadata = None,
    dry_run: DryRun = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Don't ask.")] = False,
    json: Json = False,
) -> None:
    """Erase for good the memories that a filter finds, or all that touches a category. Asks first."""
    if (user is not None) == all_users:
        output.fail("Give either --user or --all-users.")
    filters = given(category=category, tag=tag, key=key, project=project, source=source, conversation_id=conversation)
    filters |= given(since=since, until=until, metadata=metadata_of(metadata))
    with connected() as client:
        users = [user] if user is not None else [found.user_id for found in client.users(limit=1000)]
        filters["all_scopes"] = sees_all(client)

        def run(*, dry_run: bool) -> dict[str, "ErasedMemories"]:
            return {each: client.delete_memories(each, dry_run=dry_run, **filters) for each in users}

        if not (yes or dry_run):
            typer.confirm(f"Erase {_total(run(dry_run=True))}? This can't be undone.", abort=True, err=True)
        erased = run(dry_run=dry_run)
    if json:
        output.show_json(erased if user is None else erased[user])
        return
    output.line(f"{'Would erase' if dry_run else 'Erased'} {_total(erased)}.")


def _names(rules: "Rules") -> list[str]:
    return [category if isinstance(category, str) else category.name for category in rules.never_store]


def _described(rules: "Rules") -> str:
    refused = f"never store {', '.join(_names(rules))}" if rules.never_store else "no category is refused"
    return f"paused; {refused}" if rules.paused else refused


def _note_already_stored(found: "AlreadyStored") -> None:
    for name, amount in found.categories.items():
        held = _amount(amount.memories, amount.messages)
        output.note(f"Already stored under {name}: {held}. `scrubjay erase --category` erases that.")
    if not found.complete:
        output.note("Only a part of what is stored was read. `scrubjay erase --dry-run` reads all of it.")


def _total(erased: dict[str, "ErasedMemories"]) -> str:
    return _amount(sum(each.memories for each in erased.values()), sum(each.messages for each in erased.values()))


def _amount(memories: int, messages: int) -> str:
    sentences = f" and sentences of {output.counted(messages, 'message')}" if messages else ""
    return output.counted(memories, "memory") + sentences
