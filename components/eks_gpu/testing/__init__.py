"""Mocks under which a program that uses this library deploys in a unit test, without AWS or a cluster."""

from .job_reports import ValidationFailedError
from .mocks import Mocks

__all__ = ["Mocks", "ValidationFailedError"]
