"""Commands that show, change and erase what is stored."""

from itertools import islice
from json import dumps
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from scrubjay.cli import output
from scrubjay.cli.options import (
    Agent,
    AllScopes,
    AsOf,
    Importance,
    InProject,
    Json,
    MemoryId,
    Mode,
    Run,
    Tag,
    Tags,
    UnderKey,
    User,
    WithMetadata,
    connected,
    given,
    metadata_of,
)

if TYPE_CHECKING:
    from scrubjay.schemas.memories import EndedBy, Memory

ROWS_IN_A_TERMINAL = 200


def list_(
    user: User,
    mode: Mode = "active",
    as_of: AsOf = None,
    tag: Tag = None,
    key: UnderKey = None,
    project: InProject = None,
    source: Annotated[str | None, Option(help="Only from this source, such as `chatgpt`.")] = None,
    metadata: WithMetadata = None,
    sort: Annotated[
        Literal["newest", "oldest", "importance", "strength", "updated"], Option(help="The order.")
    ] = "newest",
    limit: Annotated[
        int | None, Option("--limit", "-n", min=1, help="The most to show. By default, all, or 200 in a terminal.")
    ] = None,
    agent: Agent = None,
    run: Run = None,
    all_scopes: AllScopes = False,
    json: Json = False,
) -> None:
    """List a user's memories."""
    capped = limit is None and not json and output.in_terminal()
    limit = ROWS_IN_A_TERMINAL if capped else limit
    filters = given(as_of=as_of, tag=tag, key=key, project=project, source=source, metadata=metadata_of(metadata))
    options = filters | given(run_id=run, limit=min(limit or 1000, 1000))
    with connected(agent) as client:
        memories = list(islice(client.memories(user, mode=mode, sort=sort, all_scopes=all_scopes, **options), limit))
    if json:
        output.show_json(memories)
        return
    output.table([output.memory_row(memory) for memory in memories], "No memories.")
    if capped and len(memories) == ROWS_IN_A_TERMINAL:
        output.note(f"The first {ROWS_IN_A_TERMINAL}. For more, pass --limit, or pipe the list.")


def get(id: MemoryId, agent: Agent = None, run: Run = None, all_scopes: AllScopes = False, json: Json = False) -> None:
    """Show a memory, and the ones that it replaced or was replaced by."""
    with connected(agent) as client:
        memory = client.get(id, run_id=run, all_scopes=all_scopes)
        if json:
            output.show_json(memory)
            return
        versions = client.history(id, run_id=run, all_scopes=all_scopes).versions
    _show(memory)
    if len(versions) > 1:
        output.line("")
        output.table([output.memory_row(version) for version in versions], "")


def edit(
    id: MemoryId,
    fact: Annotated[str | None, Option(help="The new wording.")] = None,
    importance: Importance = None,
    tag: Tags = None,
    status: Annotated[
        Literal["active", "archived"] | None,
        Option(help="Archiving closes a TODO. `active` restores what has ended."),
    ] = None,
    expires: Annotated[str | None, Option(metavar="TIME", help="When it stops being true, or `never`.")] = None,
    key: Annotated[str | None, Option(help="Its new key, or `''` for none.")] = None,
    project: Annotated[str | None, Option(help="Its new project, or `''` for none.")] = None,
    agent: Agent = None,
    run: Run = None,
    all_scopes: AllScopes = False,
    json: Json = False,
) -> None:
    """Change a memory. An importance set here is pinned, and tags replace the old ones."""
    changes = given(fact=fact, importance_score=importance, tags=tag, status=status, expires_at=expires)
    if expires == "never":
        changes["expires_at"] = None
    changes |= {name: value or None for name, value in given(key=key, project=project).items()}
    with connected(agent) as client:
        memory = client.update(id, run_id=run, all_scopes=all_scopes, **changes)
    if json:
        output.show_json(memory)
        return
    _show(memory)


def settle(
    id: MemoryId, agent: Agent = None, run: Run = None, all_scopes: AllScopes = False, json: Json = False
) -> None:
    """Keep this side of a conflict, and archive the others."""
    with connected(agent) as client:
        settled = client.settle(id, run_id=run, all_scopes=all_scopes)
    if json:
        output.show_json(settled)
        return
    output.table([output.memory_row(memory) for memory in (settled.kept, *settled.archived)], "")


def delete(
    id: MemoryId, agent: Agent = None, run: Run = None, all_scopes: AllScopes = False, json: Json = False
) -> None:
    """Erase a memory for good, with its words in the stored messages."""
    with connected(agent) as client:
        client.delete(id, run_id=run, all_scopes=all_scopes)
    if json:
        output.show_json({"deleted": id})
        return
    output.line(f"Erased {id}.")


def users(json: Json = False) -> None:
    """List the users."""
    with connected() as client:
        found = list(client.users(limit=1000))
    if json:
        output.show_json(found)
        return
    output.table([{"User": user.user_id, "Since": user.created_at} for user in found], "No users.")


def nuke(
    user: Annotated[str, Option("--user", "-u", help="Whom to erase.")],
    speaker: Annotated[str | None, Option(help="Only what this member of the user's group chats said.")] = None,
    yes: Annotated[bool, Option("--yes", "-y", help="Don't ask.")] = False,
    json: Json = False,
) -> None:
    """Erase a user's messages, memories and graph for good. Asks first."""
    with connected() as client:
        if not yes and speaker is not None:
            question = f"Erase all that {speaker} said in the chats of {user}? This can't be undone."
            typer.confirm(output.safe(question), abort=True, err=True)
        elif not yes:
            stats = client.stats(user, all_scopes=True)
            held = _amount(sum(stats.messages.model_dump().values()), sum(stats.memories.model_dump().values()))
            typer.confirm(output.safe(f"Erase {user}, with {held}? This can't be undone."), abort=True, err=True)
        erased = client.delete_user(user) if speaker is None else client.delete_speaker(user, speaker)
    if json:
        output.show_json(erased)
        return
    output.line(f"Erased {_amount(erased.messages, erased.memories)}.")


def _amount(messages: int, memories: int) -> str:
    return f"{output.counted(messages, 'message')} and {output.counted(memories, 'memory')}"


def _ending(ending: "EndedBy") -> str:
    place = f", at message {ending.message_id} of conversation {ending.conversation_id}" if ending.message_id else ""
    return ending.by + place


def _show(memory: "Memory") -> None:
    claim = memory.claim
    output.details(
        {
            "Fact": memory.fact,
            "Id": memory.id,
            "User": memory.user_id,
            "Speaker": memory.speaker,
            "State": [memory.status, memory.standing],
            "Claim": f"{claim.subject} {'not ' * claim.negated}{claim.predicate} {claim.object}",
            "Tags": memory.tags,
            "Importance": f"{memory.importance_score:.2f}{', pinned' * memory.pinned}",
            "Strength": memory.strength,
            "Lasts": memory.lasts,
            "Key": memory.key,
            "Project": memory.project,
            "Scope": memory.scope,
            "Since": memory.valid_from,
            "Until": memory.valid_to,
            "Ended by": _ending(memory.ended_by) if memory.ended_by else None,
            "Happened": memory.event_date,
            "Expires": memory.expires_at,
            "Entities": [entity.name for entity in memory.entities],
            "Conflicts": memory.conflicts_with,
            "Said in": list(dict.fromkeys(source.conversation_id for source in memory.sources)),
            "Metadata": dumps(memory.metadata, ensure_ascii=False) if memory.metadata else None,
        }
    )
