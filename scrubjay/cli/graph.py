"""The graph, as tables."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from scrubjay.cli import output
from scrubjay.cli.options import Agent, AllScopes, InProject, Json, Limit, Run, User, connected

if TYPE_CHECKING:
    from scrubjay.schemas.graph import Graph, Path, Paths


def graph(
    user: User,
    entity: Annotated[str | None, Argument(help="A name or id: show the paths from it.")] = None,
    hops: Annotated[int, Option(min=1, max=3, help="The longest path.")] = 2,
    limit: Limit = 500,
    project: InProject = None,
    agent: Agent = None,
    run: Run = None,
    all_scopes: AllScopes = False,
    json: Json = False,
) -> None:
    """Show how the people, places and things in a user's latest memories relate."""
    options = {"limit": limit, "project": project, "run_id": run, "all_scopes": all_scopes}
    with connected(agent) as client:
        if entity is None:
            _overview(client.graph(user, **options), json)
        else:
            _paths(client.paths(user, entity, hops=hops, **options), json)


def _overview(graph: "Graph", json: bool) -> None:
    if json:
        output.show_json(graph)
        return
    labels = {node.id: node.label for node in graph.nodes}
    entities = {node.id: node for node in graph.nodes if node.kind != "memory"}
    mentions = Counter(edge.target for edge in graph.edges if edge.type == "involves")
    ranked = sorted(entities.values(), key=lambda node: -mentions[node.id])
    output.table([{"Entity": n.label, "Type": n.type, "Memories": mentions[n.id]} for n in ranked], "No entities.")
    relations = [
        {
            "From": labels[edge.source],
            "Relation": edge.type,
            "To": labels[edge.target],
            "Evidence": labels.get(edge.evidence_memory_id or ""),
        }
        for edge in graph.edges
        if edge.source in entities and edge.target in entities
    ]
    output.line("")
    output.table(relations, "No relations.")


def _paths(paths: "Paths", json: bool) -> None:
    if json:
        output.show_json(paths)
        return
    rows = [
        {"Path": _drawn(path), "Evidence": path.edges[-1].evidence or "inferred" * path.edges[-1].inferred}
        for path in paths.paths
    ]
    output.table(rows, "No paths.")
    if paths.total > len(rows):
        output.note(f"The first {len(rows):,} of {paths.total:,}.")


def _drawn(path: "Path") -> str:
    steps = (
        f" -{edge.type}-> {name}" if edge.target_name == name else f" <-{edge.type}- {name}"
        for edge, name in zip(path.edges, path.entities[1:], strict=True)
    )
    return path.entities[0] + "".join(steps)
