import argparse
import random
import shutil
import tempfile
from functools import partial
from pathlib import Path

from tests import chaos
from tests.chaos import neighbours
from tests.chaos.rig import rig
from tests.chaos.run import run

parser = argparse.ArgumentParser(prog="make chaos ARGS=", description=chaos.__doc__)
parser.add_argument("--messages", type=int, default=10_000)
parser.add_argument("--seed", type=int, default=random.randrange(1_000_000))
parser.add_argument("--only", choices=["faults", "neighbours"])
options = parser.parse_args()

folder = Path(tempfile.mkdtemp(prefix="scrubjay-chaos-"))
print(f"Data and logs are in {folder}, and stay there if the run fails")
report = partial(print, flush=True)
with rig(folder) as started:
    if options.only != "neighbours":
        run(started, options.messages, options.seed, thorough=True, report=report)
    if options.only != "faults":
        started.wait_until_healed()
        neighbours.run(started.stack, options.seed, longest_wait=2, report=report)
shutil.rmtree(folder)
