"""How many requests in chat are recognised, and how many look-alikes are left alone: `python -m benchmarks.asking`."""

import re
import tomllib
from pathlib import Path
from typing import Any

from scrubjay_store.judging.asking import asks_in

UNSEEN = Path(__file__).with_name("asking_unseen.toml")


def misread(kind: str, wordings: Any) -> list[str]:
    """Those of one section's wordings that are taken for something else."""
    if kind == "words":
        return [marked for marked in wordings if not _hides_what_is_marked(marked)]
    if kind == "never_store":
        return [text for text, names in wordings.items() if _refused_by(text) != names]
    if kind == "look_alikes":
        # The extractor decides what a `forget` reaches, and a `resume` matters only off the record.
        return [text for text in wordings if _kinds(text) - {"forget", "resume"}]
    return [text for text in wordings if _kinds(text) != {kind}]


def _kinds(text: str) -> set[str]:
    return {ask.kind for ask in asks_in(text)}


def _refused_by(text: str) -> list[str]:
    return [name for ask in asks_in(text) if ask.kind == "never_store" for name in ask.categories or [ask.about]]


def _hides_what_is_marked(marked: str) -> bool:
    """{Braces} mark what must be withheld, and the word "kayak" must stay."""
    text = left = re.sub("[{}]", "", marked)
    for start, end in (ask.span for ask in asks_in(text) if ask.kind in ("words", "fact")):
        left = left[:start].ljust(end) + left[end:]
    is_hidden = not any(secret in left for secret in re.findall("{(.*?)}", marked))
    return is_hidden and ("kayak" in left) == ("kayak" in text)


if __name__ == "__main__":
    for kind, wordings in tomllib.loads(UNSEEN.read_text()).items():
        wrong = misread(kind, wordings)
        print(f"{kind}: {len(wordings) - len(wrong)} of {len(wordings)}", *wrong, sep="\n    ")
