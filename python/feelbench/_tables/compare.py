"""Paired differences between result tables."""

import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from feelbench import _native
from feelbench._core.arguments import StrPath
from feelbench._core.statistics import margin_of
from feelbench._scenarios.catalogue import describe, scenarios
from feelbench._scenarios.players import names_in
from feelbench._tables.columns import measure_columns
from feelbench._tables.reading import check_numbers, check_rows, load_results

MOST_SIDES = 100


def compare(
    first: pd.DataFrame | StrPath,
    second: pd.DataFrame | StrPath | None = None,
    /,
    *more: pd.DataFrame | StrPath,
    by: str = "engine",
    reference: object = None,
    metrics: Sequence[str] | None = None,
) -> pd.DataFrame:
    """Each side's metrics less the reference's, over episodes that share a point and a seed.

    Args:
        first: A table of episodes, or its path. With other tables, it is the reference.
        second: Another. Without it, the values of `by` within the first are compared.
        more: Any further tables.
        by: A parameter that the first sweeps over two or more values.
        reference: The value of `by` that the others are set against. By default its first.
        metrics: By default, all. An outcome gives a row for the share of each of its values.

    Returns:
        A row for each point and metric, in the metric's unit: the `count` of pairs in which both
        have a value, the reference's mean `first`, the other's mean `second`, their `difference`,
        and its 95% interval from `ci_low` to `ci_high`. `.attrs` says what the two are. With more
        than two sides, a leading column names the other: by its value of `by`, or as a `table`
        that is counted from 1.
    """
    tables = [_episodes(it) for it in (first, second, *more) if it is not None]
    parameters = _parameters_of(tables[0])
    if len(tables) == 1:
        by = parameters[_native.find_name("parameter", by.encode(), parameters)]
        sides = _parts(tables[0], by, reference)
        names = [f"{by}={it}" for it in sides]
    elif reference is None:
        by, sides = "table", dict(enumerate(tables, start=1))
        names = ["the first table", "the second table"]
    else:
        raise ValueError("reference picks a value of by in one table; of several, the first is it")
    if len(found := {table["scenario"].iloc[0] for table in tables}) > 1:
        raise ValueError(f"the tables must be of one scenario, not {' and '.join(sorted(found))}")
    # A parameter that each side holds at one value is the difference itself.
    keys = [name for name in parameters if any(_varies(it, name) for it in sides.values())]
    base = sides.pop(next(iter(sides)))
    each = {}
    for side, table in sides.items():
        whose = f" of {by} {side}" if len(sides) > 1 else ""
        each[side] = _against(base, table, keys, parameters, metrics, whose)
    if len(each) == 1:
        (differences,) = each.values()
    else:
        heading = f"other_{by}" if by in keys else by
        differences = pd.concat(each, names=[heading]).reset_index(0).reset_index(drop=True)
    differences.attrs = {
        "first": names[0],
        "second": names[1] if len(each) == 1 else f"each other {by}",
    }
    return differences


def _against(
    base: pd.DataFrame,
    other: pd.DataFrame,
    keys: list[str],
    parameters: list[str],
    metrics: Sequence[str] | None,
    whose: str,
) -> pd.DataFrame:
    """`whose` names the other side in a message, if there are several."""
    pairs = _paired(base, other, keys, whose)
    shared = [name for name in measure_columns(base) if name in other and name not in parameters]
    chosen = [metrics] if isinstance(metrics, str) else metrics or shared
    chosen = [shared[_native.find_name("metric", it.encode(), shared)] for it in chosen]
    for table in (base, other):
        check_numbers(table, chosen)
    _warn_of_divergence(pairs)
    point = pairs.groupby(keys or ["scenario_a"], sort=False, dropna=False).ngroup()
    found = pd.concat(
        rows for name in chosen for rows in _differences(name, pairs, point)
    ).sort_index(kind="stable")
    labels = pairs[keys][~point.duplicated()].set_axis(point.unique()).loc[found.index]
    return pd.concat([labels.reset_index(drop=True), found.reset_index(drop=True)], axis=1)


def _episodes(table: pd.DataFrame | StrPath) -> pd.DataFrame:
    table = table if isinstance(table, pd.DataFrame) else load_results(table)
    check_rows(table)
    if table.attrs.get("table") == "traces":
        raise ValueError("comparing needs a table with a row for each episode, not their traces")
    if not {"scenario", "seed"} <= set(table):
        raise ValueError("comparing needs a table with a row for each episode, not a summary")
    return table


