"""The Events that we post."""

from .api import Json
from .objects import write_time


def new_event(name: str, about: Json, *, source: str, reason: str, message: str, is_warning: bool, now: float) -> Json:
    """`about` is a reference to the object that the event concerns."""
    return {
        "metadata": {"name": name},
        "involvedObject": about,
        "type": "Warning" if is_warning else "Normal",
        "reason": reason,
        "message": message,
        "source": {"component": source},
        "firstTimestamp": write_time(now),
        "lastTimestamp": write_time(now),
        "count": 1,
    }
