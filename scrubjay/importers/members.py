"""Finds the files in a folder or a zip, and opens each as text."""

import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from fnmatch import fnmatch
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, cast

from scrubjay.importers.items import NOT_UTF8, Skip, Unreadable

EXPORTED_CHATS = "conversations*.json"
SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt")
GZIP_MAGIC = b"\x1f\x8b"
# zipfile raises RuntimeError for a password, and for a compression that it lacks.
DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError, UnicodeError)


class Member(NamedTuple):
    path: PurePosixPath
    """Within what is imported."""
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def unzipped(self) -> PurePosixPath:
        return self.path.with_suffix("") if self.path.suffix.lower() == ".gz" else self.path

    @property
    def is_apps_chats(self) -> bool:
        return fnmatch(self.unzipped.name.lower(), EXPORTED_CHATS)


@contextmanager
def as_text(file: IO[bytes]) -> Iterator[IO[str]]:
    is_gzipped = file.read(len(GZIP_MAGIC)) == GZIP_MAGIC
    file.seek(0)
    if is_gzipped:
        file = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    # A byte that is not UTF-8 becomes a surrogate, so that it spoils only its own line.
    with io.TextIOWrapper(file, encoding, errors="surrogateescape") as text:
        yield text


@contextmanager
def as_utf8(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """An export or a backup as it was written, however it has been saved since."""
    try:
        with as_text(file) as text:
            yield cast(IO[bytes], _Encoded(text))
    except UnicodeError:
        raise Unreadable(f"The file is {NOT_UTF8}") from None
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise Unreadable(f"The file can't be read: {error}") from None


class _Encoded:
    """A read may return more than was asked for."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text

    def read(self, size: int = -1, /) -> bytes:
        return self._text.read(size).encode()


def is_bundle(path: Path) -> bool:
    if not path.is_dir() and not path.is_file():
        raise Unreadable(f"{path} is not a regular file. Save a pipe's output first, since it is read more than once.")
    return path.is_dir() or path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)


def member_of(file: Path, name: str) -> Member:
    return Member(PurePosixPath(name), file.stat().st_size, lambda: file.open("rb"))


def members_of(bundle: Path, cleanup: ExitStack) -> tuple[list[Member], list[Skip]]:
    """The files that may hold chats, by name and at any depth, and those that are passed over. Media go unmentioned."""
    found = list(_in_folder(bundle, cleanup) if bundle.is_dir() else _in_zip(bundle, PurePosixPath(), cleanup))
    skips = [item for item in found if isinstance(item, Skip)]
    files = sorted((item for item in found if isinstance(item, Member) and _is_shown(item.path)), key=lambda m: m.path)
    # An app's export also has shared links, feedback and uploads, which are not the user speaking.
    exports = {member.path.parent for member in files if member.is_apps_chats}
    chosen = []
    for member in files:
        suffix = member.unzipped.suffix.lower()
        if member.is_apps_chats or (suffix in SUFFIXES and exports.isdisjoint(member.path.parents)):
            chosen.append(member)
        elif suffix in SUFFIXES:
            skips.append(Skip(str(member.path), f"a file beside an app's {EXPORTED_CHATS}", fault=False))
        elif suffix == ".zip":
            skips.append(Skip(str(member.path), "a zip in a zip: unpack the outer one to import it", fault=False))
    return chosen, skips


def _is_shown(path: PurePosixPath) -> bool:
    return not any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def _in_folder(folder: Path, cleanup: ExitStack) -> Iterator[Member | Skip]:
    for file in filter(Path.is_file, folder.rglob("*")):
        name = file.relative_to(folder).as_posix()
        if file.suffix.lower() != ".zip" or not _is_shown(PurePosixPath(name)):
            yield member_of(file, name)
            continue
        try:
            yield from _in_zip(file, PurePosixPath(name), cleanup)
        except DAMAGE as error:
            yield Skip(name, f"it can't be read: {error}")


def _in_zip(file: Path, place: PurePosixPath, cleanup: ExitStack) -> Iterator[Member]:
    archive = cleanup.enter_context(zipfile.ZipFile(file))
    for info in archive.infolist():
        if not info.is_dir():
            yield Member(place / info.filename, info.file_size, partial(archive.open, info))
