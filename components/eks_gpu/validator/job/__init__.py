"""A run that ends: the validation of a set of nodes, and the check before the GPU Operator."""
