"""Result tables as Parquet.

A Parquet file is unreadable until it is closed, so rows stream to a CSV journal beside it, which a
killed run can be resumed from.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from feelbench import _native
from feelbench._arguments import StrPath
from feelbench._extras import require

_Outcome = tuple[pd.DataFrame, list[str]]


def is_parquet(path: StrPath) -> bool:
    return os.fsdecode(path).lower().endswith(".parquet")


def read_parquet(path: StrPath) -> pd.DataFrame:
    require("parquet")
    with Path(path).open("rb") as file:
        try:
            table = pd.read_parquet(file)
        except ValueError as error:
            raise ValueError(f"'{path}': {error}") from None
    if table.attrs.get("format_version", 0) > _native.RESULTS_VERSION:
        raise ValueError(
            f"'{path}': this feelbench reads up to format_version {_native.RESULTS_VERSION}"
        )
    return table


def through_journal(
    out: StrPath, tabulate: Callable[[Path], _Outcome], resumed: _native.Job | None, summary: bool
) -> _Outcome:
    """`resumed` is the sweep, if it is to keep what an earlier run left."""
    require("parquet")
    journal, partial = Path(f"{out}.journal.csv"), Path(f"{out}.partial")
    if resumed is not None and Path(out).exists() and not journal.exists():
        finished = read_parquet(out)
        if finished.attrs != json.loads(resumed.metadata(summary)):
            raise ValueError(f"cannot resume '{out}': it is from a different sweep")
        if not summary and finished["state_hash"].iloc[-1] != _last_hash(resumed):
            raise ValueError(f"cannot resume '{out}': its last episode now gives another result")
        return finished, []
    table, failures = tabulate(journal)
    table.to_parquet(partial, index=False)
    partial.replace(out)
    journal.unlink()
    Path(f"{journal}.json").unlink()
    return table, failures


def _last_hash(job: _native.Job) -> str:
    return f"h{job.play_rows(job.episodes() - 1, job.episodes())[1][0]:016x}"
