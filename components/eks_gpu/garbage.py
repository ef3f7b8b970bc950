"""Keeps Python's garbage collector from taking a third of a preview's time, or of a command's.

The SDKs' classes, a program's Outputs and a large listing are millions of objects that live until the process ends.
Looking for cycles among them frees next to nothing.
"""

import atexit
import gc

OBJECTS_BETWEEN_COLLECTIONS = 200_000


def collect_less_often() -> None:
    """Raises Python's threshold, unless the program has turned the collector off or chosen a higher one."""
    if 0 < gc.get_threshold()[0] < OBJECTS_BETWEEN_COLLECTIONS:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def skip_collection_at_exit() -> None:
    """Never for a user's program: an object of theirs may count on that collection, to delete a temporary file."""
    atexit.register(gc.freeze)
