"""Runs the benchmarks on a stack of their own, and writes figures.json and chart.svg."""

import argparse
import json
import os
import platform
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks import changes, features, graph, lanes, peer, proxy, recall, speed
from benchmarks.chart import chart
from benchmarks.datasets import Json, MissingData
from benchmarks.harness import Bench, own_stack
from scrubjay.settings import Settings
from scrubjay.stack import StackError

# `peer` comes first, so that it measures memory after the same work as mem0's.
SECTIONS: dict[str, Callable[[Bench], Json]] = {
    "peer": peer.measure,
    "load": speed.load,
    "clients": speed.clients,
    "recall": recall.measure,
    "preferences": recall.preferences,
    "changes": changes.measure,
    "size": speed.size,
    "users": speed.users,
    "lanes": lanes.measure,
    "proxy": proxy.measure,
    "multi-hop": graph.multi_hop,
    "hops": graph.hops_on_public_data,
    "graph": graph.speed,
    "features": features.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default, all")
    parser.add_argument("--data", type=Path, default=Settings().cache / "data", help="the public data (%(default)s)")
    parser.add_argument("--out", type=Path, default=Path("benchmarks/results"), help="where to write (%(default)s)")
    parser.add_argument("--scale", type=float, default=1, help="a share of the full sizes, for a quick try")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section {', '.join(sorted(unknown))}: choose from {', '.join(SECTIONS)}")

    machine = {"platform": platform.platform(), "cores": os.cpu_count(), "python": platform.python_version()}
    figures: Json = {"machine": machine, "scale": options.scale}
    skipped = []
    options.out.mkdir(parents=True, exist_ok=True)
    with own_stack(options.data, options.scale) as bench:
        for name in (name for name in SECTIONS if name in (options.sections or SECTIONS)):
            print(f"{name}:", end=" ", flush=True)
            try:
                figures[name] = SECTIONS[name](bench)
            except MissingData as missing:
                print(f"skipped. {missing}")
                skipped.append(name)
                continue
            print(json.dumps(figures[name], indent=2))
            (options.out / "figures.json").write_text(json.dumps(figures, indent=2) + "\n")
    if "peer" in figures:
        (options.out / "chart.svg").write_text(chart(figures["peer"]))
    if skipped:
        sys.exit(f"Skipped for want of data: {', '.join(skipped)}")


if __name__ == "__main__":
    try:
        main()
    except StackError as error:
        sys.exit(str(error))
