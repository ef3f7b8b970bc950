"""Checks GPU nodes from inside the cluster, or from `eks-gpu doctor`.

Its pods get their code from a ConfigMap, on a stock Python image. So it uses the standard library alone, and imports
the library's modules with relative `from` statements at the top of a file, which is how `packaging.py` finds them.
"""

COMMANDS = {"validate": "job.main", "operator-check": "job.operator", "gate": "controller.main"}
"""The module that runs each command."""
