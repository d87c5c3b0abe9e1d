"""Everything that is printed goes through here, so stored text reaches the terminal as text alone."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, NoReturn

import typer
from rich.console import Console
from rich.text import Text

if TYPE_CHECKING:
    from rich.progress import Progress

    from scrubjay.schemas.memories import Memory, Result

FAILED = 1
UNAVAILABLE = 3
# Control characters but the tab and newline, and the marks that reorder or break a line.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
WIDE_COLUMNS = 120


def safe(text: str) -> str:
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def _console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def in_terminal() -> bool:
    return _console().is_terminal


def line(text: str, style: str = "", *, stderr: bool = False) -> None:
    _console(stderr=stderr).print(Text(safe(text), style), soft_wrap=True)


def piece(text: str) -> None:
    """Part of a line, shown at once."""
    print(safe(text), end="", flush=True)


def note(text: str) -> None:
    line(text, "dim", stderr=True)


def fail(text: str, code: int = FAILED) -> NoReturn:
    line(text, "red", stderr=True)
    raise typer.Exit(code)


def show_json(value: object) -> None:
    from pydantic_core import to_jsonable_python

    print(json.dumps(to_jsonable_python(value), indent=2))


def cell(value: object) -> str:
    if isinstance(value, float):
        value = f"{value:.2f}"
    elif isinstance(value, datetime):
        value = value.date()
    elif isinstance(value, list):
        value = ", ".join(map(str, value))
    return "" if value is None else " ".join(safe(str(value)).split())


def table(rows: Sequence[Mapping[str, Any]], empty: str) -> None:
    """Columns that are empty throughout are left out."""
    if not rows:
        note(empty)
        return
    names = [name for name in rows[0] if any(cell(row[name]) for row in rows)]
    console = _console()
    if not console.is_terminal:
        _piped([names, *([cell(row[name]) for name in names] for row in rows)])
        return
    from rich.table import Column, Table

    shown = [_fitted({name: row[name] for name in names}, console.width < WIDE_COLUMNS) for row in rows]
    columns = [Column(name, overflow="fold", no_wrap=name == "Id") for name in shown[0]]
    grid = Table(*columns, box=None, pad_edge=False, header_style="bold")
    for row in shown:
        grid.add_row(*row.values())
    console.print(grid)


def _fitted(row: Mapping[str, Any], narrow: bool) -> dict[str, Text]:
    """In a narrow terminal, a list's items go under one another, and a memory's id under its fact."""
    cells = {n: Text("\n".join(map(cell, v)) if narrow and isinstance(v, list) else cell(v)) for n, v in row.items()}
    if narrow and "Fact" in cells and "Id" in cells:
        cells["Fact"].append(f"\n{cells.pop('Id')}", "dim")
    return cells


def _piped(rows: Iterable[Iterable[str]]) -> None:
    """One row a line, for `grep`, with tabs between its cells, for `cut`."""
    print("\n".join(map("\t".join, rows)))


def details(fields: Mapping[str, Any]) -> None:
    rows = [(cell(name), cell(value)) for name, value in fields.items() if cell(value)]
    if not in_terminal():
        _piped(rows)
        return
    from rich.table import Column, Table

    grid = Table(Column(style="bold"), Column(overflow="fold"), box=None, pad_edge=False, show_header=False)
    for row in rows:
        grid.add_row(*map(Text, row))
    _console().print(grid)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else re.sub('ry$', 'rie', noun) + 's'}"


def contents(counts: Mapping[str, int]) -> str:
    """What a file holds, without the store's bookkeeping. A backup has one header for each user."""
    nouns = {"header": "user", "conversation": "conversation", "message": "message", "memory": "memory", "key": "key"}
    nouns["erasure"] = "log entry"
    return ", ".join(counted(counts[kind], noun) for kind, noun in nouns.items() if counts.get(kind)) or "nothing"


def tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.items() if number) or "none"


def memory_row(memory: "Memory") -> dict[str, Any]:
    unusual = [word for word in (memory.status, memory.standing) if word not in ("active", "stated")]
    row = {"Fact": memory.fact, "State": unusual, "Tags": memory.tags, "Since": memory.valid_from, "Id": memory.id}
    return row | {"Key": memory.key, "Project": memory.project}


def results(results: Iterable["Result"]) -> None:
    rows = [{"Outcome": r.outcome, "Fact": r.memory.fact, "Tags": r.memory.tags, "Id": r.memory.id} for r in results]
    table(rows, "The message is stored and searchable. It held no fact to remember.")


def progress() -> "Progress":
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    console = _console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
