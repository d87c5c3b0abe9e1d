"""The labelled pairs: those written for the judge, and those of public chat, which are stored only as references."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from scrubjay_store.judging.cross_encoder import LABELS

HERE = Path(__file__).parent
HELD_OUT_ONE_IN = 16


@dataclass(frozen=True)
class Pair:
    earlier: str
    later: str
    label: str
    topic: str


def written(held_out=False):
    """A group is held out whole, by a checksum of its earlier statement."""
    pairs = []
    for path in sorted(HERE.glob("examples/*.txt")):
        for group in re.split(r"\n\s*\n", re.sub(r"(?m)^#.*\n", "", path.read_text()).strip()):
            earlier, *lines = group.splitlines()
            for line in lines:
                label, _, later = line.partition("\t")
                if label not in LABELS or not later:
                    raise ValueError(f"{path.name}: expected a label, a tab and a sentence, not {line!r}")
                if (zlib.crc32(earlier.encode()) % HELD_OUT_ONE_IN == 0) == held_out:
                    pairs.append(Pair(earlier, later, label, path.stem))
    return pairs


def referenced(histories):
    """Each line of labels/SET.tsv is a history, the earlier and the later text as MESSAGE@START-END, and a label."""
    messages = {(h.source, h.row["id"], m["id"]): m["content"] for h in histories for m in h.row["messages"]}

    def quoted(source, history, reference):
        message, _, span = reference.rpartition("@")
        return messages[source, history, message][slice(*map(int, span.split("-")))]

    return [
        Pair(quoted(path.stem, history, earlier), quoted(path.stem, history, later), label, path.stem)
        for path in sorted(HERE.glob("labels/*.tsv"))
        for history, earlier, later, label in (line.split("\t") for line in path.read_text().splitlines())
    ]
