"""The simulated AWS account: moto, and our own EKS in front of the sandbox's cluster."""

import os

# Read when moto is imported. Its stock AMIs take a second to load after every reset, and images.py replaces them.
os.environ["MOTO_EC2_LOAD_DEFAULT_AMIS"] = "false"
