"""Seeded fuzzing of all that reads a caller's text. `python -m tests.unit.fuzz.fuzzing TARGET [SEED] [ROUNDS]`."""

import json
import random
import resource
import sys
import tempfile
from pathlib import Path

from pydantic import ValidationError

from scrubjay.candidates import REDACTED
from scrubjay.importers import Unreadable, formats
from scrubjay.importers.items import Turn
from scrubjay.schemas.common import MAX_TEXT
from scrubjay.schemas.messages import NewMessages
from scrubjay_gateway.redaction import redact, redact_metadata
from scrubjay_gateway.redaction.other_wordings import without_lookalikes
from scrubjay_store.domain.redactions import masked, spans_between

MEMORY_BYTES = 512 * 2**20
SAMPLES = Path(__file__).parents[1] / "scrubjay/importers/samples"
NAMES = """role type content parts text data kwargs lc id item transcript audio thought tool_calls timestamp sent_at
    metadata name value messages mapping chat_messages memory results password headers Cookie""".split()  # noqa: SIM905
WORDS = ["user", "model", "human", "tool", "text", "input_audio", "Hi", "", " ", "2025-03-01", "İ", "\0", "$ne"]
SCALARS = [*WORDS, None, True, 0, -1, 1.5, 1e300, 1740819600, 10**30]
FRAGMENTS = [
    *"aA1.,:=/-_@!?*'\"\n ([;\\#İ是",
    "key",
    "pw",
    "PIN ",
    "password",
    " is ",
    "://",
    "Cookie: ",
    "4821",
    REDACTED,
]
SPEECH = [
    {"role": "user", "content": "Hi"},
    {"role": "model", "parts": [{"text": "Hi"}]},
    {"type": "human", "data": {"content": [{"type": "text", "text": "Hi"}]}},
    {"role": "user", "content": [{"type": "input_audio", "transcript": "Hi"}], "sent_at": "2025-03-01"},
]


def anything(chance, depth=3):
    kind = chance.randrange(4 if depth else 1)
    if kind < 2:
        return chance.choice(SCALARS)
    values = [anything(chance, depth - 1) for _ in range(chance.randrange(4))]
    return values if kind == 2 else {chance.choice(NAMES): value for value in values}


def damaged(chance, value):
    """With one thing in it replaced, added or taken out."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        return anything(chance)
    if isinstance(value, list):
        place = chance.randrange(len(value))
        return [*value[:place], damaged(chance, value[place]), *value[place + 1 :]]
    name = chance.choice([*value, chance.choice(NAMES)])
    rest = {key: item for key, item in value.items() if key != name}
    return rest if chance.random() < 0.2 else rest | {name: damaged(chance, value.get(name))}


def shapes(chance):
    """An item is refused by its number, stored or counted, and the client's copy of it reads the same."""
    item = damaged(chance, chance.choice(SPEECH))
    try:
        request = NewMessages(user_id="ana", messages=[item])
    except ValidationError as refusal:
        assert all(error["loc"][:2] == ("messages", 0) for error in refusal.errors()), item
        return
    assert bool(request.messages[0].content.strip()) != bool(request.skipped()), item
    assert NewMessages.model_validate_json(request.model_dump_json(exclude_unset=True)) == request, item


def importers(chance):
    """A damaged file gives turns that are fit to send, and reports. It raises nothing else."""
    sample = chance.choice([*sorted(SAMPLES.glob("*.json")), None])
    written = json.dumps(damaged(chance, json.loads(sample.read_bytes()) if sample else SPEECH)).encode()
    if chance.random() < 0.3:
        place = chance.randrange(len(written))
        written = written[:place] + chance.choice([b"", b"\xff", b"[" * 5_000, b"\n"]) + written[place + 1 :]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "chat.json")).write_bytes(written)
        try:
            items = list(formats.read(path))
        except Unreadable:
            return
    for turn in (item for item in items if isinstance(item, Turn)):
        assert turn.message["role"] in ("user", "assistant"), written
        assert 0 < len(turn.message["content"]) <= MAX_TEXT, written


def redaction(chance):
    """A labelled secret goes whatever is around it, and the store can tell what was masked."""
    noise = "".join(chance.choices(FRAGMENTS, k=chance.randint(1, 12))) * chance.choice([1, 1, 1, 40])
    text = f"{noise}\n\nWell then. My password is Juniper77 for now.\n\n{noise}"
    redacted = redact(text, noise)
    assert "Juniper77" not in redacted, text
    for wording in (redacted, without_lookalikes(redacted)):
        assert masked(text, spans_between(text, wording)) == wording, text
    metadata = {"any": anything(chance), "password": {chance.choice(NAMES): [anything(chance), "Juniper77"]}}
    assert "Juniper77" not in json.dumps(redact_metadata(metadata)), metadata


TARGETS = {target.__name__: target for target in (shapes, importers, redaction)}


def main(target, seed="1", rounds="1500"):
    if sys.platform == "linux":  # macOS does not enforce it.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    chance = random.Random(int(seed))
    for _ in range(int(rounds)):
        TARGETS[target](chance)


if __name__ == "__main__":
    main(*sys.argv[1:])
