"""Streams the records of a JSON or JSON Lines file, or of an export's zip or folder."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from fnmatch import fnmatch
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple, cast

import ijson  # type: ignore[import-untyped]

from scrubjay.importers.items import Record, Skip, Unreadable

EXPORTED_CHATS = "conversations*.json"
MAX_DEPTH = 100
SNIFF_CHARACTERS = 2**20
CHUNK_CHARACTERS = 2**16
NOT_UTF8 = "not UTF-8: save the file as UTF-8"

OnProgress = Callable[[int, int], None]
"""Takes the bytes read and the total."""


class Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


@contextmanager
def _as_text(file: IO[bytes]) -> Iterator[IO[str]]:
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    # A byte that is not UTF-8 becomes a surrogate, so that it spoils only its own line.
    with io.TextIOWrapper(file, encoding, errors="surrogateescape") as text:
        yield text


@contextmanager
def as_utf8(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """An export or a backup as it was written, however it has been saved since."""
    try:
        with _as_text(file) as text:
            yield cast(IO[bytes], _Encoded(text))
    except UnicodeError:
        raise Unreadable(f"The file is {NOT_UTF8}") from None


class _Encoded:
    """A read may return more than was asked for."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text

    def read(self, size: int = -1, /) -> bytes:
        return self._text.read(size).encode()


def records(path: Path, on_progress: OnProgress = lambda done, total: None) -> Iterator[Record | Skip]:
    try:
        with ExitStack() as cleanup:
            members = _members(path, cleanup)
            done, total = 0, sum(member.size for member in members)
            for member in members:
                prefix = f"{member.name}, " if len(members) > 1 else ""
                with member.open() as file, _as_text(file) as text:
                    for record in (_lines if _is_lines(text) else _document)(text, prefix):
                        yield record
                        on_progress(done + file.tell(), total)
                done += member.size
    # zipfile raises RuntimeError for a password, and for a compression that it lacks.
    except (zipfile.BadZipFile, zlib.error, RuntimeError, UnicodeError) as error:
        raise Unreadable(f"{path.name} can't be read: {error}") from None


def _members(path: Path, cleanup: ExitStack) -> list[Member]:
    if path.is_dir():
        members = [_plain(file) for file in path.iterdir() if file.is_file()]
    elif not path.is_file():
        raise Unreadable(f"{path} is not a regular file. Save a pipe's output first, since it is read more than once.")
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        archive = cleanup.enter_context(zipfile.ZipFile(path))
        members = [Member(info.filename, info.file_size, partial(archive.open, info)) for info in archive.infolist()]
    else:
        return [_plain(path)]
    chats = [member for member in members if fnmatch(PurePosixPath(member.name).name.lower(), EXPORTED_CHATS)]
    if not chats:
        nested = any(member.name.lower().endswith(".zip") for member in members)
        advice = ". Import the zip inside it that has the conversations." * nested
        raise Unreadable(f"{path.name} holds no {EXPORTED_CHATS}{advice}")
    return sorted(chats, key=lambda member: member.name)


def _plain(file: Path) -> Member:
    return Member(file.name, file.stat().st_size, lambda: file.open("rb"))


def _is_lines(text: IO[str]) -> bool:
    """JSON Lines has whole objects at the margin. In a document they are indented, or inside its first bracket."""
    head = [line.rstrip() for line in text.read(SNIFF_CHARACTERS).split("\n") if line.strip()]
    text.seek(0)
    if not head:
        return True
    if head[0].lstrip().startswith("[") or head[0].endswith(("{", "[", '",')):
        return False
    return any(line.startswith("{") and line.endswith("}") for line in head)


def _lines(text: IO[str], prefix: str) -> Iterator[Record | Skip]:
    for number, line in enumerate(text, 1):
        where = f"{prefix}line {number}"
        # Files that were joined have a byte order mark at each seam.
        if not (line := line.strip().removeprefix("\ufeff")):
            continue
        try:
            yield Record(where, json.loads(line.encode()))
        except UnicodeError:
            yield Skip(where, NOT_UTF8)
        except (ValueError, RecursionError) as error:
            yield Skip(where, f"not JSON: {getattr(error, 'msg', 'too deep or too large')}")


def _document(text: IO[str], prefix: str) -> Iterator[Record | Skip]:
    number = 0
    try:
        for number, value in enumerate(_values(text), 1):
            yield Record(f"{prefix}item {number}", value)
    except (ijson.JSONError, ValueError) as error:
        reason = NOT_UTF8 if isinstance(error, UnicodeError) else f"not JSON: {error!s:.80}"
        yield Skip(f"{prefix}item {number + 1} and all after it", reason)


def _values(text: IO[str]) -> Iterator[Any]:
    """Each top-level object, and each item of a top-level array. `ijson.items` takes memory quadratic in the depth."""
    depth, builder = 0, ijson.ObjectBuilder()
    for event, value in _events(text):
        if depth == 0 and event in ("start_array", "end_array"):
            continue
        builder.event(event, value)
        depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
        if depth > MAX_DEPTH:
            raise ValueError(f"nested more than {MAX_DEPTH} deep")
        if depth == 0:
            yield builder.value
            builder = ijson.ObjectBuilder()


def _events(text: IO[str]) -> Iterator[tuple[str, Any]]:
    """From ijson's Python parser, since its C parser garbles the character after half an emoji."""
    events = ijson.sendable_list()
    parser = ijson.get_backend("python").basic_parse_coro(events, multiple_values=True, use_float=True)
    try:
        while chunk := text.read(CHUNK_CHARACTERS):
            try:
                parser.send(chunk.encode())
            finally:  # What came before a fault is good.
                yield from events
            events.clear()
        parser.close()
    finally:
        with suppress(ijson.JSONError):  # Else a reading that stops early prints a traceback when it is collected.
            parser.close()
