"""CSV and TSV: a message or a memory in each row, or a prompt and its reply."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import IO, Any, NamedTuple

from scrubjay.importers.items import NOT_UTF8, DateOrder, Hints, Record, Skip, is_utf8
from scrubjay.importers.local_times import CLOCK, STAMP, order_of, wall_time
from scrubjay.schemas.shapes import ROLE_FIELDS, TEXT_FIELDS, kind_of, plain_name
from scrubjay.schemas.times import names_the_time

DELIMITERS = ",\t;|"
HEADER_WITHIN = 20
"""Lines. A spreadsheet may have a title above it."""
LONGEST_CELL = 2**24
NULL = "\\N"
"""As PostgreSQL and MySQL write it."""
SYNONYMS = {
    "content": ("body", "messagetext", "messagebody", "messagecontent", "utterance"),
    "sender": ("speaker", "from", "sendername"),
    "user_id": ("customerid",),
    "conversation_id": ("conversation", "chatid"),
    "prompt": ("question", "input", "query", "usermessage"),
    "reply": ("response", "answer", "output", "completion", "assistant", "assistantmessage", "botresponse"),
}
JSON_COLUMNS = ("metadata", "recipients", "participants", "categories")
_KNOWN = (*TEXT_FIELDS, *ROLE_FIELDS, *JSON_COLUMNS, *SYNONYMS, "memory", "user", "id", "date", "time")
_COLUMN_OF = {plain_name(name): column for column in _KNOWN for name in (column, *SYNONYMS.get(column, ()))}
_CLOCK = re.compile(CLOCK)

Row = dict[str, Any]


class Header(NamedTuple):
    delimiter: str
    line: int
    cells: list[str]
    columns: list[str]


def header_of(file: IO[str]) -> Header | None:
    """The delimiter is the one that gives known columns. `csv.Sniffer` is misled by the commas in chat."""
    lines = [file.readline(2**16) for _ in range(HEADER_WITHIN)]
    file.seek(0)
    for number, line in enumerate(lines, 1):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            columns = _columns(cells)
            is_message = not {*columns}.isdisjoint(TEXT_FIELDS) and not {*columns}.isdisjoint(ROLE_FIELDS)
            if is_message or {"prompt", "reply"} <= {*columns} or {"memory", "user_id"} <= {*columns}:
                return Header(delimiter, number, cells, columns)
    return None


def records(file: IO[str], header: Header, prefix: str, hints: Hints) -> Iterator[Record | Skip]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    # Spreadsheets quote a TSV's cells and databases don't. There, a quotation mark is part of the text.
    quoted = header.delimiter != "\t" or not any(isinstance(row, csv.Error) for _, row in _cells(file, header, True))
    times = [column for column in header.columns if names_the_time(plain_name(column))]
    stamps = (
        (where, STAMP.fullmatch(row.get(column, "")))
        for where, row in _rows(file, header, quoted)
        if isinstance(row, dict)
        for column in times
    )
    order = hints.dates or order_of(((where, stamp["date"]) for where, stamp in stamps if stamp), in_sequence=False)
    for where, row in _rows(file, header, quoted):
        if isinstance(row, str):
            yield Skip(prefix + where, row)
            continue
        try:
            row |= {column: _time(row[column], order, hints) for column in times if column in row}
            yield from (Record(prefix + where, record) for record in _records_of(row, header.columns))
        except ValueError as error:
            yield Skip(prefix + where, str(error))


def _columns(cells: list[str]) -> list[str]:
    """Under the names that a JSON record would have."""
    names = ["_".join(cell.lstrip("\ufeff").split()) for cell in cells]
    columns = [_COLUMN_OF.get(plain_name(name), name) for name in names]
    if "user" in columns:
        is_prompt = "reply" in columns and "prompt" not in columns
        is_speaker = "prompt" not in columns and "memory" not in columns and {*columns}.isdisjoint(ROLE_FIELDS)
        columns[columns.index("user")] = "prompt" if is_prompt else "sender" if is_speaker else "user_id"
    return columns


def _cells(file: IO[str], header: Header, quoted: bool) -> Iterator[tuple[str, list[str] | csv.Error]]:
    file.seek(0)
    reader = csv.reader(
        islice(file, header.line, None),
        delimiter=header.delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    while True:
        first = header.line + reader.line_num + 1
        try:
            yield f"line {first}", next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            last = header.line + reader.line_num
            yield f"line {first}" if first == last else f"lines {first} to {last}", error


def _rows(file: IO[str], header: Header, quoted: bool) -> Iterator[tuple[str, Row | str]]:
    """Each row without its empty cells, or why it can't be read."""
    width = len(header.columns)
    for where, cells in _cells(file, header, quoted):
        if isinstance(cells, csv.Error):
            yield where, f"a quoted cell is broken: {cells}"
        elif any(cell.strip() for cell in cells[width:]):
            yield where, "more cells than the header has: put a text in quotes if it holds the delimiter"
        elif not is_utf8("".join(cells)):
            yield where, NOT_UTF8
        elif cells[1:] == header.cells[1:] and _columns(cells) == header.columns:
            continue  # Files that were joined repeat their header.
        elif row := {
            c: cell.strip() for c, cell in zip(header.columns, cells, strict=False) if cell.strip() not in ("", NULL)
        }:
            if "date" in row and _CLOCK.fullmatch(row.get("time", "")):
                row["date"] += " " + row.pop("time")
            yield where, row


def _time(text: str, order: DateOrder, hints: Hints) -> str:
    """As ISO 8601. What is not understood here is left for the rules that hold for every format."""
    with suppress(ValueError):
        if "-" in text:  # Digits alone are Unix time.
            when = datetime.fromisoformat(text)
            return (when if when.tzinfo else when.replace(tzinfo=hints.zone)).isoformat()
    if (stamp := STAMP.fullmatch(text)) and (stamp["after"] or "").strip() not in ("UTC", "GMT", "Z"):
        return wall_time(stamp, order).replace(tzinfo=hints.zone).isoformat()
    return text


def _records_of(row: Row, columns: list[str]) -> Iterator[Row]:
    for column in row.keys() & JSON_COLUMNS:
        try:
            row[column] = json.loads(row[column])
        except (ValueError, RecursionError):
            raise ValueError(f"`{column}` is not JSON") from None
    if "memory" in columns and {*columns}.isdisjoint(TEXT_FIELDS):
        yield row
    elif "prompt" in columns and "reply" in columns and {*columns}.isdisjoint(TEXT_FIELDS):
        for role, column in (("user", "prompt"), ("assistant", "reply")):
            own_id = {"id": f"{row['id']}-{column}"} if "id" in row else {}
            yield row | own_id | {"role": role, "content": row.get(column, "")}
    else:
        yield {"content": ""} | row | _speaker(row)


def _speaker(row: Row) -> Row:
    """A sender who is neither user nor assistant is a person, whose "I" is their own."""
    try:
        kind_of(row)
    except ValueError:
        if "role" not in row and (name := row.get("sender") or row.get("author")):
            return {"role": "user", "name": name}
        raise
    return {}
