"""Runs the TypeScript client's tests, its example and the docs' `ts` blocks, against its installed tarball."""

import json
import os
import secrets
import shutil
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from scrubjay import Client
from tests.fake_model import fake_model
from tests.stacks import eventually

ROOT = Path(__file__).parents[3]
PACKAGE = ROOT / "clients/typescript"
SUITES = sorted(path.stem for path in PACKAGE.glob("test/*.test.ts"))
BORROWED = ("ai", "@ai-sdk", "@types", "mem0ai")


def ts_blocks(page):
    fences = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return "\n".join(fence.content for fence in fences if fence.type == "fence" and fence.info.strip() == "ts")


PAGES = {page.stem: code for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if (code := ts_blocks(page))}


def run(*command, cwd, env=None, input=""):
    done = subprocess.run(command, cwd=cwd, env=env, input=input, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, f"{done.stdout}\n{done.stderr}"
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A new project, in which everything is compiled against the installed package's own types."""
    if not shutil.which("npm"):
        pytest.skip("the TypeScript client's tests need Node 20 and npm on PATH")
    installed = PACKAGE / "node_modules/.package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (PACKAGE / "package-lock.json").stat().st_mtime:
        run("npm", "ci", "--prefer-offline", "--ignore-scripts", cwd=PACKAGE)

    folder = tmp_path_factory.mktemp("project")
    tarball = run("npm", "pack", "--silent", "--pack-destination", folder, cwd=PACKAGE).strip()
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", "--no-update-notifier", f"./{tarball}", cwd=folder)
    assert [path.name for path in folder.glob("node_modules/[!.]*")] == ["scrubjay"]

    for name in BORROWED:
        (folder / "node_modules" / name).symlink_to(PACKAGE / "node_modules" / name)
    for name in ("test", "examples"):
        shutil.copytree(PACKAGE / name, folder / name)
    for name, code in PAGES.items():
        (folder / f"{name}.ts").write_text(code.replace('"http://127.0.0.1:8420"', "process.env.SCRUBJAY_URL"))
    options = {"target": "es2023", "module": "nodenext", "strict": True, "skipLibCheck": True, "types": ["node"]}
    (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    run(PACKAGE / "node_modules/.bin/tsc", cwd=folder)
    return folder


@pytest.fixture
def model():
    with fake_model() as server:
        yield server


@pytest.fixture
def environment(stack, api, model, tmp_path):
    """A tenant of its own. Every address is on loopback, and mem0's client reports nothing."""
    key = api.post("/keys", json={"tenant": secrets.token_hex(6)}).raise_for_status().json()["key"]
    return {
        "PATH": os.environ["PATH"],
        "SCRUBJAY_URL": stack.url,
        "SCRUBJAY_API_KEY": key,
        "OPENAI_BASE_URL": model.url,
        "MEM0_TELEMETRY": "false",
        "MEM0_DIR": str(tmp_path),
    }


@pytest.mark.parametrize("suite", SUITES)
def test_a_suite_passes(project, environment, suite):
    assert "\n# fail 0\n" in run("node", "--test-reporter=tap", f"test/{suite}.js", cwd=project, env=environment)


@pytest.mark.parametrize("page", PAGES)
def test_the_docs_run(project, environment, page):
    assert run("node", f"{page}.js", cwd=project, env=environment)


def test_the_example_knows_in_a_later_session_what_it_was_told(project, environment, model):
    def session(typed):
        return run("node", "examples/chat.js", "ana", cwd=project, env=environment, input=typed)

    assert session("I'm allergic to peanuts.\nAny ideas?\n") == "Noted.\nNoted.\n"
    with Client(environment["SCRUBJAY_URL"], environment["SCRUBJAY_API_KEY"]) as client:
        eventually(lambda: client.stats("ana").messages.done == 4)
    session("What should I cook?\n")
    assert [message["role"] for message in model.prompt] == ["system", "system", "user"]
    assert "allergic to peanuts" in model.prompt[1]["content"]
