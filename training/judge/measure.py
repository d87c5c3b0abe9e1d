"""What the store would end in histories that training never saw: `python -m training.judge.measure DATA`.

It runs the extractor, the screen, the rules and the judge in one process. Nothing expires here.
"""

import argparse
import asyncio
import re
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from statistics import mean

import msgspec

from benchmarks.extraction import FUNCTION_WORDS, STEM_LENGTH
from scrubjay.candidates import READER_VERSION
from scrubjay.settings import Settings
from scrubjay_store.domain.fold import fold
from scrubjay_store.domain.records import Message, Origin, Statement
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.statements import statements_of
from scrubjay_store.domain.verdicts import ending
from scrubjay_store.judging.judge import load_judge
from scrubjay_store.judging.neighbours import Neighbours
from scrubjay_store.judging.opinions import verdicts_of
from scrubjay_store.judging.pairing import text_of
from scrubjay_store.judging.screen.screen import Screen
from training.judge.chat import Chat, extracted
from training.judge.pairs import written

DEVELOPMENT = {
    "changes-stated": slice(None),
    "changes-updates": slice(None),
    "changes-implied": slice(None),
    "recall-longmemeval": slice(40, 50),
    "recall-locomo": slice(4, None),
}
TEST = {"recall-longmemeval": slice(50, None), "recall-locomo": slice(4)}
"""Look at these only once the weights and thresholds are chosen."""
SPACE = msgspec.structs.replace(Space.new("tenant", "user"), secret=b"the same for all that is cached")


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


async def cached_statements(screen, messages, path):
    """Reading takes most of the time. Empty the cache when the extractor or the screen changes."""
    if path is None:
        return await statements_in(screen, messages)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.msgpack.encode(await statements_in(screen, messages)))
    return msgspec.msgpack.decode(path.read_bytes(), type=dict[str, Statement])


async def judged(judge, statements):
    """The memories, and how many pairs the judge read."""
    findings = Neighbours(SPACE, judge).findings(statements, statements)
    pairs = list({pair for found in findings for pair in found.pairs})
    opinions = dict(zip(pairs, await judge.opinions(pairs), strict=True))
    verdicts = [verdict for found in findings for verdict in verdicts_of(SPACE, found, opinions)]
    return [period for period in fold(statements.values(), verdicts) if period.is_memory], len(pairs)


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


def shares_in(history, memories):
    """Each figure's name, with one outcome that counts towards it."""
    labels = [(outcome, label) for outcome in ("ended", "kept") for label in history.get(outcome, ())]
    yield from ((outcome, is_right(memories, label, outcome)) for outcome, label in labels)
    named = {message for _, label in labels for message in label["said"]}
    yield from (("others ended", m.ended_by is not None) for m in memories if not was_said_in(m, named))


def quoted(statement, history):
    """What the judge read, and the whole sentence that it came from."""
    text = next(message["content"] for message in history["messages"] if message["id"] == statement.message)
    start, end = statement.span
    sentence = re.split(r"[.!?]\s", text[:start])[-1] + text[start:end] + re.split(r"[.!?]\s", text[end:])[0]
    return f"{text_of(statement)}  [{' '.join(sentence.split())}]"


def endings_in(history, statements, memories, *, near):
    """For a reader to check. The near ones are those that left a memory in doubt."""
    for memory in memories:
        if cause := memory.ended_by or (near and memory.questioned_by):
            found = ending(cause)
            how = f"ended by {found.by}" if memory.ended_by else "in doubt"
            yield f"{how}: {quoted(memory.first, history)}\n    {quoted(statements[found.statement], history)}"


async def on_written(judge):
    """Without the sketches: each held-out pair goes to the cross-encoder."""
    pairs = written(held_out=True)
    opinions = await judge.opinions([(pair.earlier, pair.later) for pair in pairs])
    answers = [(pair.label, opinion) for pair, opinion in zip(pairs, opinions, strict=True)]
    figures = {"pairs": len(answers)}
    for kind in ("ends", "repeats"):
        figures[f"{kind} found"] = mean(opinion == kind for label, opinion in answers if label == kind)
        figures[f"{kind} right"] = mean(label == kind for label, opinion in answers if opinion == kind)
    return {name: round(value, 3) for name, value in figures.items()}


async def report(arguments):
    judge, screen, chat = load_judge(Settings()), Screen(Settings()), Chat(arguments.data)
    print("written", await on_written(judge))
    for source, part in (TEST if arguments.test else DEVELOPMENT).items():
        shares, endings = defaultdict(list), []
        for history in chat.rows(source)[part]:
            path = arguments.cache and arguments.cache / source / history["id"]
            statements = await cached_statements(screen, history["messages"], path)
            memories, pairs = await judged(judge, statements)
            endings += endings_in(history, statements, memories, near=arguments.near)
            for name, value in (*shares_in(history, memories), ("pairs a message", pairs / len(history["messages"]))):
                shares[name].append(value)
        print(source, {name: round(mean(values), 4) for name, values in shares.items()}, flush=True)
        print(*endings if source in arguments.endings else (), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.judge.measure", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/judge.md)")
    parser.add_argument("--test", action="store_true", help="measure the test histories, not the development ones")
    parser.add_argument("--endings", nargs="+", default=[*TEST], metavar="SET", help="print the endings in these sets")
    parser.add_argument("--near", action="store_true", help="also print what the judge was unsure of")
    parser.add_argument("--cache", type=Path, help="a folder that keeps what the extractor and the screen found")
    asyncio.run(report(parser.parse_args()))
