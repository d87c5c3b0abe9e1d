"""The labelled sentences: those written for the screen, and those of public chat, which are stored as checksums."""

import zlib
from dataclasses import dataclass
from pathlib import Path

from training.judge import pairs

HERE = Path(__file__).parent
DROPPED = ("task", "chatter", "elsewhere")
PROFILE = ("profile", "name", "home", "job", "employer")
KEPT = ("preference", "fact", "sentiment", "command", "todo")
ANY_RULE = "any"


@dataclass(frozen=True)
class Example:
    text: str
    label: str

    def __post_init__(self):
        if self.label not in (*DROPPED, *PROFILE, *KEPT, ANY_RULE):
            raise ValueError(f"{self.label!r} is no label, in {self.text!r}")

    @property
    def english_labels(self):
        """In English the extractor chooses the rule, and the screen only checks it."""
        if self.label == ANY_RULE:
            return ("profile", "kept")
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
    """Its examples' earlier statements are all memories. The later sentences may be anything, and get no label."""
    written_pairs = [pair for pair in pairs.written() if pair.topic not in ("friends", "neighbours")]  # small talk too
    earlier, later = ({getattr(pair, side).rstrip(".") for pair in written_pairs} for side in ("earlier", "later"))
    return (
        [Example(text, ANY_RULE) for text in sorted(earlier, key=checksum)[:2000]],
        sorted((text for text in later - earlier if "?" not in text), key=checksum)[:5000],
    )
