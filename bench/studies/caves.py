"""How often the bot crosses a cave, and whether the grapple's rope keeps out of the rocks."""

import pandas as pd

import feelbench as fb
from feelbench._core.engines import ENGINE_TITLES
from feelbench._report.document import Table
from feelbench._report.runner import ExperimentRunner
from studies.tables import across, grid, headings, share
from studies.workshop import WORKSHOP, flail

SEEDS = 100
SCRIPTS = 25
FIRINGS = 150
ROPE_FIGURES = {
    "Firings": ("firings", "sum", ",.0f"),
    "Holds": ("holds", "sum", ",.0f"),
    "Those on loose bodies": ("loose_holds", "sum", ",.0f"),
    "Pinches": ("pinches", "sum", ",.0f"),
    "Tears": ("tears", "sum", ",.0f"),
    "Passes through a solid": ("missed_wraps", "sum", ",.0f"),
    "Deepest inside one, m": ("penetration_m", "max", ".1g"),
    "Most gained in a release, J": ("release_gain_j", "max", ".1g"),
}


def crossings(runner: ExperimentRunner) -> Table:
    caves = runner.run("grapple_caves", SEEDS)
    crossed = share("outcome == 'completed'")
    rows = [(hard, across(it, "fps", crossed)) for hard, it in caves.split("difficulty").items()]
    return grid(["`difficulty`"], headings(caves, "fps", " fps"), rows)


def _in_the_workshop(rates: list[int], wrapping: str) -> pd.DataFrame:
    axes = {"engine": fb.engines(), "fps": rates}
    cave = {"solids": WORKSHOP, "finish_x_m": 100}
    params = {"cave": cave, "duration_s": 190, "wrapping": wrapping}
    scripts = (flail(seed, FIRINGS) for seed in range(SCRIPTS))
    return pd.concat(fb.sweep("grapple", axes, params=params, script=it) for it in scripts)


def rope(runner: ExperimentRunner) -> Table:
    tables = {
        "Caves": runner.run("grapple_caves", SEEDS).table,
        "Workshop": _in_the_workshop([20, 60, 144], "swept"),
    }
    columns = {
        f"{place}, {title}": table[table["engine"] == engine]
        for place, table in tables.items()
        for engine, title in ENGINE_TITLES.items()
    }
    columns["Control"] = _in_the_workshop([20], "sampled")
    rows = [
        [name, *(format(it[metric].agg(how), form) for it in columns.values())]
        for name, (metric, how, form) in ROPE_FIGURES.items()
    ]
    return Table(["", *columns], rows)


STUDIES = (crossings, rope)
