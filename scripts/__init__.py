"""Generators of committed files. Run each as `python -m scripts.NAME`."""
