"""Invented messages, each of which states one new fact, and queries about them."""

import random
from collections.abc import Iterator
from itertools import count

QUERY = "Which copper kettle did I get for Noor?"

_DEEDS = ("bought", "repaired", "painted", "borrowed", "found", "built", "cleaned", "ordered", "photographed")
_KINDS = ("wooden", "green", "folding", "antique", "striped", "tiny", "copper", "heavy", "spare", "handmade", "plain")
_THINGS = ("canoe", "lamp", "violin", "ladder", "kettle", "bench", "camera", "rug", "bicycle", "clock", "tent", "desk")
_PEOPLE = ("Imre", "Noor", "Sanna", "Teodor", "Wanjiru", "Yusuf", "Beatriz", "Kenji", "Odile", "Pavel")
_PLACES = ("Tartu", "Ghent", "Cork", "Porto", "Graz", "Leeds", "Malmo", "Turin", "Brno", "Nantes", "Utrecht")


def statements(seed: int = 0) -> Iterator[str]:
    pick = random.Random(seed).choice
    for number in count(1_000):
        thing = f"{pick(_KINDS)} {pick(_THINGS)}"
        yield f"I {pick(_DEEDS)} a {thing} with serial number {number} for {pick(_PEOPLE)} in {pick(_PLACES)}."


def queries(number: int) -> list[str]:
    pick = random.Random(number).choice
    return [f"Which {pick(_KINDS)} {pick(_THINGS)} did I get for {pick(_PEOPLE)}?" for _ in range(number)]
