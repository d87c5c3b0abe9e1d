"""Commands that move data in and out."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, tzinfo
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING, Annotated, Any, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from typer import Argument, Exit, Option

from scrubjay.cli import output
from scrubjay.cli.jobs import pause
from scrubjay.cli.options import Json, User, Wait, connected, sees_all

if TYPE_CHECKING:
    from scrubjay.client import Client
    from scrubjay.importers import Report, Skip

PLACES_SHOWN = 5
LEFT_OUT = ("erased_user", "revoked_key")

Target = Annotated[Path, Argument(dir_okay=False, allow_dash=True, help="Where to write, or `-` for standard output.")]


def import_(
    file: Annotated[
        Path,
        Argument(
            exists=True, help="JSON, JSON Lines, CSV, TSV or an app's export. It may be gzipped, a zip or a folder."
        ),
    ],
    user: Annotated[
        str | None, Option("--user", "-u", help="Whose it becomes. By default, whom the file names.")
    ] = None,
    project: Annotated[str | None, Option(help="The project of the records that name none.")] = None,
    dates: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        Option(help="In a table or WhatsApp chat: the order of day, month and year, if the file doesn't show it."),
    ] = None,
    timezone: Annotated[
        str, Option(help="In a table or WhatsApp chat: the zone of times that name none, such as `Europe/Oslo`.")
    ] = "UTC",
    me: Annotated[str | None, Option(metavar="NAME", help="In a WhatsApp chat: the speaker who is the user.")] = None,
    wait: Wait = True,
    json: Json = False,
) -> None:
    """Import messages, or an export of ChatGPT, Claude, Open WebUI, WhatsApp, mem0 or Scrubjay. Safe to run again."""
    from scrubjay.importers import Hints, Unreadable, import_file

    hints = Hints(dates, _zone_named(timezone), me)
    with connected() as client:
        with output.progress() as progress:
            bar = progress.add_task("Reading", total=None)
            try:
                report = import_file(
                    client,
                    file,
                    user,
                    lambda done, total: progress.update(bar, completed=done, total=total),
                    project=project,
                    hints=hints,
                )
            except Unreadable as error:
                output.fail(str(error))
        if json:
            output.show_json(report)
        else:
            _show(report)
        if wait:
            _wait_for_workers(client, report.users)
    if any(skip.fault for skip in report.skipped):
        raise Exit(output.FAILED)


def export(user: User, file: Target = Path("-"), json: Json = False) -> None:
    """Write all that is stored for a user, as JSON Lines."""
    with connected() as client, _written(file) as target:
        last_line = client.export_user(user, target)
        if not last_line["counts"]:  # A misspelt user mustn't replace a good export with an empty one.
            output.fail(f"Nothing is stored for {user}.")
    _show_written(file, last_line, json)


def backup(file: Target, json: Json = False) -> None:
    """Write the whole installation to one file, while it runs. Needs the operator's key."""
    with connected() as client, _written(file) as target:
        last_line = client.backup(target)
    _show_written(file, last_line, json)


def erasures(file: Target = Path("-"), json: Json = False) -> None:
    """Write the log of erasures and revoked keys, for `restore --erasures`. Needs the operator's key."""
    with connected() as client, _written(file) as target:
        last_line = client.export_erasures(target)
    _show_written(file, last_line, json)


def restore(
    file: Annotated[Path, Argument(exists=True, dir_okay=False, help="A backup.")],
    erasures: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="An erasure log to apply, besides the home's own.")
    ] = None,
    json: Json = False,
) -> None:
    """Read a backup into an empty installation, but for what was erased since. Needs the operator's key."""
    from scrubjay.importers import Unreadable, as_utf8

    with connected() as client, output.progress() as progress:
        try:
            if erasures:
                with erasures.open("rb") as log, as_utf8(log) as lines:
                    client.import_erasures(lines)
            with progress.open(file, "rb", description="Sending") as source, as_utf8(source) as lines:
                counts = client.restore(lines).counts
        except Unreadable as error:
            output.fail(str(error))
    if json:
        output.show_json({"counts": counts})
        return
    output.line(f"Restored {output.contents(counts)}.")
    if left_out := [output.counted(counts[kind], kind.replace("_", " ")) for kind in LEFT_OUT if kind in counts]:
        output.line(f"Left out {' and '.join(left_out)}.")
    if lost := counts.get("lost_category"):
        output.note(f"Policies lack {lost:,} of your own categories, set after the backup. Set them again.")


def _zone_named(name: str) -> tzinfo:
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        output.fail(f"There is no time zone {name}. Give a name such as Europe/Oslo or America/Chicago.")


@contextmanager
def _written(file: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, and only its owner can read it."""
    if str(file) == "-":
        yield sys.stdout.buffer
        return
    file = file.resolve()
    if not file.parent.is_dir():
        output.fail(f"There is no folder {file.parent}.")
    if file.exists() and not file.is_file():
        output.fail(f"{file} is not a regular file. Use `-` and redirect the output.")
    with TemporaryDirectory(prefix=".scrubjay-", dir=file.parent) as folder, output.progress() as progress:
        progress.add_task("Writing", total=None)
        draft = Path(folder, file.name)
        draft.touch(0o600)
        with draft.open("wb") as target:
            yield target
            target.flush()
            os.fsync(target.fileno())
        draft.replace(file)


def _show_written(file: Path, last_line: dict[str, Any], json: bool) -> None:
    if str(file) == "-":
        return
    counts = last_line["counts"]
    if json:
        output.show_json({"file": str(file), "counts": counts})
        return
    output.line(f"Wrote {file}: {output.contents(counts)}.")


def _show(report: "Report") -> None:
    users = min(report.users) if len(report.users) == 1 else output.counted(len(report.users), "user")
    stored = output.contents(report.restored or {"message": report.messages, "memory": report.facts})
    known = f" Already there: {output.counted(report.known, 'message')}." * bool(report.known)
    output.line(f"Imported {stored}{f' for {users}' * bool(report.users)}.{known}")
    if report.withheld:
        output.line(f"The policy withheld {output.counted(report.withheld, 'sentence')}.")
    groups: defaultdict[tuple[bool, str], list[Skip]] = defaultdict(list)
    for skip in report.skipped:
        groups[skip.fault, skip.reason].append(skip)
    for (fault, reason), skips in sorted(groups.items(), key=lambda group: group[0][0]):
        places = list(dict.fromkeys(skip.where for skip in skips))
        more = f" and {len(places) - PLACES_SHOWN:,} more (--json lists all)" * (len(places) > PLACES_SHOWN)
        output.line(f"{'Could not import' if fault else 'Left out'} {len(skips):,}: {reason}", "red" if fault else "")
        output.line(f"  {output.cell('; '.join(places[:PLACES_SHOWN]))}{more}", "dim")


def _wait_for_workers(client: "Client", users: set[str]) -> None:
    all_scopes = sees_all(client)
    with output.progress() as progress:
        for user in users:
            before = now = client.stats(user, all_scopes=all_scopes).messages
            bar = progress.add_task("Remembering", total=before.pending)
            while now.pending:
                pause(client)
                now = client.stats(user, all_scopes=all_scopes).messages
                progress.update(bar, completed=before.pending - now.pending)
            progress.remove_task(bar)
            if now.failed:
                output.note(f"{user} has {output.counted(now.failed, 'failed message')}. `scrubjay failed` says why.")
