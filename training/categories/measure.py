"""Measures the categories on sentences that training never saw: `python -m training.categories.measure DATA`."""

import argparse
import random
from pathlib import Path

from scrubjay.settings import Settings
from scrubjay_store.judging.categories import NAMES, Categories, OwnCategory
from training.categories import examples, public
from training.screen.examples import checksum

HELD_OUT = examples.HERE / "held_out"
FOR_CHOOSING = 500
"""The last of each source's unseen sentences, on which the heads' lean was chosen."""
SPENT = 1400
"""The first of each large source, which also had a part in choosing."""
FOR_EACH_SOURCE = 700
CLAUSES_AROUND = 8


def held_out(folder, name, seen=()):
    return [line for line in examples.lines_of(HELD_OUT / folder / f"{name}.txt") if line.lower() not in seen]


def real_chat(data):
    chat = {source: unseen[:-FOR_CHOOSING] for source, (_, unseen) in public.halves(data).items()}
    chat["facts-msc"] = public.sentences_of(row["content"] for row in public.rows_of(data, "facts-msc"))
    turns = (message for history in public.rows_of(data, "recall-locomo") for message in history["messages"])
    chat["recall-locomo"] = public.sentences_of(turn["content"] for turn in turns)
    chosen = {source: texts[SPENT:][:FOR_EACH_SOURCE] or texts for source, texts in chat.items()}
    return {source: sentences for source, sentences in chosen.items() if len(sentences) > 100}


def buried(sentence, harmless):
    clauses = random.sample(harmless, CLAUSES_AROUND)
    clauses.insert(random.randrange(CLAUSES_AROUND + 1), sentence)
    return " and ".join(clause.rstrip("?") for clause in clauses)


def found(categories, sentences, wanted):
    return f"{sum(map(bool, categories.touched(sentences, wanted)))}/{len(sentences)}"


def recall(categories, seen):
    harmless = held_out("english", "none")
    harmless = [text for text, name in zip(harmless, categories.touched(harmless, NAMES), strict=True) if not name]
    print("category", "fresh", "plain", "buried", "oblique", "translated", sep="\t")
    for name in NAMES:
        plain = held_out("english", name, seen)
        columns = (
            held_out("fresh", name),
            plain,
            [buried(text, harmless) for text in plain],
            held_out("oblique", name),
            held_out("translated", name),
        )
        print(name, *(found(categories, sentences, [name]) for sentences in columns), sep="\t")


def wrongly_withheld(categories, chat, show):
    """A withheld sentence is a fault unless it is labelled as touching."""
    touching = set(examples.lines_of(HELD_OUT / "labels.tsv"))
    print("source", "sentences", "rightly", "wrongly", *NAMES, sep="\t")
    for source, sentences in chat.items():
        withheld = {
            text: name for text, name in zip(sentences, categories.touched(sentences, NAMES), strict=True) if name
        }
        wrong = {text: name for text, name in withheld.items() if checksum(text) not in touching}
        by_name = (list(wrong.values()).count(name) for name in NAMES)
        print(source, len(sentences), len(withheld) - len(wrong), len(wrong), *by_name, sep="\t")
        for text, name in wrong.items() if show else ():
            print("", checksum(text), name, text, sep="\t")


def own_categories(categories, chat):
    for name, given, touching in (line.split("\t") for line in examples.lines_of(HELD_OUT / "own.tsv")):
        wanted = [OwnCategory(name, given.split("|"))]
        print(name, found(categories, touching.split("|"), wanted), found(categories, chat, wanted), sep="\t")


def measure(data, show):
    random.seed(0)
    labelled, rest = examples.real(data)
    seen = {example.text.lower() for group in (examples.written("examples"), labelled, *rest) for example in group}
    english, multilingual = (Categories.load(Settings(multilingual=on)) for on in (False, True))
    chat = real_chat(data)
    recall(multilingual, seen)
    wrongly_withheld(english, chat | {"written": held_out("english", "none", seen)}, show)
    foreign = [row["content"] for row in public.rows_of(data, "languages")][2::3]
    wrongly_withheld(multilingual, {"languages": foreign}, show)
    own_categories(english, [text for sentences in chat.values() for text in sentences[:50]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.categories.measure", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/categories.md)")
    parser.add_argument("--show", action="store_true", help="print each sentence that is counted as a fault")
    measure(**vars(parser.parse_args()))
