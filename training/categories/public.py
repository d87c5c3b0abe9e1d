"""Sentences of real chat, as the half that training may see and the half that it may not."""

from benchmarks.datasets import json_lines
from scrubjay.english.language import is_foreign, sentence_spans
from scrubjay_store.judging.categories.wordlists import plain
from training.screen.examples import checksum

HISTORIES = {"recall-longmemeval": 30, "changes-stated": 3}
"""Training sees this many of a set's first histories."""
ROWS = ("requests", "chatter", "prompts")
"""And every other row of these, from the first."""
TRAINED = {
    "recall-longmemeval user": 12000,
    "recall-longmemeval assistant": 9000,
    "changes-stated user": 1500,
    "requests": 1000,
    "chatter": 1000,
    "prompts": 1000,
}
"""How many sentences of each, at most."""


def rows_of(data, source):
    if not (rows := json_lines(data, source)):
        raise SystemExit(f"{data} holds no {source}.jsonl or {source}.jsonl.gz.")
    return rows


def sentences_of(texts):
    """Each once, in an order that looks random and never changes."""
    found = {plain(text[start:end]) for text in texts for start, end in sentence_spans(text)}
    return sorted((text for text in found if any(map(str.isalpha, text))), key=lambda text: (checksum(text), text))


def halves(data):
    """For each source, the sentences for training and those that are only in the other half."""
    texts = {}
    for source, count in HISTORIES.items():
        rows = rows_of(data, source)
        for role in ("user", "assistant"):
            texts[f"{source} {role}"] = [
                [m["content"] for history in half for m in history["messages"] if m["role"] == role]
                for half in (rows[:count], rows[count:])
            ]
    for source in ROWS:
        contents = [row["content"] for row in rows_of(data, source)]
        texts[source] = [contents[::2], contents[1::2]]
    split = {}
    for source, limit in TRAINED.items():
        first, second = map(sentences_of, texts[source])
        seen = set(first)
        split[source] = [t for t in first if not is_foreign(t)][:limit], [t for t in second if t not in seen]
    return split
