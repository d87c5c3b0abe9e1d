"""The public evaluation sets, read from their original files or from JSON Lines (docs/benchmarks.md)."""

import gzip
import json
import random
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec

Json = dict[str, Any]

LONGMEMEVAL_SAMPLE = 60
CHANGES = ("changes-stated", "changes-updates", "changes-implied")
SOURCES = {
    **{name: f"{name}.jsonl, laid out as docs/benchmarks.md says," for name in CHANGES},
    "locomo": "data/locomo10.json from https://github.com/snap-research/locomo",
    "longmemeval": "longmemeval_s_cleaned.json from https://huggingface.co/datasets/xiaowu0162/longmemeval-cleaned",
    "preferences": "the folder benchmark_dataset/explicit_preference from https://github.com/amazon-science/PrefEval",
}


class MissingData(Exception):
    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(f"Put {SOURCES[name]} in {folder}, or name another folder with --data.")


class Question(msgspec.Struct):
    question: str
    evidence: list[str]
    """Message ids."""
    category: str
    asked_at: datetime | None = None
    answer: str = ""


class Label(msgspec.Struct):
    """Something that was said, and has since ended or still stands."""

    said: list[str]
    """Message ids."""
    words: str = ""
    """What it is about, where those messages say other things too."""


class History(msgspec.Struct):
    id: str
    messages: list[Json]
    """As `POST /messages` takes them, each with its `conversation_id`."""
    questions: list[Question] = []
    ended: list[Label] = []
    kept: list[Label] = []


def histories(folder: Path, name: str) -> list[History]:
    if name == "preferences":
        return _preferences(folder)
    if rows := json_lines(folder, name if name in CHANGES else f"recall-{name}"):
        return msgspec.convert(rows, list[History])
    if name in CHANGES:
        raise MissingData(name, folder)
    pattern, read = {"locomo": ("locomo10.json", _locomo), "longmemeval": ("longmemeval_s*", _longmemeval)}[name]
    if not (path := min(folder.glob(pattern), default=None)):
        raise MissingData(name, folder)
    return list(read(json.loads(path.read_bytes())))


def json_lines(folder: Path, stem: str) -> list[Json]:
    if not (path := min(folder.glob(f"{stem}.jsonl*"), default=None)):
        return []
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in data.splitlines() if line.strip()]


def _turn(id_: str, conversation: str, role: str, content: str, began: datetime, place: int) -> Json:
    """Both sets date a session, not its turns."""
    said_at = (began + timedelta(seconds=30 * place)).isoformat()
    return {"id": id_, "conversation_id": conversation, "role": role, "content": content, "timestamp": said_at}


def _locomo(samples: list[Json]) -> Iterator[History]:
    for sample in samples:
        sessions, messages = sample["conversation"], []
        for session in filter(re.compile(r"session_\d+").fullmatch, sessions):
            began = datetime.strptime(sessions[f"{session}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
            for place, turn in enumerate(sessions[session]):
                text = turn["text"] + (f" [photo: {turn['blip_caption']}]" if turn.get("blip_caption") else "")
                messages.append(_turn(turn["dia_id"], session, "user", text, began, place) | {"name": turn["speaker"]})
        ids, questions = {message["id"] for message in messages}, []
        for qa in sample["qa"]:
            evidence = sorted(ids.intersection(re.findall(r"D\d+:\d+", " ".join(qa["evidence"]))))
            # Category 5 has no answer in the chat.
            if evidence and qa["category"] != 5:
                questions.append(
                    Question(qa["question"], evidence, str(qa["category"]), answer=str(qa.get("answer", "")))
                )
        yield History(sample["sample_id"], messages, questions)


def _longmemeval(samples: list[Json]) -> Iterator[History]:
    def moment(text: str) -> datetime:
        return datetime.strptime(text, "%Y/%m/%d (%a) %H:%M").replace(tzinfo=UTC)

    answerable = [
        sample
        for sample in samples
        if not sample["question_id"].endswith("_abs")
        and any(turn.get("has_answer") for session in sample["haystack_sessions"] for turn in session)
    ]
    for sample in random.Random(0).sample(answerable, min(LONGMEMEVAL_SAMPLE, len(answerable))):
        messages, evidence = [], []
        for number, (session, date) in enumerate(
            zip(sample["haystack_sessions"], sample["haystack_dates"], strict=True)
        ):
            for place, turn in enumerate(session):
                id_ = f"s{number}:{place}"
                messages.append(_turn(id_, f"s{number}", turn["role"], turn["content"], moment(date), place))
                evidence += [id_] if turn.get("has_answer") else []
        question = Question(
            sample["question"],
            evidence,
            sample["question_type"],
            moment(sample["question_date"]),
            str(sample.get("answer", "")),
        )
        yield History(sample["question_id"], messages, [question])


def _preferences(folder: Path) -> list[History]:
    """Each user states one preference on each topic, after 100 turns of LoCoMo's chat, and then asks for advice."""
    rows = json_lines(folder, "preferences") or [
        {"topic": path.stem, "content": row["preference"], "question": row["question"]}
        for path in sorted(folder.glob("explicit_preference/*.json"))
        for row in json.loads(path.read_bytes())
    ]
    if not rows:
        raise MissingData("preferences", folder)
    topics: dict[str, list[Json]] = {}
    for row in rows:
        topics.setdefault(row["topic"], []).append(row)
    chat = [message["content"] for history in histories(folder, "locomo") for message in history.messages]
    users = []
    for user, stated in enumerate(zip(*topics.values(), strict=False)):
        turns = [("chat", f"chat{n}", text) for n, text in enumerate(chat[100 * user : 100 * user + 100])]
        turns += [(row["topic"], row["topic"], row["content"]) for row in stated]
        messages = [{"id": id_, "conversation_id": c, "role": "user", "content": text} for c, id_, text in turns]
        users.append(History(str(user), messages, [Question(r["question"], [r["topic"]], r["topic"]) for r in stated]))
    return users
