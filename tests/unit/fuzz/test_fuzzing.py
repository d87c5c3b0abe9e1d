import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("target", ["shapes", "importers", "redaction"])
def test_damaged_input_breaks_nothing_within_a_memory_cap(target):
    """In a process of its own, which the cap applies to."""
    command = [sys.executable, "-m", "tests.unit.fuzz.fuzzing", target]
    run = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
