"""What the judge alone, without the store's slot rules and expiry, ends in histories that training never saw."""

import re
from collections import defaultdict
from statistics import mean

from benchmarks.extraction import FUNCTION_WORDS, STEM_LENGTH
from scrubjay_store.judging.judge import opinion_of
from training.judge.pairs import written


def stems(text):
    return {word[:STEM_LENGTH] for word in re.findall("[a-z0-9]+", text.lower()) if word not in FUNCTION_WORDS}


def endings(judge, pairs):
    """Each ended statement, with the first text that ends it."""
    judged = ((earlier, later, opinion_of(judge.model.chances(earlier.words, later.words))) for earlier, later in pairs)
    return {earlier: later for earlier, later, opinion in reversed(list(judged)) if opinion == "ends"}


def is_right(history, label, outcome, ended):
    """A label names messages, and sometimes the words of the statement that it means."""
    words = stems(label.get("words", ""))
    said = [
        text in ended
        for text in history.texts
        if text.is_statement and text.message in label["said"] and 2 * len(words & stems(text.words)) >= len(words)
    ]
    is_ended = all(said) if words else any(said)
    return bool(said) and is_ended == (outcome == "ended")


def on_histories(judge, histories):
    """The figures, and the endings for a reader to check."""
    shares, found = defaultdict(list), []
    for history in histories:
        pairs = history.pairs(judge)
        ended = endings(judge, pairs)
        found += [(earlier.words, later.words) for earlier, later in ended.items()]
        labels = [(outcome, label) for outcome in ("ended", "kept") for label in history.row.get(outcome, ())]
        for outcome, label in labels:
            shares[outcome].append(is_right(history, label, outcome, ended))
        named = {message for _, label in labels for message in label["said"]}
        shares["others ended"] += [t in ended for t in history.texts if t.is_statement and t.message not in named]
        shares["pairs a message"].append(len(pairs) / len(history.row["messages"]))
    return {name: round(mean(values), 4) for name, values in shares.items() if values}, found


def on_written(judge):
    """Without the sketches: each held-out pair goes to the cross-encoder."""
    judged = [
        (pair.label, opinion_of(judge.model.chances(pair.earlier, pair.later))) for pair in written(held_out=True)
    ]
    figures = {"pairs": len(judged)}
    for kind in ("ends", "repeats"):
        figures[f"{kind} found"] = mean(opinion == kind for label, opinion in judged if label == kind)
        figures[f"{kind} right"] = mean(label == kind for label, opinion in judged if opinion == kind)
    figures["endings called compatible"] = mean(opinion == "compatible" for label, opinion in judged if label == "ends")
    return {name: round(value, 3) for name, value in figures.items()}
