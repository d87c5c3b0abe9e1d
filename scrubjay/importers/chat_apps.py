"""What the chat apps' exports share."""

from datetime import datetime

from scrubjay.importers.items import Skip, Turn, inherit_times


def titled(where: str, title: object) -> str:
    return f"{where} ({title!s:.60})" if title else where


def branch(parents: dict[str, str | None], leaf: str | None) -> list[str]:
    """The ids from the root down to a leaf."""
    if parents and leaf not in parents:
        raise ValueError("its last message is missing")
    ids: dict[str, None] = {}
    while leaf in parents and leaf not in ids:
        ids[leaf] = None
        leaf = parents[leaf]
    return list(reversed(ids))


def dated(items: list[Turn | Skip], created: datetime | None, updated: datetime | None) -> list[Turn | Skip]:
    turns = [item for item in items if isinstance(item, Turn)]
    inherit_times(turns, created)
    if turns and turns[0].message["timestamp"] is None:
        if updated is None:
            raise ValueError("neither it nor any of its messages has a time")
        inherit_times(turns, updated)
    return items
