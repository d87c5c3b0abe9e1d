"""The labelled pairs: those written for the judge, and those of public chat, which are stored only as references."""

import random
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from scrubjay.english.signs import denies, is_of_the_speaker, numbers_in
from scrubjay_store.judging.cheap_tests import stem_set
from scrubjay_store.judging.cross_encoder import LABELS

HERE = Path(__file__).parent
HELD_OUT_ONE_IN = 16
STANDING_NEIGHBOURS = 5
SLACK = 2000
"""Training also sees pairs that fall this far short of the sketches' threshold."""
COMMON_SHARE = 0.01
"""A word in more than this share of texts, such as "week", doesn't show that two are about one thing."""
SHORT_WORDS = 6


@dataclass(frozen=True)
class Pair:
    earlier: str
    later: str
    label: str
    topic: str

    @property
    def labels(self):
        """`stands` says only that the pair ends nothing."""
        return ("none", "repeats") if self.label == "stands" else (self.label,)


def groups(path):
    text = re.sub(r"(?m)^#.*\n", "", path.read_text(encoding="utf-8"))
    return [group.splitlines() for group in re.split(r"\n\s*\n", text.strip())]


def written(held_out=False):
    """A group is held out whole, by a checksum of its earlier statement."""
    pairs = []
    for path in sorted(HERE.glob("examples/*.txt")):
        for earlier, *lines in groups(path):
            for line in lines:
                label, _, later = line.partition("\t")
                if label not in LABELS or not later:
                    raise ValueError(f"{path.name}: expected a label, a tab and a sentence, not {line!r}")
                if (zlib.crc32(earlier.encode()) % HELD_OUT_ONE_IN == 0) == held_out:
                    pairs.append(Pair(earlier, later, label, path.stem))
    return pairs


def referenced(histories, folder):
    """Each line of FOLDER/SET.tsv is an earlier text, a later one, and a label.

    A text of the set is given as HISTORY/MESSAGE@START-END. Any other is model-written.
    """
    messages = {(h.source, f"{h.row['id']}/{m['id']}"): m["content"] for h in histories for m in h.row["messages"]}

    def quoted(source, reference):
        if not (found := re.fullmatch(r"(\S+)@(\d+)-(\d+)", reference)):
            return reference
        return messages[source, found[1]][int(found[2]) : int(found[3])]

    return [
        Pair(quoted(path.stem, earlier), quoted(path.stem, later), label, path.stem)
        for path in sorted(HERE.glob(f"{folder}/*.tsv"))
        for earlier, later, label in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    ]


def standing():
    """Written chat in which nothing ends, as each person's lines."""
    return [lines for path in sorted(HERE.glob("standing/*.txt")) for lines in groups(path)]


def presumed(sketcher, histories, labelled):
    """The unlabelled neighbours of chat. Those that earlier judges took for endings were read, and few others are."""
    known = {(pair.earlier.lower(), pair.later.lower()) for pair in labelled}
    real = [
        Pair(earlier.words, later.words, "stands", history.source)
        for history in histories
        if history.source == "recall-longmemeval"
        for earlier, later in history.pairs(sketcher, SLACK)
        if (earlier.words.lower(), later.words.lower()) not in known
    ]
    friendly = [pair for lines in standing() for pair in _nearest(sketcher, lines, lines, STANDING_NEIGHBOURS)]
    return real, friendly


def strangers(sketcher, histories):
    """Neighbours between the written chat and the public one. They are about different things, and end nothing."""
    lines = [line for lines in standing() for line in lines]
    texts = [text for history in histories if history.source == "recall-longmemeval" for text in history.texts]
    statements = sorted({text.words for text in texts if text.can_end})
    denials = [text for text in statements if denies(text)]
    of_the_speaker = sorted({text.words for text in texts if is_of_the_speaker(text.words)})
    return [
        *_nearest(sketcher, statements, lines, 2 * STANDING_NEIGHBOURS),
        *_nearest(sketcher, denials, lines, 2),
        *_nearest(sketcher, lines, of_the_speaker[::3], 1),
    ]


def lookalikes(sketcher, histories):
    """Texts of two people that have one form and different topics: two counts, or a denial and some news."""
    chats = [history.texts for history in histories if history.source == "recall-longmemeval"]
    texts = {text.words: stem_set(text.words) for chat in chats for text in chat}
    counts = Counter(stem for stems in texts.values() for stem in stems)
    common = {stem for stem, count in counts.items() if count > COMMON_SHARE * len(texts)}
    # A short one may give a home, a job or an age, which ends with no word in common.
    statements = sorted({t.words for chat in chats for t in chat if t.can_end and len(t.words.split()) >= SHORT_WORDS})
    own = sorted(filter(is_of_the_speaker, texts))
    pairs = [
        *_nearest(sketcher, [*filter(numbers_in, statements)], [*filter(numbers_in, own)], 4),
        *_nearest(sketcher, [*filter(denies, statements)], random.sample(own, len(own) // 5), 1),
        *_nearest(sketcher, random.sample(statements, len(statements) // 20), own[::4], 1),
    ]
    return [pair for pair in pairs if texts[pair.earlier] & texts[pair.later] <= common]


def _nearest(sketcher, earlier, later, count):
    products = sketcher.sketches(later, "later").astype("float32") @ sketcher.sketches(earlier, "earlier").T
    for text, row in zip(later, products, strict=True):
        nearest = [earlier[at] for at in row.argsort()[::-1][: count + 1] if earlier[at] != text][:count]
        yield from (Pair(other, text, "stands", "standing") for other in nearest)
