"""How much an import slows live chat down."""

from itertools import islice
from statistics import median

from benchmarks.datasets import Json
from benchmarks.harness import Bench, latency, new_user, seconds
from benchmarks.invented import statements
from scrubjay.schemas.common import MAX_MESSAGES

WAITING, ROUND_TRIPS = 5_000, 40


def measure(bench: Bench) -> Json:
    """A `wait` round trip on an idle stack, and while at least 5,000 imported messages are pending."""
    texts, importer, waiting = statements(), new_user(), bench.scaled(WAITING)

    def round_trip(user: str) -> float:
        return seconds(bench.say, user, [next(texts)], wait=True)

    def behind_an_import(user: str) -> float:
        while bench.call("GET", "/stats", user_id=importer)["messages"]["pending"] < waiting:
            bench.say(importer, islice(texts, bench.scaled(MAX_MESSAGES)), imported=True)
        return round_trip(user)

    round_trip(new_user())  # The first call warms the models up.
    first, second = new_user(), new_user()
    idle = [round_trip(first) for _ in range(ROUND_TRIPS)]
    busy = [behind_an_import(second) for _ in range(ROUND_TRIPS)]
    bench.drain([importer])
    ratio = round(median(busy) / median(idle), 1)
    return {"waiting": waiting, "idle": latency(idle), "behind_an_import": latency(busy), "ratio_of_medians": ratio}
