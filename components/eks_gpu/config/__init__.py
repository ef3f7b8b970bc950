"""The arguments, declared once, and the stack files that carry them."""
