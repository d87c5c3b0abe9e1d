"""The chaos run: the same scripts twice, first undisturbed and then with one fault after another."""

import random
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from itertools import islice

from tests.chaos.player import Player, verify
from tests.chaos.rig import PROCESSES, SERVERS
from tests.chaos.script import scripts
from tests.stacks import api_client

CALLERS = 8


def faults(rig, rng, *, thorough):
    kills = [partial(rig.kill, name) for name in PROCESSES]
    cuts = [partial(rig.cut, name) for name in SERVERS]
    freezes = [partial(rig.freeze, name, rng.randint(2, 12) if thorough else 1) for name in PROCESSES]
    plan = [*cuts, *freezes, *kills, partial(rig.wipe)]
    return plan + rng.choices([*kills, *kills, *cuts, *freezes], k=20) if thorough else plan


def play(player, plays, disturbances=(lambda: None,), rng=random):
    """Play in as many rounds as there are disturbances, each of which strikes in the middle of its round."""
    rounds = len(disturbances)
    callers = ThreadPoolExecutor(CALLERS)
    try:
        for number, disturb in enumerate(disturbances):
            calls = []
            for script in plays:
                start, end = (len(script.steps) * edge // rounds for edge in (number, number + 1))
                calls.append(callers.submit(player.play, script, script.steps[start:end]))
            list(islice(as_completed(calls), rng.randint(1, max(1, len(calls) // 2))))
            disturb()
            for call in calls:
                call.result()
    finally:
        callers.shutdown(wait=False, cancel_futures=True)


def run(rig, messages, seed, *, thorough, report=print):
    rng = random.Random(seed)
    plays = scripts(messages, seed, per_user=min(100, messages // CALLERS))

    def announced(fault):
        report(" ".join(map(str, (fault.func.__name__, *fault.args))))
        fault()

    with api_client(rig.stack) as api:
        calm, shaken = Player([api], "calm-"), Player([api], "shaken-")
        report(f"Playing {messages:,} messages of {len(plays)} users, undisturbed (seed {seed})")
        play(calm, plays)
        calm.settle()
        plan = faults(rig, rng, thorough=thorough)
        report(f"Playing them again, with {len(plan)} faults")
        play(shaken, plays, [partial(announced, fault) for fault in plan], rng)
        verify(rig.stack.settings, plays, shaken, calm)
        changes = sum(step.action != "say" for script in plays for step in script.steps)
        report(
            f"Passed. After {changes:,} edits and erasures and {shaken.repeats:,} repeated calls, every message is "
            f"done, the {sum(len(shaken.outcome(script)[1]) for script in plays):,} memories equal the undisturbed "
            f"run's, and none of {sum(len(script.erased) for script in plays):,} erased words is in any collection."
        )
