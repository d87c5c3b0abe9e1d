"""Pairs made by altering others: a new value in a count, a taste that followed another, and swapped endings."""

import random
import re
from collections import defaultdict

from scrubjay_store.judging.cheap_tests import stem_set
from training.judge.pairs import Pair

NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
VALUE = re.compile(
    rf"(?<=[ $])(\d{{1,3}}(?=(,000|:\d\d)? ([a-z]|[AP]M))|({'|'.join(NUMBERS)})(?= )"
    rf"|(?<=every )({'|'.join(DAYS)})|({'|'.join(DAYS)})(?=s))"
)
STATE = re.compile(
    r"(I've|I have|I'm (currently|on|at|up)|I (usually|always|currently|take|work|wake|go|live)|My \w+ is) "
)
NO_STATE = re.compile(r"\b(ago|last|like|thinking|meaning|recently)\b")
SHARED_WORDS = 0.6
LIKING = re.compile(r"I(?:'m| am)? (?:really )?(?:like|love|enjoy|into|a (?:big )?fan of) (.+)")
LIKING_STEMS = stem_set("like love enjoy need remind")
FORMER = ("I used to like", "I used to really like", "I used to love", "I used to be really into", "I used to prefer")
TURNS = (", but now ", ", but lately, ", ", but these days ", " but ")
PRESENT = ("I'm really into {}", "I'm much more into {}", "I prefer {}", "I'm all about {}", "{} is more my thing")


def other_value(value):
    if value.isdigit():
        return str(int(value) + random.randint(1, max(3, int(value) // 2)))
    return random.choice([other for other in (DAYS if value in DAYS else NUMBERS) if other != value])


def restatements(history):
    """Each statement of a value, with the texts of its own or a later message that say it again."""
    words = {text: set(re.findall(r"\w+", text.words.lower())) for text in history.texts}
    for earlier in history.texts:
        if earlier.can_end and STATE.match(earlier.words) and not NO_STATE.search(earlier.words):
            for value in VALUE.finditer(earlier.words):
                for later in history.texts:
                    again = [found for found in VALUE.finditer(later.words) if found[0] == value[0]]
                    shares = len(words[earlier] & words[later]) >= SHARED_WORDS * len(words[earlier])
                    if len(again) == 1 and shares and 0 <= later.number - earlier.number < 12:
                        yield earlier.words, value, later.words, again[0]


def altered(found):
    """Either text may get the new value. Where both do, nothing has changed."""
    pairs = []
    for earlier, value, later, again in found:
        other = other_value(value[0])
        new_earlier = earlier[: value.start()] + other + earlier[value.end() :]
        new_later = later[: again.start()] + other + later[again.end() :]
        pairs.append(
            Pair(*((earlier, new_later) if random.random() < 0.75 else (new_earlier, later)), "ends", "altered")
        )
        pairs.append(Pair(new_earlier, new_later, "stands", "altered"))
    return pairs


def turnabouts(labelled):
    """A statement of two tastes ends with the present one. To drop the former one again changes nothing."""
    tastes = [(pair, found[1]) for pair in labelled if (found := LIKING.fullmatch(pair.earlier))]
    dropped = [(pair, liked) for pair, liked in tastes if pair.label == "ends"]
    pairs = []
    for pair, liked in dropped[::2] + [taste for taste in tastes if taste[0].label == "none"][::4]:
        other, former = random.choice([taste for taste in dropped if taste[1] != liked])
        earlier = f"{random.choice(FORMER)} {former}{random.choice(TURNS)}{random.choice(PRESENT).format(liked)}"
        pairs.append(Pair(earlier, pair.later, pair.label, "turnabouts"))
        if pair.label == "ends":
            gone = f"{random.choice(FORMER)} {liked}, but I've moved on"
            kept = Pair(earlier, other.later, "stands", "turnabouts")
            pairs.append(random.choice([Pair(earlier, gone, "ends", "turnabouts"), kept]))
    return pairs


def swapped(labelled, count):
    """A sentence that ends one statement, beside another of its file with which it shares no word.

    Without these the model learns which sentences sound like endings, and not what they end.
    """
    statements, endings = defaultdict(list), [pair for pair in labelled if pair.label == "ends"]
    for pair in labelled:
        statements[pair.topic].append(pair.earlier)
    pairs = []
    for pair in random.sample(endings, count):
        other = random.choice(statements[pair.topic])
        if stem_set(other).isdisjoint(stem_set(pair.earlier) - LIKING_STEMS | stem_set(pair.later) - LIKING_STEMS):
            pairs.append(Pair(other, pair.later, "stands", "swapped"))
    return pairs
