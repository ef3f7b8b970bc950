"""Checks GPU nodes from inside the cluster, or from `eks-gpu doctor`.

Its pods get their code from a ConfigMap, on a stock Python image. So it uses the standard library alone, and imports
the library's modules with relative `from` statements at the top of a file, which is how
`pod_code.py` finds them.
"""

COMMANDS = {"validate": "job.validate", "operator-check": "job.operator_check", "gate": "controller.process"}
"""The module that runs each command."""
