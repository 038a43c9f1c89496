"""Trains and scores the benchmark's baselines. Stop it at any time, and it goes on from there."""

import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import feelbench as fb
from checkout import RESULTS, ROOT
from feelbench._benchmark.baselines import BASELINES, Baseline
from feelbench._benchmark.protocol import NOMINAL, RUNS, SCENARIOS

WORK = ROOT / "build" / "baselines"
PUBLISHED = RESULTS / "benchmark"
PUBLISHED_CONTROLS = PUBLISHED / "controls"
KEPT_BASELINE = "timed"
_REFERENCES = {"bot": "The bots", "random_input": "Random input"}

CONTROLS = (
    replace(
        BASELINES["timed"],
        name="steady",
        track=NOMINAL,
        notes="PPO on the nominal clock, deciding at 15 Hz, with a discount per second",
    ),
)
"""Each differs from a baseline in one thing, to tell which thing matters."""


def _publish(name: str, players: object, folder: Path, method: str | None = None) -> None:
    file = WORK / f"{name}.json"
    print(fb.benchmark.evaluate(players, method=method, out=file, resume=True))
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder)


def _train_and_publish(baseline: Baseline, folder: Path) -> None:
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        baseline.train(WORK / baseline.name, seeds=RUNS, executor=pool, resume=True)
    _publish(baseline.name, WORK / baseline.name, folder)


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    for player, name in _REFERENCES.items():
        _publish(player, player, PUBLISHED, name)
    for baseline in BASELINES.values():
        _train_and_publish(baseline, PUBLISHED)
    (PUBLISHED / "policies").mkdir(exist_ok=True)
    for scenario in SCENARIOS.values():
        first = WORK / KEPT_BASELINE / scenario / "seed_0" / "policy.npz"
        shutil.copy(first, PUBLISHED / "policies" / f"{scenario}.npz")
    for control in CONTROLS:
        _train_and_publish(control, PUBLISHED_CONTROLS)


if __name__ == "__main__":
    main()
