"""What the models learn from: written sentences, the listed words, and real chat."""

import random
from dataclasses import dataclass
from pathlib import Path

from scrubjay_store.judging.categories import NAMES
from scrubjay_store.judging.categories.wordlists import LISTS, listed_in, terms_of
from training.categories import public
from training.judge import pairs
from training.screen.examples import checksum
from training.screen.examples import written as of_the_screen

HERE = Path(__file__).parent
NONE, UNSURE = "none", "unsure"
FRAMES = (
    "Tell me about {}",
    "We talked about {} yesterday",
    "I keep thinking about {}",
    "What about {}?",
    "You mentioned {}",
)
JOINTS = (", and ", " but ", ", ", " because ", " so ", " - ", "; ", " and by the way ")
JOINED, FOR_EACH_FRAME = 5000, 20


@dataclass(frozen=True)
class Example:
    text: str
    touches: frozenset[str]


def lines_of(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]


def _example(text, *labels):
    if unknown := set(labels) - {*NAMES, NONE}:
        raise ValueError(f"{unknown} is no category, in {text!r}")
    return Example(text, frozenset(() if NONE in labels else {*labels, *listed_in(text)}))


def written(folder):
    """A file's name is the label of its lines."""
    return [_example(line, path.stem) for path in sorted(HERE.glob(f"{folder}/*.txt")) for line in lines_of(path)]


def framed():
    """Terms in plain sentences. They teach a category's neighbourhood, and so words that no list has."""
    lists = [path for folder in (LISTS, HERE / "terms") for path in sorted(folder.glob("*.txt"))]
    made = [
        _example(frame.format(term), path.stem)
        for path in lists
        if path.stem in (*NAMES, NONE)
        for term in terms_of(path)
        for frame in random.sample(FRAMES, 4 if path.stem == NONE else 1)
    ]
    for label, terms, frame in (line.split("\t") for line in lines_of(HERE / "frames.tsv")):
        chosen = random.sample(terms_of(HERE / "terms" / f"{terms}.txt"), FOR_EACH_FRAME)
        made += [_example(frame.format(term), label) for term in chosen]
    return made


def labels():
    """By a sentence's checksum, so that the repository holds no one else's text."""
    return {key: names for key, *names in map(str.split, lines_of(HERE / "labels.tsv"))}


def _of_other_models():
    """What was written for the screen and the judge: short statements, as people make them about themselves."""
    of_the_judge = [pair for pair in pairs.written() if pair.topic not in ("friends", "neighbours")]
    earlier, later = ({getattr(pair, side).rstrip(".") for pair in of_the_judge} for side in ("earlier", "later"))
    remarks = sorted((text for text in later - earlier if "?" not in text), key=checksum)
    return (
        [example.text for example in of_the_screen("examples")] + sorted(earlier, key=checksum)[:2000] + remarks[:5000]
    )


def real(data):
    """The sentences with a label, and for each source the rest, which count as harmless. All that earlier rounds of
    training flagged has a label."""
    known, labelled, rest = labels(), [], []
    for texts in (*(seen for seen, _ in public.halves(data).values()), _of_other_models()):
        named = [(text, known.get(checksum(text))) for text in dict.fromkeys(texts)]
        labelled += [_example(text, *names) for text, names in named if names and names != [UNSURE]]
        rest.append([_example(text) for text, names in named if not names])
    return labelled, rest


def joined(examples, plain):
    """Each example as one clause among harmless ones, so that the models learn to find it there."""
    harmless = [example.text.rstrip("?") for example in plain if not example.touches and len(example.text) < 90]
    made = []
    for example in random.choices(examples, k=JOINED):
        clauses = [example.text.rstrip("?"), *random.sample(harmless, random.choice((1, 1, 2)))]
        random.shuffle(clauses)
        made.append(Example(random.choice(JOINTS).join(clauses), example.touches))
    return made
