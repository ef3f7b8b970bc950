"""From arguments to a plan, with the rules. Pure functions: what AWS says comes in as a `World`."""
