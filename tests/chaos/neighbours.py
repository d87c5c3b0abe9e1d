"""Bad neighbours: each loads the stack while a quiet user keeps sending a message and waiting for it."""

import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor

from scrubjay.schemas.common import MAX_TEXT
from tests.stacks import api_client, eventually, say, tenant_client

PATIENCE = 600
FLOODERS = 16


def dense_text(rng, template, characters):
    def sentence():
        return template.format("".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3)))

    return "".join(sentence() for _ in range(characters // len(template.format("x" * 6))))


def dense_messages(api, rng, scale):
    """Two of the longest that the API takes, and several that are just short enough for the live lane."""
    templates = itertools.cycle(["I like {0}. ", "I have a {0}. I sold the {0}. "])
    for number, characters in enumerate([MAX_TEXT] * 2 + [19_000] * 6):
        say(api, f"dense-{number}", dense_text(rng, next(templates), int(characters * scale))).raise_for_status()


def flood(api, _rng, scale):
    """Small requests, as fast as they are accepted: half of them from one user, and half from a new user each."""

    def send(number):
        say(api, f"flood-{number % 2 * number}", f"I visited {number} museums.").raise_for_status()

    with ThreadPoolExecutor(FLOODERS) as callers:
        list(callers.map(send, range(int(2_000 * scale))))


def waits_beside(load, noisy, quiet, rng, scale):
    """The quiet user's round trips, in seconds, until all of the load is done."""

    def all_done():
        messages = noisy.get("/stats").raise_for_status().json()["messages"]
        assert not messages["failed"]
        return not messages["pending"]

    waits = []
    with ThreadPoolExecutor(1) as thread:
        loading = thread.submit(lambda: (load(noisy, rng, scale), eventually(all_done, PATIENCE)))
        while not waits or not loading.done():
            started = time.monotonic()
            reply = say(quiet, f"quiet-{load.__name__}", f"I own {len(waits) + 2} kayaks.", wait=True)
            waits.append(time.monotonic() - started)
            assert reply.status_code == 200, reply.text
            time.sleep(0.1)
        loading.result()
    return waits


def run(stack, seed, *, scale=1.0, longest_wait=None, report=print):
    rng = random.Random(seed)
    with api_client(stack) as api, tenant_client(stack, "greedy") as greedy:
        for name, load, noisy in [
            ("dense messages", dense_messages, api),
            ("a flood from another tenant", flood, greedy),
            ("a flood from the same tenant", flood, api),
        ]:
            waits = sorted(waits_beside(load, noisy, api, rng, scale))
            middle = waits[len(waits) // 2]
            report(f"Beside {name}, {len(waits)} waits took {middle:.2f} s in the median and {waits[-1]:.2f} s at most")
            assert longest_wait is None or waits[-1] < longest_wait
