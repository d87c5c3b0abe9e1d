"""Public chat as the judge meets it: read by the extractor, and split into what training may and may not see."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.datasets import json_lines
from scrubjay.assets import spacy_model
from scrubjay.candidates import Turn
from scrubjay.settings import Settings
from scrubjay_extractor.pipeline import Extractor

TRAINING = {"changes-stated": 3, "recall-longmemeval": 40}
"""How many of a set's first histories training may see. It sees nothing of any other set."""
MEASURED = ("changes-stated", "changes-updates", "changes-implied", "recall-longmemeval", "recall-locomo")


@dataclass(frozen=True)
class Text:
    """A statement or a remark."""

    words: str
    message: str
    number: int
    span: tuple[int, int]
    speaker: str | None
    is_statement: bool
    can_end: bool


@dataclass
class History:
    source: str
    row: dict
    texts: list[Text]

    def pairs(self, judge, slack=0):
        """The (earlier, later) texts that the store would show to the judge."""
        earlier = [text for text in self.texts if text.can_end]
        if not earlier:
            return []
        least = judge.threshold - slack
        ours = judge.sketches([text.words for text in earlier], "earlier").astype(np.float32)
        products = judge.sketches([text.words for text in self.texts], "later").astype(np.float32) @ ours.T
        found = []
        for later, row in zip(self.texts, products, strict=True):
            near = (earlier[at] for at in np.argsort(-row, kind="stable")[: (row >= least).sum()])
            found += [(text, later) for text in near if may_pair(text, later)][: judge.most]
        return found


def may_pair(earlier, later):
    return earlier.number < later.number and earlier.speaker == later.speaker and earlier.words != later.words


class Chat:
    def __init__(self, data: Path):
        self.data = data

    def held_out(self, source):
        return self.rows(source)[TRAINING.get(source, 0) :]

    def training(self):
        """LongMemEval reuses conversations, so those that a held-out history also has are left out."""
        unseen = {
            message["content"]
            for source in MEASURED
            if source != "changes-stated"
            for row in self.held_out(source)
            for message in row["messages"]
        }
        return [
            History(
                source, row, [t for t in _texts(row["messages"]) if row["messages"][t.number]["content"] not in unseen]
            )
            for source, count in TRAINING.items()
            for row in self.rows(source)[:count]
        ]

    def rows(self, source):
        if not (rows := json_lines(self.data, source)):
            raise SystemExit(f"{self.data} holds no {source}.jsonl or {source}.jsonl.gz.")
        return rows


@cache
def _extractor():
    return Extractor(spacy_model(Settings()))


def extracted(messages):
    """What the extractor finds in each of the user's messages, by the message's number."""
    turns, own = {}, {}
    for number, message in enumerate(messages):
        before = messages[number - 1] if number else {}
        voice = message["conversation_id"], message.get("name")
        if message["role"] == "user":
            answers = before.get("conversation_id") == voice[0] and (
                before["role"] != "user" or before.get("name") != voice[1]
            )
            turns[number] = Turn(
                text=message["content"],
                said_at=datetime.fromisoformat(message["timestamp"]),
                speaker=message.get("name"),
                previous=before["content"][-1000:] if answers else None,
                own_previous=own.get(voice),
            )
            own[voice] = message["content"][-1000:]
    return dict(zip(turns, _extractor().extract(list(turns.values())), strict=True))


def _texts(messages):
    texts = []
    for number, found in extracted(messages).items():
        where, speaker = (messages[number]["id"], number), messages[number].get("name")
        texts += [Text(c.fact, *where, c.span, speaker, True, c.lasts != "past") for c in found.candidates]
        texts += [Text(r.text, *where, r.span, speaker, False, False) for r in found.remarks]
    return texts