def _parameters_of(table: pd.DataFrame) -> list[str]:
    stored = table.attrs.get("parameters")
    name = table["scenario"].iloc[0]
    if not stored and name not in scenarios():
        raise ValueError(
            f"the first row's scenario, '{name}', is not built in, so the table needs its .json "
            "beside it"
        )
    return list(stored or names_in(describe(name), "parameters"))


def _varies(table: pd.DataFrame, name: str) -> bool:
    return name in table and table[name].nunique(dropna=False) > 1


def _parts(table: pd.DataFrame, by: str, reference: object) -> dict[Any, pd.DataFrame]:
    """The rows with each value of a parameter, with the reference's first."""
    values = table[by].unique().tolist() if by in table else []
    if not 2 <= len(values) <= MOST_SIDES:
        advice = "keep fewer" if len(values) > 2 else "sweep it, or give a second table"
        raise ValueError(
            f"{by} must have 2 to {MOST_SIDES} values in the table, not {len(values)}; {advice}"
        )
    if reference is not None:
        labels = [_label_of(it) for it in values]
        label = _label_of(reference)
        index = (
            labels.index(label)
            if label in labels
            else _native.find_name(by, label.encode(), labels)
        )
        values.insert(0, values.pop(index))
    return {it: table[table[by] == it] for it in values}


def _label_of(value: object) -> str:
    """The same for 60, 60.0 and "60", and for numbers that differ only by rounding."""
    try:
        return f"{float(str(value)):.14g}"
    except ValueError:
        return str(value) or "none"


def _paired(first: pd.DataFrame, second: pd.DataFrame, keys: list[str], whose: str) -> pd.DataFrame:
    for name in keys:
        if name not in first or name not in second:
            raise ValueError(f"only one of the tables has a column for {name}, which it sweeps")
        if first[name].dtype.kind == second[name].dtype.kind == "f":
            if first[name].hasnans or second[name].hasnans:
                raise ValueError(f"{name} has an empty cell, so that row's point is unknown")
            second = second.assign(**{name: _unrounded(second[name], first[name])})
    on = [*keys, "seed"]
    if first.duplicated(on).any() or second.duplicated(on).any():
        raise ValueError("a table has two rows with the same point and seed")
    pairs = first.merge(second, on=on, suffixes=("_a", "_b"))
    if pairs.empty:
        raise ValueError(f"the rows{whose} have no point and seed in common with the reference")
    if unpaired := len(first) + len(second) - 2 * len(pairs):
        warnings.warn(
            f"{unpaired} rows have no partner{whose and f' among those{whose}'}, and are left out",
            stacklevel=4,
        )
    return pairs


def _unrounded(values: "pd.Series[float]", known: "pd.Series[float]") -> "pd.Series[float]":
    """A spreadsheet may have saved either with fewer digits."""
    index = pd.Index(known.unique()).sort_values()
    nearest = index[index.get_indexer(pd.Index(values), "nearest")].to_numpy()
    return values.mask(np.isclose(values, nearest, rtol=1e-7, atol=0), nearest)


def _warn_of_divergence(pairs: pd.DataFrame) -> None:
    if count := (pairs.filter(["status_a", "status_b"]) == "diverged").any(axis=1).sum():
        warnings.warn(
            f"in {count} of {len(pairs)} pairs an episode diverged, and has no metrics to compare",
            stacklevel=4,
        )


def _differences(name: str, pairs: pd.DataFrame, point: "pd.Series[int]") -> Iterator[pd.DataFrame]:
    """The rows of a number, or of each outcome at the points that have it, by their `point`."""
    first, second = pairs[f"{name}_a"], pairs[f"{name}_b"]
    both = first.notna() & second.notna()
    if first.dtype.kind in "biuf" and second.dtype.kind in "biuf":
        yield _means(name, first.astype(float).where(both), second.astype(float).where(both), point)
        return
    for outcome in sorted({*first.dropna().unique(), *second.dropna().unique()}):
        is_first, is_second = first.isin([outcome]), second.isin([outcome])
        shares = (it.astype(float).where(both) for it in (is_first, is_second))
        rows = _means(f"{name}_{outcome}_share", next(shares), next(shares), point)
        yield rows[(is_first | is_second).groupby(point).any()]


def _means(
    metric: str, first: "pd.Series[float]", second: "pd.Series[float]", point: "pd.Series[int]"
) -> pd.DataFrame:
    differences = (second - first).groupby(point)
    count, mean = differences.count(), differences.mean()
    margin = margin_of(count.to_numpy(), differences.std().to_numpy())
    return pd.DataFrame(
        {
            "metric": metric,
            "count": count,
            "first": first.groupby(point).mean(),
            "second": second.groupby(point).mean(),
            "difference": mean,
            "ci_low": mean - margin,
            "ci_high": mean + margin,
        }
    )
