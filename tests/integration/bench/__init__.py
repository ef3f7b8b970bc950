"""`make bench`: speed and memory in the sandbox, each figure beside its target."""
