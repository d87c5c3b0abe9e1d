"""The half of the public data that training may see."""

from datetime import UTC, datetime

from benchmarks.datasets import json_lines
from scrubjay.assets import spacy_model
from scrubjay.candidates import Turn
from scrubjay.english.language import sentence_spans
from scrubjay.settings import Settings
from scrubjay_extractor.pipeline import Extractor
from training.screen.examples import referenced

HISTORIES = {"recall-longmemeval": 40, "changes-stated": 3}
"""How many of a set's first histories."""
ROWS = ("requests", "chatter", "prompts")
"""Of these, every other row, from the first."""


def _rows(data, source):
    if not (rows := json_lines(data, source)):
        raise SystemExit(f"{data} holds no {source}.jsonl or {source}.jsonl.gz.")
    return rows[: HISTORIES[source]] if source in HISTORIES else rows[::2]


def _turns(data, source):
    """Each as its text and the turn before."""
    if source in ROWS:
        return [(row["content"], row.get("before")) for row in _rows(data, source)]
    # LongMemEval reuses conversations, so those that other histories have too are left out.
    others = json_lines(data, source)[HISTORIES[source] :] + json_lines(data, "changes-updates")
    unseen = {message["content"] for history in others for message in history["messages"]}
    return [
        (message["content"], before["content"][-1000:] if before.get("role") == "assistant" else None)
        for history in _rows(data, source)
        for before, message in zip([{}, *history["messages"]], history["messages"], strict=False)
        if message["role"] == "user" and message["content"] not in unseen
    ]


def candidates(data):
    """Those of the extractor's candidates that have a label."""
    extractor, now, labelled = Extractor(spacy_model(Settings())), datetime.now(UTC), []
    for source in (*HISTORIES, *ROWS):
        turns = [Turn(text=text, previous=before, said_at=now) for text, before in _turns(data, source)]
        labelled += referenced(source, [found.fact for read in extractor.extract(turns) for found in read.candidates])
    return labelled


def idle_sentences(data):
    """Requests and chatter, whole. The few that state a fact do no harm."""
    texts = [row["content"] for source in ("requests", "chatter") for row in _rows(data, source)]
    return [text[start:end].rstrip("?") for text in texts for start, end in list(sentence_spans(text))[:1]]


def personas(data):
    """XPersona's sentences. The set's other rows, from xSID, have a licence that weights may not learn from."""
    return [row["content"].rstrip(".。 ") for row in _rows(data, "languages") if row["fact"]]
