# Example alert rules for Prometheus. docs/monitoring.md explains the metrics.
groups:
  - name: stockroute
    rules:
      - alert: StockroutePartitionClosed
        expr: stockroute_partition_open == 0
        for: 1m
        labels: { severity: page }
        annotations: { summary: "Partition {{ $labels.partition }} takes no orders. /readyz gives the cause." }
      - alert: StockrouteLedgerDown
        expr: stockroute_ledger_up == 0
        for: 30s
        labels: { severity: page }
        annotations: { summary: "The database cannot be written, so no sale can be confirmed. /readyz gives the cause." }
      - alert: StockrouteDutyFailing
        expr: stockroute_failing{duty!="ledger"} == 1
        for: 2m
        labels: { severity: page }
        annotations: { summary: "A node is failing at its duty {{ $labels.duty }}. /readyz gives the cause." }
      - alert: StockrouteBacklogFilling
        expr: stockroute_ledger_lag_bytes / ignoring (partition) group_left stockroute_ledger_lag_limit_bytes > 0.25
        for: 1m
        labels: { severity: page }
        annotations: { summary: "The ledger is falling behind. Holds stop when the backlog is full." }
      - alert: StockrouteTablesBehind
        expr: stockroute_tables_lag_seconds > 10
        for: 30s
        labels: { severity: page }
        annotations: { summary: "The ledger's tables are behind its log. Searches and events wait, and orders slow." }
      - alert: StockrouteFaults
        expr: increase(stockroute_refusals_total{code="internal"}[10m]) > 0
        labels: { severity: ticket }
        annotations: { summary: "A request met a fault. The log has the cause." }
      - alert: StockrouteShedding
        expr: rate(stockroute_orders_shed_total[2m]) > 1
        for: 2m
        labels: { severity: page }
        annotations: { summary: "Orders are turned away. Add nodes, or see whether the ledger keeps up." }
      - alert: StockrouteSlowOrders
        expr: |
          histogram_quantile(0.99, sum by (le) (rate(stockroute_request_seconds_bucket{method="POST", route="/v1/reservations"}[5m]))) > 0.25
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "One order in a hundred takes over 250 ms." }
      - alert: StockrouteRebuilt
        expr: increase(stockroute_rebuilds_total[15m]) > 0
        labels: { severity: ticket }
        annotations: { summary: "Redis lost data and was loaded again. The newest holds may be gone." }
      - alert: StockrouteUnprovenPlans
        expr: rate(stockroute_unproven_plans_total[15m]) > 1
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "Many plans are not proven the best." }
      - alert: StockrouteSinkBehind
        expr: stockroute_sink_lag_changes{kind!="webhook"} > 100000 or stockroute_sinks_failing{kind!="webhook"} > 0
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "The {{ $labels.kind }} sink is behind. `stockroute sinks list` gives the cause." }
