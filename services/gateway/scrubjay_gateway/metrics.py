"""What Prometheus scrapes. Each gateway hears of every commit, so take the maximum of the pipeline's series."""

from collections.abc import Mapping

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics, generate_latest

from scrubjay.bus.payloads import LANES
from scrubjay_gateway.reader_metrics import reader_metrics
from scrubjay_store.facade import Store

disable_created_metrics()  # type: ignore[no-untyped-call]

REQUESTS = Histogram(
    "scrubjay_request_seconds",
    "HTTP requests to this gateway.",
    ["method", "route", "status"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30),
)
MESSAGES = Counter("scrubjay_messages", "Messages that the workers finished.", ["status"])
OUTCOMES = Counter("scrubjay_outcomes", "Candidates, by what became of them.", ["outcome"])
PROXY = Counter("scrubjay_proxy", "The chat proxy's reads and writes of memory.", ["step", "outcome"])
PENDING = Gauge("scrubjay_pending_messages", "Messages that are accepted and not yet done.", ["lane"])
OLDEST = Gauge("scrubjay_oldest_pending_seconds", "How long the oldest pending message has waited.", ["lane"])
FAILED = Gauge("scrubjay_failed_messages", "Messages that wait for a retry.")
REREADING = Gauge("scrubjay_rereading_messages", "Messages that an older version read, and that are to be read again.")
READY = Gauge("scrubjay_ready", "1 for each part that `/readyz?pipeline=true` finds well.", ["part"])


def count_commit(counts: Mapping[str, int]) -> None:
    for name, count in counts.items():
        (MESSAGES if name in ("done", "failed") else OUTCOMES).labels(name).inc(count)


async def scrape(store: Store) -> bytes:
    readiness = await store.health.readiness(pipeline=True)
    checks = readiness.checks
    READY.clear()
    for part, state in checks.items():
        READY.labels(part).set(state == "ok")
    if checks["mongodb"] == "ok":
        REREADING.set(readiness.rereading)
        FAILED.set(await store.backlog.failed())
        for lane in LANES:
            PENDING.labels(lane).set(await store.backlog.size(lane))
            OLDEST.labels(lane).set(await store.backlog.oldest_seconds(lane))
    return generate_latest() + (await reader_metrics(store, readiness.reader) if readiness.reader else b"")
