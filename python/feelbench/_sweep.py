"""Many episodes, as a table."""

import json
import warnings
from collections.abc import Mapping
from typing import Any

import pandas as pd
from tqdm import tqdm

from feelbench import _native
from feelbench._arguments import Grid, Script, StrPath, draft_of, text_of
from feelbench._captures import tell_about
from feelbench._results import parse_table

MOST_ROWS = 10_000_000


def sweep(
    scenario: StrPath,
    grid: Grid | None = None,
    /,
    *,
    params: Mapping[str, Any] | None = None,
    seeds: int | None = None,
    first_seed: int | None = None,
    script: Script | None = None,
    threads: int | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    summary: bool = False,
) -> pd.DataFrame:
    """Runs every point of a grid with every seed, and gives the table of `feelbench run`.

    Args:
        scenario: A name, or a scenario file. A failed `[expect]` in the file is a warning.
        grid: `{name: values}` for every combination, the last name changing fastest, or a
            DataFrame with a row per point.
        params: The parameters that every point shares.
        seeds: Episodes per point. By default the file's number, or 1.
        first_seed: By default the file's, or 0.
        script: Events such as `{"at_s": 0.1, "jump": 1}`, in place of the scenario's own input.
        threads: By default one per core. The table is the same for any number.
        out: A CSV file that the rows are streamed to, with its metadata in `out + ".json"`.
        resume: Keep the rows that an interrupted run left in `out`.
        summary: Give a row of statistics per point instead of a row per episode.
    """
    draft = draft_of(scenario, grid, params or {}, script)
    if seeds is not None:
        draft.set_seeds(text_of(seeds))
    if first_seed is not None:
        draft.set_first_seed(text_of(first_seed))
    job = _native.Job(draft)
    if not summary and job.episodes() > MOST_ROWS:
        raise ValueError(
            f"a DataFrame can have up to {MOST_ROWS} episodes, not {job.episodes()}; "
            "use summary=True or the command line"
        )
    tell_about(job.assets(), job.warnings())

    path = None if out is None else text_of(out)
    # With disable=None, the bar shows only on a terminal.
    with tqdm(total=job.episodes(), unit=" episodes", disable=None, leave=False, delay=0.5) as bar:
        csv, metadata, failures = job.tabulate(
            path,
            bool(resume),
            bool(summary),
            None if threads is None else text_of(threads),
            lambda done: bar.update(done - bar.n),
        )
    for failure in failures:
        warnings.warn(f"{scenario}: expectation failed: {failure}", stacklevel=2)
    return parse_table(csv if path is None else _native.read_table(path)[0], json.loads(metadata))
