"""What can be plotted from a result table, whether it holds episodes or a summary."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import pandas as pd

Column: TypeAlias = "pd.Series[Any]"


@dataclass(frozen=True)
class Quantity(ABC):
    """A statistic over seeds, named as its column in a summary is."""

    name: str
    measure: str
    unit: str
    title: str

    @abstractmethod
    def gather(self, table: pd.DataFrame, places: pd.DataFrame) -> pd.DataFrame:
        """Pools the rows that have the same place, into a `mean`, a `min` and a `max`."""


class Mean(Quantity):
    def gather(self, table: pd.DataFrame, places: pd.DataFrame) -> pd.DataFrame:
        if self.measure in table:
            values = table[self.measure]
            columns = [values.notna(), values, values, values]
        else:
            columns = [table[f"{self.measure}_{end}"] for end in ("count", "mean", "min", "max")]
        if not columns[0].any():
            raise ValueError(f"no row has a value for {self.measure}")
        return _pool(places, *columns)


class Spread(Mean):
    def gather(self, table: pd.DataFrame, places: pd.DataFrame) -> pd.DataFrame:
        points = super().gather(table, places)
        return _without_band(points.assign(mean=points["max"] - points["min"]))


@dataclass(frozen=True)
class Share(Quantity):
    choice: str

    def gather(self, table: pd.DataFrame, places: pd.DataFrame) -> pd.DataFrame:
        if self.measure in table:
            weight, share = pd.Series(1, table.index), table[self.measure].isin([self.choice])
        else:
            weight, share = table["count"], table[self.name]
        return _without_band(_pool(places, weight, share, share, share))


def quantities_of(table: pd.DataFrame, metrics: Sequence[Mapping[str, Any]]) -> dict[str, Quantity]:
    """By name, in the order of the scenario's metrics."""
    found: list[Quantity] = []
    for metric in [*metrics, {"name": "steps", "type": "int", "unit": ""}]:
        name, unit = metric["name"], metric["unit"]
        if metric["type"] == "choice":
            found += [
                Share(f"{name}_{choice}_share", name, "", f"share of episodes {choice}", choice)
                for choice in metric["choices"]
                if name in table or f"{name}_{choice}_share" in table
            ]
        elif name in table or f"{name}_mean" in table:
            found += [
                Mean(name, name, unit, f"mean {name}, and its range from lowest to highest"),
                Spread(f"{name}_spread", name, unit, f"highest {name} less lowest"),
            ]
    if not found:
        raise ValueError("the table has none of its scenario's metrics")
    return {quantity.name: quantity for quantity in found}


def _pool(
    places: pd.DataFrame, weight: Column, mean: Column, low: Column, high: Column
) -> pd.DataFrame:
    rows = places.assign(total=mean * weight, weight=weight, min=low, max=high)
    points = rows.groupby(list(places.columns), sort=False, as_index=False).agg(
        {"total": "sum", "weight": "sum", "min": "min", "max": "max"}
    )
    return points.assign(mean=points.pop("total") / points.pop("weight"))


def _without_band(points: pd.DataFrame) -> pd.DataFrame:
    return points.assign(min=points["mean"], max=points["mean"])
