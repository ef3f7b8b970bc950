# Prometheus rules for every fleet's controller. on-call.md, beside this file, says what to do about each alert.
groups:
  - name: eks-gpu-gate
    rules:
      - alert: GpuNodeHeld
        # The second half is for a verdict that cannot be written. Its 35m must exceed validation.timeout.
        expr: >-
          max by (fleet, group, node) (eks_gpu_gate_node_held{verdict!="pending"})
          or (max by (fleet, group, node) (eks_gpu_gate_node_held)
              and max by (fleet, group, node) (eks_gpu_gate_node_held offset 35m))
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.node }} is held, and takes no new work. Run: eks-gpu status"
      - alert: GpuNodeUnproven
        expr: max by (fleet, group) (eks_gpu_gate_nodes{verdict="not-validated"}) > 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "A node of {{ $labels.group }} has no pass. Run: eks-gpu status"
      - alert: GpuReplacingStopped
        expr: max by (fleet, group, code) (eks_gpu_gate_replacing_stopped) == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The held nodes of {{ $labels.group }} are not being replaced. Run: eks-gpu explain {{ $labels.code }}"
      - alert: GpuBreakerTripped
        expr: max by (fleet, group) (eks_gpu_gate_breaker_tripped) == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "Too many nodes of {{ $labels.group }} report faults to hold them all. Run: eks-gpu status"
      - alert: GpuGateDown
        # The first half names a fleet whose controller has gone in the last six hours, even while another fleet's works.
        expr: >-
          (max by (fleet) (max_over_time(eks_gpu_gate_working[6h])) unless max by (fleet) (eks_gpu_gate_working) == 1)
          or absent(eks_gpu_gate_working)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "The GPU controller is down, so new nodes stay held and faults go unnoticed. Run: eks-gpu status"
      - alert: GpuWatchersDown
        # A watcher restarts each time that it reports, and is not ready on a node that is starting.
        expr: max by (fleet, group) (eks_gpu_gate_watchers_down) > 0
        for: 30m
        labels:
          severity: info
        annotations:
          summary: "A watcher of {{ $labels.group }} is not running, so its node's Xids may go unnoticed."
