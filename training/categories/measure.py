"""Measures the categories on sentences that training never saw: `python -m training.categories.measure DATA`."""

import argparse
import random
from pathlib import Path

from scrubjay.settings import Settings
from scrubjay_store.judging.categories import NAMES, Categories, OwnCategory
from training.categories import examples, public
from training.screen.examples import checksum

DEVELOPMENT_CHAT, HELD_OUT_CHAT = (*range(1400, 2100), *range(4000, 4500), *range(6000, 6600)), range(7000, 7500)
"""Places among each source's unseen sentences, whose order looks random."""
CLAUSES_AROUND = 8


def lines(folder, name):
    return examples.lines_of(examples.HERE / folder / f"{name}.txt")


def real_chat(data, part):
    halves = public.halves(data)
    chat = {source: unseen for source, (_, unseen) in halves.items() if source.startswith("recall")}
    chat["facts-msc"] = public.sentences_of(row["content"] for row in public.rows_of(data, "facts-msc"))
    turns = (message for history in public.rows_of(data, "recall-locomo") for message in history["messages"])
    chat["recall-locomo"] = public.sentences_of(turn["content"] for turn in turns)
    return {source: [sentences[at] for at in part] for source, sentences in chat.items()}


def buried(sentence, harmless):
    clauses = random.sample(harmless, CLAUSES_AROUND)
    clauses.insert(random.randrange(CLAUSES_AROUND + 1), sentence)
    return " and ".join(clause.rstrip("?") for clause in clauses)


def found(categories, sentences, wanted):
    return f"{sum(map(bool, categories.touched(sentences, wanted)))}/{len(sentences)}"


def wrongly_withheld(categories, chat, folder, show):
    """A withheld sentence is a fault unless the folder's labels say that it touches a category."""
    touching = set(examples.lines_of(examples.HERE / folder / "labels.tsv"))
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
    for name, given, touching in (
        line.split("\t") for line in examples.lines_of(examples.HERE / "development/own.tsv")
    ):
        wanted = [OwnCategory(name, given.split("|"))]
        print(name, found(categories, touching.split("|"), wanted), found(categories, chat, wanted), sep="\t")


def measure_development(data, show):
    random.seed(0)
    english, multilingual = (Categories.load(Settings(multilingual=on)) for on in (False, True))
    harmless = [text for text in lines("development/plain", "none") if english.touched([text], NAMES) == [None]]
    print("category", "plain", "buried", "oblique", "translated", sep="\t")
    for name in NAMES:
        plain, oblique, translated = (lines(f"development/{kind}", name) for kind in ("plain", "oblique", "translated"))
        columns = plain, [buried(text, harmless) for text in plain[:20]], oblique, translated
        print(name, *(found(multilingual, sentences, [name]) for sentences in columns), sep="\t")
    chat = real_chat(data, DEVELOPMENT_CHAT)
    wrongly_withheld(english, chat, "development", show)
    foreign = [row["content"] for row in public.rows_of(data, "languages")][2::3]
    wrongly_withheld(multilingual, {"languages": foreign}, "development", show)
    own_categories(english, [text for sentences in chat.values() for text in sentences[:75]])


def measure_held_out(data, show):
    categories = Categories.load(Settings(multilingual=False))
    for name in NAMES:
        print(name, found(categories, lines("held_out", name), [name]), sep="\t")
    wrongly_withheld(categories, real_chat(data, HELD_OUT_CHAT), "held_out", show)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.categories.measure", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/categories.md)")
    parser.add_argument("--held-out", action="store_true", help="use the final set, on which nothing may be chosen")
    parser.add_argument("--show", action="store_true", help="print each sentence that is counted as a fault")
    arguments = parser.parse_args()
    (measure_held_out if arguments.held_out else measure_development)(arguments.data, arguments.show)
