"""Plays every case through the public API, and fails when a group passes fewer than its floor."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.e2e.caller import Caller
from tests.quality.cases import GROUPS, Miss

# Enough users at once for the workers to fill their batches.
USERS_AT_ONCE = 32


@pytest.fixture(scope="module")
def misses(api, request):
    """For each selected group, one future for each case: what went wrong, or None."""

    def run(turns, check):
        try:
            check(Caller(api, f"quality-{secrets.token_hex(6)}"))
        except Miss as miss:
            return f"{turns}: {miss}"
        return None

    selected = [item.callspec.params["group"] for item in request.session.items if item.module is request.module]
    with ThreadPoolExecutor(USERS_AT_ONCE) as pool:
        yield {group.name: [pool.submit(run, *case) for case in group.cases] for group in selected}


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.name)
def test_the_rate_holds(misses, group):
    failed = [miss for case in misses[group.name] if (miss := case.result())]
    passed, total = len(group.cases) - len(failed), len(group.cases)
    summary = f"{group.name}: {passed} of {total} pass ({passed / total:.3f}), and the floor is {group.floor}"
    print(summary, *failed, sep="\n  ")
    assert passed / total >= group.floor, summary
