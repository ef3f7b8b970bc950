"""What runs the validator in a cluster: its code, the Jobs, the controller, and their rights."""
