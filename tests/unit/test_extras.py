"""Whatever a program can import is declared, by name, in the extra that installs it."""

import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from pkgutil import iter_modules

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import scrubjay

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
PACKAGES = ("scrubjay", "scrubjay_extractor", "scrubjay_gateway", "scrubjay_store")
CLIENT = ("scrubjay.cli", "scrubjay.client", "scrubjay.importers", "scrubjay.mcp_server")
WITHOUT_AN_EXTRA = {f"scrubjay.{each.name}" for each in iter_modules(scrubjay.__path__)} - {
    "scrubjay.integrations",
    "scrubjay.testing",
}
# Imported only on demand, with an error that names the missing extra.
OPTIONAL = {"scrubjay.stack", "sentence_transformers"}


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph(*PACKAGES, include_external_packages=True, cache_dir=None)


@pytest.fixture(scope="module")
def distributions():
    return {module: set(map(canonicalize_name, names)) for module, names in packages_distributions().items()}


def declared(requirements):
    for requirement in map(Requirement, requirements):
        yield canonicalize_name(requirement.name)
        if requirement.name == PROJECT["name"]:
            for extra in requirement.extras:
                yield from declared(PROJECT["optional-dependencies"][extra])


def third_party_imports(graph, packages):
    waiting = [module for package in packages for module in (package, *graph.find_descendants(package))]
    reached = set(waiting)
    while waiting:
        found = graph.find_modules_directly_imported_by(waiting.pop()) - reached - OPTIONAL
        reached |= found
        waiting += found
    return {module.partition(".")[0] for module in reached} - {*PACKAGES, *sys.stdlib_module_names}


@pytest.mark.parametrize(
    ("install", "packages"),
    [
        ("scrubjay", CLIENT),
        ("scrubjay[extractor]", ["scrubjay_extractor"]),
        ("scrubjay[gateway]", ["scrubjay_gateway"]),
        ("scrubjay[store]", ["scrubjay_store"]),
        ("scrubjay[server]", (*PACKAGES[1:], *WITHOUT_AN_EXTRA)),
        ("scrubjay[testing]", ["scrubjay.testing"]),
        ("scrubjay[langgraph]", ["scrubjay.integrations.langgraph"]),
        ("scrubjay[openai-agents]", ["scrubjay.integrations.openai_agents"]),
        ("scrubjay[pydantic-ai]", ["scrubjay.integrations.pydantic_ai"]),
    ],
)
def test_an_extra_declares_what_its_packages_import(graph, distributions, install, packages):
    installed = set(declared([install, *PROJECT["dependencies"]]))
    imported = third_party_imports(graph, packages)
    assert "pydantic" in imported
    assert not {module for module in imported if installed.isdisjoint(distributions.get(module, ()))}
