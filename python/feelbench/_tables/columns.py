"""Tells a result table's parameters from its metrics, whatever its scenario."""

import itertools
from dataclasses import dataclass
from typing import Any

import pandas as pd

from feelbench._scenarios.catalogue import describe, scenarios

_NEITHER = ("scenario", "seed", "state_hash")
_FAILURE = ("state_hash", "failure")
_COMMON_METRICS = ("elapsed_s", "lost_time_s")
_STATISTICS = ("count", "mean", "min", "max")


@dataclass(frozen=True)
class Columns:
    parameters: list[str]
    metrics: dict[str, list[str] | None]
    """The outcomes of each, or None for a number. In a summary, each stands for several columns."""
    units: dict[str, str]

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Columns":
        """By its `.attrs`, or else by a built-in scenario's declarations, or else by its cells."""
        known = _builtin_of(table)
        outcomes = table.attrs.get("outcomes") or {
            "status": ["ok", "clamped", "diverged"],
            **{it["name"]: it["choices"] for it in known["metrics"] if it["choices"]},
        }
        declared = [*known["parameters"], *known["metrics"], *table.attrs.get("columns", [])]
        units = {it["name"]: it.get("unit", "") for it in declared}
        named = table.attrs.get("parameters") or [it["name"] for it in known["parameters"]]
        parameters = [it for it in named if it in table] if named else _leading_columns(table)
        others = [it for it in measure_columns(table) if it not in parameters]
        if "seed" in table or "count" not in table:
            # A column that only seemed to be a parameter can still be asked for.
            others += [] if named else parameters[1:]
            metrics = {it: _outcomes_in(table[it], outcomes.get(it, [])) for it in others}
        else:
            metrics = _summarised(others, outcomes)
            units |= {it: units[f"{it}_mean"] for it in metrics if f"{it}_mean" in units}
        return cls(parameters, metrics, units)


def measure_columns(table: pd.DataFrame) -> list[str]:
    """A game's `failure` is text, and follows the hash. A metric of that name would precede it."""
    pairs = itertools.pairwise(["", *table.columns])
    return [it for before, it in pairs if it not in _NEITHER and (before, it) != _FAILURE]


def _builtin_of(table: pd.DataFrame) -> dict[str, Any]:
    """A user's scenario can have a built-in one's name, so some of its metrics must be there."""
    if (name := table["scenario"].iloc[0]) in scenarios():
        known = describe(name)
        own = tuple(it["name"] for it in known["metrics"] if it["name"] not in _COMMON_METRICS)
        if any(str(it).startswith(own) for it in table.columns):
            return known
    return {"parameters": [], "metrics": []}


def _leading_columns(table: pd.DataFrame) -> list[str]:
    """Parameters come first: as many as tell the rows apart, and any constant ones after those."""
    names = [it for it in table.columns if it not in (*_NEITHER, "engine")]
    if "seed" not in table:
        return ["engine", *itertools.takewhile(lambda it: it != "count", names)]
    own = list(itertools.takewhile(lambda it: it != "elapsed_s", names))[:-1]
    leading = ["engine"]
    for name in own:
        if table[name].nunique() > 1 and not table.duplicated([*leading, "seed"]).any():
            break
        leading.append(name)
    return leading


def _outcomes_in(cells: "pd.Series[Any]", declared: list[str]) -> list[str] | None:
    if cells.dtype.kind in "biuf" and not (declared and cells.isna().all()):
        return None
    return list(dict.fromkeys([*declared, *cells.dropna().unique()]))


def _summarised(names: list[str], outcomes: dict[str, list[str]]) -> dict[str, list[str] | None]:
    """An outcome's columns stand together, and start alike."""
    metrics: dict[str, list[str] | None] = {}
    owners = {f"{name}_{it}_share": name for name, values in outcomes.items() for it in values}
    groups = itertools.groupby(
        names, lambda it: it.endswith("_share") and owners.get(it, it.partition("_")[0])
    )
    for owner, group in groups:
        if owner:
            stems = [it.removesuffix("_share") for it in group]
            words = zip(*(it.split("_")[:-1] for it in stems), strict=False)
            shared = itertools.takewhile(lambda it: len(set(it)) == 1, words)
            metric = str(owner) if owner in outcomes else "_".join(it[0] for it in shared)
            metrics[metric] = [it.removeprefix(f"{metric}_") for it in stems]
        else:
            for stem in (it.removesuffix("_mean") for it in group if it.endswith("_mean")):
                if all(f"{stem}_{it}" in names for it in _STATISTICS):
                    metrics[stem] = None
    return metrics
