# Example rules for Prometheus. docs/operations.md says what to do when each fires.
groups:
  - name: roundtrip
    rules:
      - alert: ServiceNotReady
        expr: roundtrip_ready == 0 or up{job="roundtrip"} == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} is down or not ready"}

      # The time that an order waits for its buyer does not count.
      - alert: OldOpenOrder
        expr: max(roundtrip_oldest_open_order_seconds) > 900
        for: 1m
        labels: {severity: page}
        annotations: {summary: "An order has been open for {{ $value | humanizeDuration }}"}

      # Money that is awaited, authorised or due is as it should be, however long it stays so.
      - alert: MoneyOwed
        expr: sum by (currency) (roundtrip_money_minor_units{state=~"owed|in_doubt"}) > 0
        for: 30m
        labels: {severity: ticket}
        annotations: {summary: "{{ $value }} minor units of {{ $labels.currency }} are owed or in doubt"}

      - alert: OrderNeedsAttention
        expr: sum(roundtrip_orders_needing_attention) > 0
        for: 1m
        labels: {severity: ticket}
        annotations: {summary: "{{ $value }} orders wait for a person"}

      - alert: ConsumerLag
        expr: sum by (group) (roundtrip_lag_records) > 10000
        for: 5m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.group }} is {{ $value }} records behind"}

      - alert: ProviderErrors
        expr: >
          sum by (step) (rate(roundtrip_provider_calls_total{outcome=~"unknown|blocked"}[5m]))
          / sum by (step) (rate(roundtrip_provider_calls_total[5m])) > 0.1
        for: 2m
        labels: {severity: page}
        annotations: {summary: "{{ $value | humanizePercentage }} of {{ $labels.step }}'s calls settle nothing"}

      - alert: StepPaused
        expr: max by (step) (roundtrip_step_paused) == 1
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.step }} is paused, and holds on stock are running out"}

      - alert: ForgottenEffects
        expr: sum by (step) (roundtrip_step_forgotten) > 0
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "The provider of {{ $labels.step }} has charges or labels without an order"}

      - alert: DeadLetters
        expr: sum by (group) (increase(roundtrip_dead_letters_total[1h])) > 0
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.group }} met corrupt records"}

      - alert: WebhooksStopped
        expr: max(roundtrip_webhooks_stopped) > 0
        labels: {severity: page}
        annotations: {summary: "The webhook receiver answered 410, so no webhooks are sent"}
      - alert: WebhooksWaiting
        expr: sum(roundtrip_webhooks_waiting_orders) > 0 and sum(rate(roundtrip_webhook_attempts_total{outcome="failed"}[5m])) > 0
        for: 10m
        labels: {severity: page}
        annotations: {summary: "The webhooks of {{ $value }} orders are not being taken"}

      # Visitors and programs get no new answers from 0.8 on, if the shop has quick replies.
      - alert: AiBudgetLow
        expr: max(roundtrip_ai_budget_used_ratio) >= 0.7
        labels: {severity: ticket}
        annotations: {summary: "{{ $value | humanizePercentage }} of today's AI budget is spent"}
