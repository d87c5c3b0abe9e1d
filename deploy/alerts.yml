# Example Prometheus rules. Every gateway reports the whole pipeline, hence `max` and `min` rather than `sum`.
groups:
  - name: scrubjay
    rules:
      - alert: ScrubjayUnreachable
        expr: absent(scrubjay_ready)
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No gateway answers /metrics.

      - alert: ScrubjayPartDown
        expr: min by (part) (scrubjay_ready) == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.part }} is not well. /readyz?pipeline=true says why."

      - alert: ScrubjayLiveLaneSlow
        expr: max(scrubjay_oldest_pending_seconds{lane="live"}) > 30
        for: 5m
        labels: { severity: page }
        annotations:
          summary: A chat message has waited {{ $value | humanizeDuration }}. Add workers.

      - alert: ScrubjayLaneNearlyFull
        expr: max by (lane) (scrubjay_pending_messages) > 80000
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: The {{ $labels.lane }} lane is near SCRUBJAY_MAX_BACKLOG. A tenant with that many pending gets 429.

      - alert: ScrubjayMessagesFailed
        expr: max(scrubjay_failed_messages) > 0
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $value }} messages failed. GET /messages?status=failed gives the reasons."

      - alert: ScrubjayServerErrors
        expr: >-
          sum(rate(scrubjay_request_seconds_count{status=~"5..", route!="/readyz"}[5m]))
          / sum(rate(scrubjay_request_seconds_count[5m])) > 0.01
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests fail."

      - alert: ScrubjayRecallSlow
        expr: >-
          histogram_quantile(0.95, sum by (le) (rate(scrubjay_request_seconds_bucket{route=~".*/(search|context)"}[5m])))
          > 0.25
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: One recall in twenty takes over 250 ms. Add gateways, or raise SCRUBJAY_INDEX_CACHE_MB.
