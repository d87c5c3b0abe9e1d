"""Bundles the web page into the gateway's package whenever a wheel is built, editable or not."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

OLDEST_NODE = 20
CONDA_NODE = "nodejs 24.*"
STATIC = "services/gateway/scrubjay_gateway/static"
DEMO_CHAT = "scrubjay/demo_chat.json"
SOURCES = ("web", "clients/typescript/src")


def has_node() -> bool:
    node = shutil.which("node")
    if not node or not shutil.which("npm"):
        return False
    recent = f"process.exit(parseInt(process.versions.node) >= {OLDEST_NODE} ? 0 : 1)"
    return subprocess.run([node, "-e", recent], capture_output=True).returncode == 0


async def install_node(work: Path) -> Path:
    """Installs Node from conda-forge, leaving nothing outside `work`, and returns the folder of its programs."""
    import rattler

    prefix, index = work / "node", rattler.Gateway(cache_dir=work / "index")
    system = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [CONDA_NODE], index, virtual_packages=system)
    await rattler.install(records, prefix, cache_dir=work / "packages", show_progress=False)
    return prefix if os.name == "nt" else prefix / "bin"


class PageBuildHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return [] if has_node() else ["py-rattler"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # Working on a copy leaves a developer's node_modules alone, and a failed build leaves the last page in place.
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder)
            for source in SOURCES:
                shutil.copytree(root / source, work / source, ignore=shutil.ignore_patterns("node_modules"))
            (work / DEMO_CHAT).parent.mkdir()
            shutil.copy(root / DEMO_CHAT, work / DEMO_CHAT)

            path = os.environ["PATH"]
            if not has_node():
                path = f"{asyncio.run(install_node(work))}{os.pathsep}{path}"
            npm = shutil.which("npm", path=path) or "npm"
            for command in (["ci", "--omit=dev", "--prefer-offline"], ["run", "build"]):
                subprocess.run([npm, *command], cwd=work / "web", env=os.environ | {"PATH": path}, check=True)

            shutil.rmtree(root / STATIC, ignore_errors=True)
            shutil.copytree(work / STATIC, root / STATIC)
        build_data["artifacts"].append(f"/{STATIC}")
