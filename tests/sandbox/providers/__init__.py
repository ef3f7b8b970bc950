"""Stand-ins for the three Pulumi plugins. They run inside the sandbox's process, so starting one costs nothing."""

import os

# Read when gRPC is imported. Its fork handlers would stall, and log, at every subprocess.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
