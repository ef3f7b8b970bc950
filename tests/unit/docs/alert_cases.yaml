# For `promtool test rules`. A check without exp_alerts expects silence.
rule_files: [../../../docs/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: A failed node alerts once, through a restart of the controller, until it has gone
    interval: 1m
    input_series:
      - series: eks_gpu_gate_node_held{fleet="f", group="train", node="a", verdict="failed", pod="old"}
        values: 1+0x3 stale
      - series: eks_gpu_gate_node_held{fleet="f", group="train", node="a", verdict="failed", pod="new"}
        values: _x3 1+0x7 stale
    alert_rule_test:
      - {eval_time: 4m, alertname: GpuNodeHeld}
      - eval_time: 6m
        alertname: GpuNodeHeld
        exp_alerts: &held
          - exp_labels: {fleet: f, group: train, node: a, severity: warning}
            exp_annotations: {summary: "a is held, and takes no new work. Run: eks-gpu status"}
      - {eval_time: 12m, alertname: GpuNodeHeld}

  - name: A node at the gate alerts only when it has outstayed any timeout
    interval: 1m
    input_series:
      - series: eks_gpu_gate_node_held{fleet="f", group="train", node="a", verdict="pending"}
        values: 1+0x45
    alert_rule_test:
      - {eval_time: 34m, alertname: GpuNodeHeld}
      - {eval_time: 41m, alertname: GpuNodeHeld, exp_alerts: *held}

  - name: An unproven node alerts, and one that is proven again after a reboot does not
    interval: 1m
    input_series:
      - series: eks_gpu_gate_nodes{fleet="f", group="train", verdict="not-validated"}
        values: 1+0x40
      - series: eks_gpu_gate_nodes{fleet="f", group="serve", verdict="not-validated"}
        values: 1+0x5 0+0x35
      - series: eks_gpu_gate_nodes{fleet="f", group="serve", verdict="passed"}
        values: 3+0x40
    alert_rule_test:
      - {eval_time: 29m, alertname: GpuNodeUnproven}
      - eval_time: 31m
        alertname: GpuNodeUnproven
        exp_alerts:
          - exp_labels: {fleet: f, group: train, severity: warning}
            exp_annotations: {summary: "A node of train has no pass. Run: eks-gpu status"}

  - name: A pool that stays stopped alerts with the code, and a short pause does not
    interval: 1m
    input_series:
      - series: eks_gpu_gate_replacing_stopped{fleet="f", group="burst", code="pool-drain-blocked"}
        values: 1+0x15
      - series: eks_gpu_gate_replacing_stopped{fleet="f", group="other", code="pool-replacing-paused"}
        values: 1+0x8 stale
    alert_rule_test:
      - {eval_time: 9m, alertname: GpuReplacingStopped}
      - eval_time: 11m
        alertname: GpuReplacingStopped
        exp_alerts:
          - exp_labels: {fleet: f, group: burst, code: pool-drain-blocked, severity: warning}
            exp_annotations:
              summary: "The held nodes of burst are not being replaced. Run: eks-gpu explain pool-drain-blocked"

  - name: A tripped breaker alerts until it closes
    interval: 1m
    input_series:
      - series: eks_gpu_gate_breaker_tripped{fleet="f", group="train"}
        values: 0+0x4 1+0x4 0+0x4
      - series: eks_gpu_gate_breaker_tripped{fleet="f", group="serve"}
        values: 0+0x14
    alert_rule_test:
      - {eval_time: 4m, alertname: GpuBreakerTripped}
      - eval_time: 6m
        alertname: GpuBreakerTripped
        exp_alerts:
          - exp_labels: {fleet: f, group: train, severity: critical}
            exp_annotations: {summary: "Too many nodes of train report faults to hold them all. Run: eks-gpu status"}
      - {eval_time: 11m, alertname: GpuBreakerTripped}

  - name: A controller that has gone or cannot work alerts, and a copy that stands by does not
    interval: 1m
    input_series:
      - series: eks_gpu_gate_working{fleet="gone"}
        values: 1+0x4 stale
      - series: eks_gpu_gate_working{fleet="cut-off"}
        values: 1+0x4 0+0x20
      - series: eks_gpu_gate_working{fleet="well", pod="in-charge"}
        values: 1+0x25
      - series: eks_gpu_gate_working{fleet="well", pod="standing-by"}
        values: 0+0x25
    alert_rule_test:
      - {eval_time: 9m, alertname: GpuGateDown}
      - eval_time: 11m
        alertname: GpuGateDown
        exp_alerts:
          - exp_labels: {fleet: gone, severity: critical}
            exp_annotations: &down
              summary: "The GPU controller is down, so new nodes stay held and faults go unnoticed. Run: eks-gpu status"
          - exp_labels: {fleet: cut-off, severity: critical}
            exp_annotations: *down

  - name: A controller that has never been scraped alerts
    interval: 1m
    input_series: []
    alert_rule_test:
      - eval_time: 6m
        alertname: GpuGateDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: *down

  - name: A watcher that stays down alerts, and one that restarts does not
    interval: 1m
    input_series:
      - series: eks_gpu_gate_watchers_down{fleet="f", group="train"}
        values: 2+0x40
      - series: eks_gpu_gate_watchers_down{fleet="f", group="serve"}
        values: 1+0x9 0 1+0x30
    alert_rule_test:
      - {eval_time: 29m, alertname: GpuWatchersDown}
      - eval_time: 31m
        alertname: GpuWatchersDown
        exp_alerts:
          - exp_labels: {fleet: f, group: train, severity: info}
            exp_annotations: {summary: "A watcher of train is not running, so its node's Xids may go unnoticed."}
