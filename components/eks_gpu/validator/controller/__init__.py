"""The fleet's controller. It admits each gated node once a probe has passed, and tries the held ones again."""
