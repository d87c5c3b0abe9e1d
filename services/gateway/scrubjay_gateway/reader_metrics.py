"""What the language model has cost. The store keeps the totals, so every gateway reports the same."""

from prometheus_client import CollectorRegistry, Counter, Gauge, generate_latest

from scrubjay.schemas.admin import ReaderProgress
from scrubjay_store.facade import Store


async def reader_metrics(store: Store, progress: ReaderProgress) -> bytes:
    ledger, registry = await store.health.reader_ledger(), CollectorRegistry()
    assert ledger is not None

    def counter(name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"scrubjay_reader_{name}", meaning, labels, registry=registry)

    counter("calls", "Calls to the language model, failed ones too.").inc(ledger.calls)
    tokens = counter("tokens", "Tokens, as the language model's server counted them.", "kind")
    tokens.labels("prompt").inc(ledger.prompt_tokens)
    tokens.labels("completion").inc(ledger.completion_tokens)
    proposals = counter("proposals", "Facts and changes that the language model proposed.", "outcome")
    proposals.labels("accepted").inc(ledger.accepted)
    proposals.labels("dropped").inc(ledger.dropped)
    counter("unanswered_messages", "Messages that the language model kept failing on.").inc(ledger.unanswered)
    Gauge("scrubjay_reader_waiting_messages", "Messages that it has yet to read.", registry=registry).set(
        progress.waiting
    )
    Gauge("scrubjay_reader_up", "0 if it is down or distrusted.", registry=registry).set(progress.problem is None)
    return generate_latest(registry)
