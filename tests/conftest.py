"""Spares the test processes most of the garbage collector's work."""

import gc


def pytest_configure():
    # The providers' SDKs and moto's models are many long-lived objects, which the collector would keep walking.
    gc.set_threshold(50_000)


def pytest_unconfigure():
    gc.freeze()  # Otherwise it walks them all once more at exit.
