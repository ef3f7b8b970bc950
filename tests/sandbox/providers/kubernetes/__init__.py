"""A stand-in for pulumi-kubernetes."""
