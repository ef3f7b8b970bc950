"""One measured figure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    limit: float
    unit: str
    detail: str = ""

    @property
    def holds(self):
        return self.value <= self.limit

    def __str__(self):
        value, target = f"{self.value:.4g}{self.unit}", f"<= {self.limit:g}{self.unit}"
        return f"{'ok  ' if self.holds else 'MISS'}  {self.name:52}{value:>10}  {target:12}{self.detail}"
