"""Extraction on public data, in process and with no servers: `python -m benchmarks.extraction DATA`."""

import argparse
import asyncio
import json
import re
from datetime import UTC, datetime
from pathlib import Path
from statistics import harmonic_mean, mean

from benchmarks.datasets import Json, json_lines
from scrubjay.assets import spacy_model
from scrubjay.candidates import Turn
from scrubjay.settings import Settings
from scrubjay_extractor.pipeline import Extractor
from scrubjay_store.judging.screen.screen import Screen

FUNCTION_WORDS = frozenset(
    {
        *("a", "an", "the", "this", "that", "some", "it", "its"),
        *("i", "me", "my", "mine", "myself", "we", "us", "our", "user"),
        *("am", "is", "are", "was", "were", "be", "been", "being", "do", "does", "did", "have", "has", "had"),
        *("m", "re", "ve", "ll", "d", "s", "t"),
        *("about", "as", "at", "by", "for", "from", "in", "of", "on", "to", "with", "and", "or", "but"),
        *("also", "just", "really", "so", "too", "very"),
    }
)
STEM_LENGTH = 4


def content(text: str) -> set[str]:
    words = re.findall("[a-z0-9]+", re.sub(r"n['’]t\b", " not", text.lower()))
    return {word[:STEM_LENGTH] for word in words if word not in FUNCTION_WORDS}


def agree(first: str, second: str) -> bool:
    """Their content words have a Dice coefficient of a half or more."""
    a, b = content(first), content(second)
    return bool(a & b) and 2 * len(a & b) / (len(a) + len(b)) >= 0.5


def measure(folder: Path) -> Json:
    extractor, now = Extractor(spacy_model(Settings())), datetime.now(UTC)

    def extracted(rows: list[Json]) -> list[list[str]]:
        turns = [Turn(text=row["content"], previous=row.get("before") or None, said_at=now) for row in rows]
        sifted = asyncio.run(Screen(Settings()).sift(extractor.extract(turns)))
        return [[candidate.fact for candidate in found.extraction.candidates] for found in sifted]

    figures: Json = {}
    if rows := json_lines(folder, "facts-msc"):
        pairs = [(row["facts"], found) for row, found in zip(rows, extracted(rows), strict=True)]
        precision = mean(any(agree(fact, label) for label in labels) for labels, found in pairs for fact in found)
        recall = mean(any(agree(fact, label) for fact in found) for labels, found in pairs for label in labels)
        figures |= {"precision": precision, "recall": recall, "f1": harmonic_mean([precision, recall])}
    for figure, name in (("junk", "requests"), ("kept", "preferences")):
        if rows := json_lines(folder, name):
            figures[figure] = mean(bool(found) for found in extracted(rows))
    return {figure: round(value, 3) for figure, value in figures.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.extraction", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of facts-msc.jsonl, requests.jsonl and preferences.jsonl")
    folder = parser.parse_args().data
    if not (figures := measure(folder)):
        parser.error(f"{folder} holds none of the three files (docs/extraction.md)")
    print(json.dumps(figures))
