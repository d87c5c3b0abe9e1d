import random

import pytest

from scrubjay_store.index.packing import BLOCK, Packed, from_json


def restored(packed):
    again = Packed(from_json(list[str]))
    again.restore(memoryview(packed.dump()))
    return again


@pytest.mark.parametrize("seed", range(20))
def test_it_stays_a_dictionary_through_reads_writes_and_restores(seed):
    rng, packed = random.Random(seed), Packed(from_json(list[str]))
    plain = {str(number): [str(number)] for number in range(4 * BLOCK + seed % 2)}
    packed.update({key: list(value) for key, value in plain.items()})
    for step in range(6):
        packed, key = restored(packed), rng.choice(list(plain))
        change = rng.choice(["add", "drop", "replace", "alter"])
        for held in (plain, packed):
            if change == "drop":
                del held[key]
            elif change == "alter":
                held[key].append("more")
            else:
                held[key if change == "replace" else f"new {step}"] = ["new"]
    assert list(restored(packed).items()) == list(plain.items())
