"""Retypes a sentence as someone else might, so that neither its case, a filler nor a slip decides."""

import random
import re

OPENINGS = ("By the way, ", "Honestly, ", "Well, ", "Yeah, ", "Oh, and ", "So ", "Also, ", "FYI ", "Hey, ", "ok so ")
ENDINGS = (" lol", " by the way", ", you know", " tbh", ", to be honest", " haha", " though")


def _with_a_slip(text):
    """One letter of a long word is dropped, or swapped with the next."""
    places = [at for word in re.finditer("[a-z]{6,}", text) for at in range(word.start() + 2, word.end() - 1)]
    if not places:
        return text
    at = random.choice(places)
    return text[:at] + text[at + 1] + random.choice(("", text[at])) + text[at + 2 :]


def retyped(text):
    if random.random() < 0.1:
        text = random.choice(OPENINGS) + (text if re.match(r"I\b", text) else text[0].lower() + text[1:])
    if random.random() < 0.05 and text[-1].isalnum():
        text += random.choice(ENDINGS)
    if random.random() < 0.15:
        text = text.replace("I'm ", "I am ").replace("I've ", "I have ").replace("don't ", "do not ")
    if random.random() < 0.06:
        text = _with_a_slip(text)
    if random.random() < 0.08:
        text = text.replace("'", "").rstrip("?")
    return text.lower() if random.random() < 0.2 else text
