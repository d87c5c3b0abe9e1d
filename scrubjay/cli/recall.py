"""Commands that write and recall."""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, BadParameter, Option

from scrubjay.cli import output
from scrubjay.cli.options import (
    Agent,
    AllScopes,
    AsOf,
    DryRun,
    Importance,
    InProject,
    Json,
    Mode,
    Project,
    Run,
    Scope,
    Tag,
    Tags,
    UnderKey,
    User,
    Wait,
    WithMetadata,
    connected,
    given,
    metadata_of,
)

if TYPE_CHECKING:
    from scrubjay.schemas.messages import Accepted

EXCERPT_CHARACTERS = 300

At = Annotated[str | None, Option(metavar="TIME", help="When it was said. By default, now.")]
Also = Annotated[list[str] | None, Option(help="Another user to read too, such as a team. Repeat it for more.")]


def _typed(text: str) -> str:
    return sys.stdin.read() if text == "-" else text


def say(
    text: Annotated[str, Argument(help="The message, or `-` to read it from standard input.")],
    user: User,
    conversation: Annotated[str | None, Option("--conversation", "-c", help="The conversation's id.")] = None,
    role: Annotated[Literal["user", "assistant"], Option(help="Facts come from `user` turns.")] = "user",
    name: Annotated[str | None, Option(help="The speaker, in a group chat.")] = None,
    at: At = None,
    project: Project = None,
    scope: Scope = "user",
    agent: Agent = None,
    run: Run = None,
    wait: Wait = True,
    json: Json = False,
) -> None:
    """Send a chat message, and show what was remembered from it."""
    message = {"role": role, "content": _typed(text), "name": name, "timestamp": at}
    options = given(conversation_id=conversation, project=project, run_id=run)
    with connected(agent) as client:
        accepted = client.add(user, message, scope=scope, wait=wait, **options)
    if json:
        output.show_json(accepted)
    elif not accepted.message_ids:
        output.fail("The message is empty.")
    else:
        _show_accepted(accepted)


def _show_accepted(accepted: "Accepted") -> None:
    if accepted.requests:
        output.note(f"The user asked for: {', '.join(accepted.requests)}.")
    if accepted.withheld:
        output.note(f"Sentences withheld: {output.tally(accepted.withheld)}.")
    if accepted.results is None:
        output.note("Stored. It will be searchable once the workers reach it.")
    elif accepted.results or not (accepted.withheld or accepted.requests):
        output.results(accepted.results)


def add(
    fact: Annotated[str, Argument(help="The fact, in any language, or `-` to read it from standard input.")],
    user: User,
    key: Annotated[str | None, Option(help="A later fact under the same key replaces this one.")] = None,
    importance: Importance = None,
    tag: Tags = None,
    at: At = None,
    expires: Annotated[str | None, Option(metavar="TIME", help="When it stops being true.")] = None,
    project: Project = None,
    scope: Scope = "user",
    agent: Agent = None,
    run: Run = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Remember a fact exactly as written."""
    options = given(importance_score=importance, tags=tag, timestamp=at, expires_at=expires, run_id=run)
    with connected(agent) as client:
        result = client.remember(user, _typed(fact), key=key, project=project, scope=scope, dry_run=dry_run, **options)
    if json:
        output.show_json(result)
        return
    output.results([result])
    if dry_run:
        output.note("A dry run: nothing was stored.")


def search(
    query: Annotated[str, Argument(help="A question or some words.")],
    user: User,
    top_k: Annotated[int | None, Option("--top-k", "-k", help="How many memories, and how many messages.")] = None,
    page: Annotated[int | None, Option(min=1, help="Each page has the next `--top-k`.")] = None,
    mode: Mode = "active",
    as_of: AsOf = None,
    tag: Tag = None,
    key: UnderKey = None,
    project: InProject = None,
    metadata: WithMetadata = None,
    also: Also = None,
    expand: Annotated[bool | None, Option("--graph/--no-graph", help="Follow the graph from the best matches.")] = None,
    rerank: Annotated[bool, Option("--rerank", help="Use the reranker, if one is set up.")] = False,
    explain: Annotated[
        bool, Option("--explain", help="Show the signals with the largest shares of the score.")
    ] = False,
    agent: Agent = None,
    run: Run = None,
    all_scopes: AllScopes = False,
    json: Json = False,
) -> None:
    """Find memories and messages, best first."""
    filters = given(as_of=as_of, tag=tag, key=key, project=project, metadata=metadata_of(metadata))
    options = filters | given(top_k=top_k, page=page, also=also, graph_expand=expand, run_id=run)
    with connected(agent) as client:
        found = client.search(user, query, mode=mode, rerank=rerank, explain=explain, all_scopes=all_scopes, **options)
    if json:
        output.show_json(found)
        return
    memories = [{"Score": hit.score} | output.memory_row(hit) | {"Why": _shares(hit.explain)} for hit in found.memories]
    output.table(memories, "No memory matches.")
    if found.messages:
        output.line("")
    messages = [
        {
            "Score": hit.score,
            "Message": hit.content[:EXCERPT_CHARACTERS] + "…" * (len(hit.content) > EXCERPT_CHARACTERS),
            "State": "outdated" * hit.outdated,
            "From": hit.name or hit.role,
            "Said": hit.timestamp,
            "Project": hit.project,
            "Why": _shares(hit.explain),
        }
        for hit in found.messages
    ]
    output.table(messages, "No message matches.")
    for warning in found.warnings:
        output.note(warning)


def _shares(explain: dict[str, float] | None) -> list[str]:
    return [f"{signal} {share:.2f}" for signal, share in Counter(explain).most_common(3)]


def _section(option: str) -> tuple[str, float | None]:
    name, _, share = option.partition("=")
    try:
        return name, float(share) if share else None
    except ValueError:
        raise BadParameter(f"{share} is no share, such as 0.5", param_hint="--section") from None


def context(
    user: User,
    query: Annotated[str | None, Argument(help="What the user has just said.")] = None,
    max_tokens: Annotated[int | None, Option(help="The block's size. 800 by default.")] = None,
    ids: Annotated[bool, Option("--ids", help="Show each memory's id.")] = False,
    section: Annotated[
        list[str] | None,
        Option(metavar="NAME[=SHARE]", help="A section to include, such as `messages=0.5`. Repeat it for more."),
    ] = None,
    project: InProject = None,
    also: Also = None,
    agent: Agent = None,
    run: Run = None,
    json: Json = False,
) -> None:
    """Print the block that goes into a prompt."""
    sections = dict(map(_section, section)) if section else None
    options = given(max_tokens=max_tokens, sections=sections, project=project, also=also, run_id=run)
    with connected(agent) as client:
        block = client.context(user, query, ids=ids, **options)
    if json:
        output.show_json(block)
        return
    if block.text:
        output.line(block.text.rstrip())
    elif not block.warnings:
        output.note(f"Nothing is known about {user}.")
    for warning in block.warnings:
        output.note(warning)
