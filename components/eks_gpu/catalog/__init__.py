"""Facts about AWS and NVIDIA, as data."""
