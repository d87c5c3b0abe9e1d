"""The labelled sentences: those written for the screen, and those of public chat, which are stored as checksums."""

import zlib
from dataclasses import dataclass
from pathlib import Path

from training.judge import pairs

HERE = Path(__file__).parent
DROPPED = ("task", "chatter", "elsewhere")
PROFILE = ("profile", "name", "home", "job", "employer")
KEPT = ("preference", "fact", "sentiment", "todo")
TOPICS = frozenset(
    {"asides", "chatter", "fulfilled", "habits", "health", "implied", "instructions", "kinds", "life", "mishaps"}
    | {"plain", "plans", "rules", "systems", "tastes", "todos", "upkeep", "values"}
)
"""Of the judge's examples, those whose earlier statements are all worth keeping."""
ANY_RULE, ANY_REASON = "any", "dropped"


@dataclass(frozen=True)
class Example:
    text: str
    label: str

    def __post_init__(self):
        if self.label not in (*DROPPED, *PROFILE, *KEPT, "command", ANY_RULE, ANY_REASON):
            raise ValueError(f"{self.label!r} is no label, in {self.text!r}")

    @property
    def english_labels(self):
        """In English the extractor chooses the rule, and the screen only checks it."""
        if self.label == ANY_RULE:
            return ("profile", "kept", "command")
        if self.label == ANY_REASON:
            return DROPPED
        return ("profile",) if self.label in PROFILE else ("kept",) if self.label in KEPT else (self.label,)


def checksum(text):
    return f"{zlib.crc32(text.lower().encode()):08x}"


def _lines(path):
    return [line for line in path.read_text().splitlines() if line and not line.startswith("#")]


def written(folder):
    """A file's name is the label of its lines."""
    return [Example(line, path.stem) for path in sorted(HERE.glob(f"{folder}/*.txt")) for line in _lines(path)]


def referenced(source, texts):
    """Those of a public set's texts that labels/SET.tsv has a label for."""
    labels = dict(line.split("\t") for line in _lines(HERE / "labels" / f"{source}.tsv"))
    return [Example(text, label) for text in texts if (label := labels.pop(checksum(text), None))]


def of_the_judge():
    written_pairs = [pair for pair in pairs.written() if pair.topic in TOPICS]
    earlier = {pair.earlier.rstrip(".") for pair in written_pairs}
    return [Example(text, ANY_RULE) for text in sorted(earlier, key=checksum)[:2000]]
