"""What the store would end in histories that training never saw, by rule or by the judge. Nothing expires here."""

import re
from collections import defaultdict
from datetime import datetime
from statistics import mean

from benchmarks.extraction import FUNCTION_WORDS, STEM_LENGTH
from scrubjay.candidates import READER_VERSION
from scrubjay_store.domain.fold import fold
from scrubjay_store.domain.records import Message, Origin
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.statements import statements_of
from scrubjay_store.domain.verdicts import citation
from scrubjay_store.judging.judge import opinion_of
from scrubjay_store.judging.neighbours import Neighbours
from scrubjay_store.judging.opinions import verdicts_of
from scrubjay_store.judging.pairing import text_of
from training.judge.chat import extracted
from training.judge.pairs import written

SPACE = Space.new("tenant", "user")


def stems(text):
    return {word[:STEM_LENGTH] for word in re.findall("[a-z0-9]+", text.lower()) if word not in FUNCTION_WORDS}


async def statements_in(screen, messages):
    found, statements = extracted(messages), {}
    for number, sifted in zip(found, await screen.sift(list(found.values())), strict=True):
        said = messages[number]
        origin = Origin(conversation_id=said["conversation_id"], message_id=said["id"], speaker=said.get("name"))
        at = datetime.fromisoformat(said["timestamp"])
        message = Message(
            key=said["id"], origin=origin, role="user", text=said["content"], said_at=at, received_at=at, number=number
        )
        statements |= {s.key: s for s in statements_of(SPACE, message, sifted.extraction, READER_VERSION)}
    return statements


async def judged(judge, statements):
    """The memories, and how many pairs the judge read."""
    findings = Neighbours(SPACE, judge).findings(statements, statements)
    pairs = list({pair for found in findings for pair in found.pairs})
    opinions = dict(zip(pairs, await judge.opinions(pairs), strict=True))
    verdicts = [verdict for found in findings for verdict in verdicts_of(SPACE, found, opinions)]
    return fold(statements.values(), verdicts), len(pairs)


def was_said_in(memory, messages):
    return any(statement.message in messages for statement in memory.statements)


def is_right(memories, label, outcome):
    """A label names messages, and sometimes the words of the statement that it means."""
    words = stems(label.get("words", ""))
    said = [
        memory.ended_by is not None
        for memory in memories
        if was_said_in(memory, label["said"]) and 2 * len(words & stems(text_of(memory.first))) >= len(words)
    ]
    is_ended = all(said) if words else any(said)
    return bool(said) and is_ended == (outcome == "ended")


async def on_histories(judge, screen, histories):
    """The figures, and the endings for a reader to check."""
    shares, endings = defaultdict(list), []
    for history in histories:
        statements = await statements_in(screen, history["messages"])
        memories, pairs = await judged(judge, statements)
        enders = ((memory, citation(memory.ended_by).statement) for memory in memories if memory.ended_by)
        endings += [(text_of(memory.first), text_of(statements[key])) for memory, key in enders]
        labels = [(outcome, label) for outcome in ("ended", "kept") for label in history.get(outcome, ())]
        for outcome, label in labels:
            shares[outcome].append(is_right(memories, label, outcome))
        named = {message for _, label in labels for message in label["said"]}
        shares["others ended"] += [m.ended_by is not None for m in memories if not was_said_in(m, named)]
        shares["pairs a message"].append(pairs / len(history["messages"]))
    return {name: round(mean(values), 4) for name, values in shares.items() if values}, endings


def on_written(judge):
    """Without the sketches: each held-out pair goes to the cross-encoder."""
    answers = [
        (pair.label, opinion_of(judge.model.chances(pair.earlier, pair.later))) for pair in written(held_out=True)
    ]
    figures = {"pairs": len(answers)}
    for kind in ("ends", "repeats"):
        figures[f"{kind} found"] = mean(opinion == kind for label, opinion in answers if label == kind)
        figures[f"{kind} right"] = mean(label == kind for label, opinion in answers if opinion == kind)
    figures["endings called compatible"] = mean(
        opinion == "compatible" for label, opinion in answers if label == "ends"
    )
    return {name: round(value, 3) for name, value in figures.items()}
