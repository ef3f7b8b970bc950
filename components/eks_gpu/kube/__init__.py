"""A small Kubernetes client, and the objects that the checks read."""
