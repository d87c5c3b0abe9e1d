"""Endings made from real chat, which has few: a speaker restates a habit or a count, and we change its value."""

import random
import re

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
