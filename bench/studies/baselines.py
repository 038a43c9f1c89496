"""Trains and scores the benchmark's baselines. Stop it at any time, and it goes on from there."""

import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import feelbench as fb
from checkout import RESULTS, ROOT
from feelbench._benchmark.baselines import BASELINES, Baseline
from feelbench._benchmark.protocol import FRAMES, RUNS, SCENARIOS

WORK = ROOT / "build" / "baselines"
PUBLISHED = RESULTS / "benchmark"
PUBLISHED_CONTROLS = PUBLISHED / "controls"
KEPT_BASELINE = "timed"
_REFERENCES = {"bot": "The bots", "random_input": "Random input"}

# It gets as many decisions as `timed`, whose frames are shorter. If its interval lies under that
# one's, then redrawing the clock helps after all.
_BRIEF = replace(
    BASELINES["steady"], name="brief", notes="As steady, on three quarters of the frames"
)

# It looks as many seconds ahead as `steady`, and updates as often. If its interval reaches that
# one's, then it is not the rate of decisions that helps.
_PATIENT = replace(
    BASELINES["plain"],
    name="patient",
    notes="As plain, with 256 decisions between updates and a gae_lambda of 0.987",
    hyperparameters={"n_steps": 256, "gae_lambda": 0.987},
)

CONTROLS = ((_BRIEF, FRAMES * 3 // 4), (_PATIENT, FRAMES))
"""Each with its frames. They try to overturn what the baselines show."""


def _publish(name: str, players: object, folder: Path, method: str | None = None) -> None:
    file = WORK / f"{name}.json"
    print(fb.benchmark.evaluate(players, method=method, out=file, resume=True))
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder)


def _train_and_publish(baseline: Baseline, folder: Path, frames: int = FRAMES) -> None:
    work = WORK / baseline.name
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        fb.benchmark.train(
            work, baseline=baseline, seeds=RUNS, frames=frames, executor=pool, resume=True
        )
    _publish(baseline.name, work, folder)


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
    for control, frames in CONTROLS:
        _train_and_publish(control, PUBLISHED_CONTROLS, frames)


if __name__ == "__main__":
    main()
