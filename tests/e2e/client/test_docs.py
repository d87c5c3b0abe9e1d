"""Runs each page's `python` and `sh` blocks in order. One that can't run is fenced `sh not-run` or `python not-run`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[3]
DEFAULT_URL = re.compile(r"http://(127\.0\.0\.1|localhost):8420")
# A page's shell blocks share their variables through a file.
SHELL = """
set -aeo pipefail
[ ! -e .variables ] || source .variables
curl() {{ command curl --fail "$@"; }}
{block}
export -p > .variables
"""


def blocks(page):
    fences = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [fence for fence in fences if fence.type == "fence" and fence.info.strip() in ("python", "sh")]


PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if blocks(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, client, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("MEM0_TELEMETRY", "False")
    monkeypatch.setenv("MEM0_DIR", str(tmp_path))
    namespace = {"__name__": "__main__"}
    for block in blocks(page):
        code, line = DEFAULT_URL.sub(client.url, block.content), block.map[0] + 1
        if block.info.strip() == "python":
            exec(compile("\n" * line + code, page, "exec"), namespace)
        else:
            command = ["bash", "-c", SHELL.format(block=code)]
            run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
            assert run.returncode == 0, f"{page.name}:{line}\n{run.stdout}\n{run.stderr}"
