"""Trains and scores the benchmark's baselines. Stop it at any time, and it goes on from there."""

import os
import shutil
from concurrent.futures import ProcessPoolExecutor

import feelbench as fb
from checkout import RESULTS, ROOT
from feelbench._benchmark.baselines import BASELINES
from feelbench._benchmark.protocol import RUNS, SCENARIOS

WORK = ROOT / "build" / "baselines"
PUBLISHED = RESULTS / "benchmark"
KEPT_BASELINE = "timed"
_REFERENCES = {"bot": "The bots", "random_input": "Random input"}


def _publish(name: str, players: object, method: str | None = None) -> None:
    file = WORK / f"{name}.json"
    print(fb.benchmark.evaluate(players, method=method, out=file, resume=True))
    shutil.copy(file, PUBLISHED)


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    (PUBLISHED / "policies").mkdir(parents=True, exist_ok=True)
    for player, name in _REFERENCES.items():
        _publish(player, player, name)
    for name in BASELINES:
        with ProcessPoolExecutor(os.cpu_count()) as pool:
            fb.benchmark.train(WORK / name, baseline=name, seeds=RUNS, executor=pool, resume=True)
        _publish(name, WORK / name)
    for scenario in SCENARIOS.values():
        first = WORK / KEPT_BASELINE / scenario / "seed_0" / "policy.npz"
        shutil.copy(first, PUBLISHED / "policies" / f"{scenario}.npz")


if __name__ == "__main__":
    main()
