"""Tells a file's syntax by how it begins, whatever its name, and streams its records."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from scrubjay.importers import json_text, tables, whatsapp
from scrubjay.importers.items import Hints, NoChat, Record, Skip
from scrubjay.importers.members import DAMAGE, Member, as_text, is_bundle

SNIFF_CHARACTERS = 2**20


def records(member: Member, prefix: str, hints: Hints, on_read: Callable[[int], None]) -> Iterator[Record | Skip]:
    with member.open() as file, as_text(file) as text:
        for record in _by_syntax(text, prefix, hints):
            yield record
            on_read(file.tell())


def own_header(path: Path) -> dict[str, Any] | None:
    """The first record, if the file is Scrubjay's own export or backup. Other faults are left to the full reading."""
    if is_bundle(path):
        return None
    with suppress(*DAMAGE), path.open("rb") as file, as_text(file) as text:
        if (head := _head(text)) and head[0].lstrip().startswith("{"):
            first = next(json_text.records(text, head, ""), None)
            if isinstance(first, Record) and isinstance(first.value, dict) and first.value.get("format") == "scrubjay":
                return first.value
    return None


def _head(text: IO[str]) -> list[str]:
    head = [line.rstrip() for line in text.read(SNIFF_CHARACTERS).split("\n") if line.strip()]
    text.seek(0)
    return head


def _by_syntax(text: IO[str], prefix: str, hints: Hints) -> Iterator[Record | Skip]:
    if not (head := _head(text)):
        raise NoChat("it is empty")
    if whatsapp.is_chat(head):
        return whatsapp.records(text, prefix, hints)
    if head[0].lstrip().startswith(("{", "[")):
        return json_text.records(text, head, prefix)
    if "\0" in head[0]:
        raise NoChat
    if header := tables.header_of(text):
        return tables.records(text, header, prefix, hints)
    if json_text.is_lines(head):
        return json_text.records(text, head, prefix)
    raise NoChat
