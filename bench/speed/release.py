"""The command line's speed on each scenario of release 0.1, beside that release's own."""

import csv
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

import feelbench as fb
from checkout import PROGRAM, write_results
from gate import trees
from speed.measuring import on_one_core, quartiles, seconds_for

RELEASE = "b885a5b672f1e7c779b0c8cb4810b9c02fe57be7"
ROUNDS = 9

# Enough for the release to take about half a second on Box2D.
SEEDS = {
    "jump": 8000,
    "course": 1000,
    "chase": 12,
    "sword_swing": 3000,
    "sword_clash": 800,
    "sword_duel": 30,
    "normals": 300,
    "wall_ride": 5000,
    "top_battle": 80,
    "slice": 4000,
    "gravity_runner": 50,
    "ragdoll": 120,
    "biped": 20,
    "rope": 300,
}


def play(program: Path, scenario: str, engine: str, seeds: int) -> tuple[float, float]:
    """Seconds by the player's clock, since the two need not take the same steps, and by ours."""
    flags = [f"--engine={engine}", f"--seeds={seeds}", "--threads=1"]
    start_s = time.perf_counter()
    table = subprocess.check_output([program, "run", scenario, *flags], text=True)
    taken_s = time.perf_counter() - start_s
    return sum(float(row["elapsed_s"]) for row in csv.DictReader(table.splitlines())), taken_s


def times_real_time(program: Path, scenario: str, engine: str) -> float:
    """A run of one seed is taken off, which leaves out starting the program and baking maps."""
    seeds = SEEDS[scenario] // (1 if engine == "box2d" else 2)
    (first_s, start_s), (played_s, taken_s) = (
        play(program, scenario, engine, it) for it in (1, seeds)
    )
    return (played_s - first_s) / (taken_s - start_s)


def gains(released: Path, engine: str, is_first: bool) -> dict[str, float]:
    order = [PROGRAM, released] if is_first else [released, PROGRAM]
    found = {}
    for scenario in SEEDS:
        rates = {it: times_real_time(it, scenario, engine) for it in order}
        found[scenario] = rates[PROGRAM] / rates[released]
    return found | {"geometric mean": statistics.geometric_mean(found.values())}


def import_s(module: str) -> list[float]:
    """Of a fresh interpreter, with its own start."""
    work = partial(subprocess.run, [sys.executable, "-c", f"import {module}"], check=True)
    return quartiles([seconds_for(work) for _ in range(ROUNDS)])


def main() -> None:
    released = trees.build(trees.check_out(RELEASE), "feelbench") / "feelbench"
    figures: dict[str, Any] = {"import_s": {it: import_s(it) for it in ("feelbench", "gymnasium")}}
    for engine in fb.engines():
        rounds = [on_one_core(partial(gains, released, engine, i % 2 == 0)) for i in range(ROUNDS)]
        figures[engine] = {name: quartiles([it[name] for it in rounds]) for name in rounds[0]}
    write_results("speed/release", figures)


if __name__ == "__main__":
    main()
