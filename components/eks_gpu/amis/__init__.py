"""The AMI families. Outside this package no code asks which one it has."""

from ..config.spelling import fold
from .al2 import AmazonLinux2
from .al2023 import AmazonLinux2023
from .bottlerocket import Bottlerocket
from .family import Family, Spelling
from .ubuntu import Ubuntu

FAMILIES: tuple[Family, ...] = (AmazonLinux2(), AmazonLinux2023(), Bottlerocket(), Ubuntu())


def find(name: str) -> tuple[Family, Spelling] | None:
    """The family that goes by that name here, in EKS or in eksctl, and what else the name says."""
    for family in FAMILIES:
        for known, spelling in {family.name: Spelling(), **family.spellings}.items():
            if fold(known) == fold(name):
                return family, spelling
    return None
