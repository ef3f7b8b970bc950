"""The AMI families. Outside this package no code asks which one it has."""

from ..config.spelling import fold
from .al2 import AmazonLinux2
from .al2023 import AmazonLinux2023
from .bottlerocket import Bottlerocket
from .family import Family, Spelling
from .ubuntu import Ubuntu

FAMILIES: tuple[Family, ...] = (AmazonLinux2(), AmazonLinux2023(), Bottlerocket(), Ubuntu())
_BY_NAME = {
    fold(name): (family, spelling)
    for family in FAMILIES
    for name, spelling in {family.name: Spelling(), **family.spellings}.items()
}


def find(name: str) -> tuple[Family, Spelling] | None:
    """The family that goes by that name here, in EKS or in eksctl, and what else the name says."""
    return _BY_NAME.get(fold(name))
