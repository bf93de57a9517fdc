# For promtool: each alert fires when it should, and not for a server that is well.
rule_files: [../../server/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'inarow_paused{instance="ill"}', values: 0x100 1x20}
      - {series: 'inarow_paused{instance="well"}', values: 0x120}
      - {series: 'inarow_store_bytes{instance="ill"}', values: 95x120}
      - {series: 'inarow_store_limit_bytes{instance="ill"}', values: 100x120}
      - {series: 'inarow_store_bytes{instance="well"}', values: 95x120}
      - {series: 'inarow_store_limit_bytes{instance="well"}', values: 0x120}
      - {series: 'inarow_refusals_total{instance="ill"}', values: 0x100 600+600x20}
      - {series: 'inarow_refusals_total{instance="well"}', values: 0+600x120}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertstate="firing"})
        eval_time: 115m
        exp_samples: [{labels: '{instance="ill"}', value: 3}]
