"""The gate: a controller that keeps workloads off each new node until its probe has passed."""
