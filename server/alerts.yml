# Prometheus alert rules for inarowd. Name this file under rule_files in prometheus.yml.
groups:
  - name: inarowd
    rules:
      - alert: InarowPaused
        expr: inarow_paused == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: inarowd cannot store, so all games are paused. Its log names the cause.
      - alert: InarowStoreNearItsLimit
        expr: inarow_store_bytes / (inarow_store_limit_bytes > 0) > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The store is at over 90% of max-store, past which finished games are deleted.
      - alert: InarowRefusalsRising
        expr: >-
          rate(inarow_refusals_total[5m]) > 1
          unless rate(inarow_refusals_total[5m]) < 2 * rate(inarow_refusals_total[1h] offset 30m)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: inarowd meets a limit over once a second, and twice as often as before.
      - alert: InarowStoreRepaired
        expr: increase(inarow_store_repairs_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: The store had damaged pages. Check the disk.
