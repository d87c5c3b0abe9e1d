import subprocess
import sys

import pytest

from scrubjay.cli import output

HOSTILE = "[red]a[/red] :smile: \x1b]0;title\x07 \x9b2J \r \u202e"
SHOWN = r"[red]a[/red] :smile: \x1b]0;title\x07 \x9b2J \r \u202e"


@pytest.mark.parametrize(
    "show", [output.line, lambda text: output.table([{"Fact": text}], ""), lambda text: output.details({"Fact": text})]
)
@pytest.mark.parametrize("terminal", ["0", "1"])
def test_stored_text_is_shown_and_never_obeyed(capsys, monkeypatch, show, terminal):
    monkeypatch.setenv("TTY_COMPATIBLE", terminal)
    monkeypatch.setenv("COLUMNS", "100")
    show(HOSTILE)
    assert SHOWN in capsys.readouterr().out


def test_a_piped_table_has_a_line_for_each_row(capsys):
    output.table([{"Fact": "One\ttwo\nthree", "State": [], "Tags": ["a", "b"]}], "")
    assert capsys.readouterr().out == "Fact\tTags\nOne two three\ta, b\n"


def test_json_holds_no_raw_control_character(capsys):
    output.show_json(HOSTILE)
    assert capsys.readouterr().out.strip().isprintable()


def test_help_loads_neither_the_client_nor_the_stack():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "scrubjay.cli", "--help"], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "search" in run.stdout
    assert "typer" in loaded
    assert loaded.isdisjoint({"httpx", "pydantic", "mcp", "numpy", "scrubjay.stack"})


@pytest.mark.parametrize("width", [80, 120])
def test_an_id_stays_whole_in_a_terminal(capsys, monkeypatch, width):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", str(width))
    row = {"Score": 0.5, "Fact": "Words " * 30, "State": ["superseded"], "Tags": ["preference", "sentiment"]}
    output.table([row | {"Since": "2025-01-05", "Id": "x" * 32}], "")
    assert "x" * 32 in capsys.readouterr().out
