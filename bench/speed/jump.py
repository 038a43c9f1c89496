"""The speed and memory of jump sweeps beside their peers.

Every contender runs once a round, and a ratio is taken within each round, so that a machine whose
speed drifts moves both sides. A peer whose apexes differ from feelbench's stops the benchmark.
"""

import functools
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

import feelbench as fb
from checkout import BUILD, PROGRAM, write_results
from speed.measuring import on_one_core, peak_memory_mb, quartiles, run_bare
from speed.peers.jump import PyBulletScene, PymunkScene, pybox2d_apex_px

ROUNDS = 15
JITTER = 0.2
SWEPT_EPISODES = 20_000
PEER_EPISODES = 500


class Race:
    """One engine's contenders. Each method gives steps per second."""

    def __init__(self, engine: str, folder: Path) -> None:
        self._params = {"engine": engine, "jitter": JITTER}
        self._folder = folder
        self._swept_steps = int(self._sweep()["steps"].sum())
        runs = [
            fb.run("jump", seed=seed, trace=True, engine=engine, jitter=JITTER)
            for seed in range(PEER_EPISODES)
        ]
        self._episodes = [run.trace["dt_s"].tolist() for run in runs if run.trace is not None]
        self._peer_steps = sum(run.steps for run in runs)
        self._apexes_px = [run.metrics["apex_px"] for run in runs]

    def command(self, seeds: int, threads: int, name: str = "jump") -> list[str]:
        settings = [f"--set={name}={value}" for name, value in self._params.items()]
        flags = [f"--seeds={seeds}", f"--threads={threads}", f"--out={self._folder / name}.csv"]
        return [str(PROGRAM), "run", "jump", *settings, *flags]

    def cli(self, threads: int) -> float:
        start = time.perf_counter()
        subprocess.run(self.command(SWEPT_EPISODES, threads), check=True)
        return self._swept_steps / (time.perf_counter() - start)

    def two_processes(self) -> float:
        """They share nothing, so this is what the machine's second core is worth."""
        start = time.perf_counter()
        with subprocess.Popen(self.command(SWEPT_EPISODES, 1, "other")):
            self.cli(1)
        return 2 * self._swept_steps / (time.perf_counter() - start)

    def python(self) -> float:
        start = time.perf_counter()
        self._sweep()
        return self._swept_steps / (time.perf_counter() - start)

    def bare(self, program: Path) -> float:
        repeats = SWEPT_EPISODES // PEER_EPISODES
        played, seconds = run_bare(program, str(self._params["engine"]), repeats, self._episodes)
        self._check([apex_px for _, apex_px in played])
        return repeats * self._peer_steps / seconds

    def binding(self, apex_px: Callable[[Sequence[float]], float]) -> float:
        repeats = 8
        start = time.perf_counter()
        apexes_px = [[apex_px(episode) for episode in self._episodes] for _ in range(repeats)]
        seconds = time.perf_counter() - start
        self._check(apexes_px[0])
        return repeats * self._peer_steps / seconds

    def _sweep(self) -> Any:
        return fb.sweep("jump", params=self._params, seeds=SWEPT_EPISODES, threads=1)

    def _check(self, apexes_px: list[float]) -> None:
        np.testing.assert_allclose(apexes_px, self._apexes_px, rtol=0, atol=0.05)


def seconds_to_stop(command: list[str]) -> float:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        time.sleep(3)
        start = time.perf_counter()
        process.send_signal(signal.SIGINT)
    return round(time.perf_counter() - start, 3)


def measure(engine: str, build: Path, folder: Path) -> dict[str, Any]:
    race = Race(engine, folder)
    bindings: dict[str, Callable[[], Any]] = {
        "box2d": lambda: pybox2d_apex_px,
        "bullet": lambda: PyBulletScene().apex_px,
    }
    binding = bindings[engine]()
    one_core: dict[str, Callable[[], float]] = {
        "binding": functools.partial(race.binding, binding),
        "python": race.python,
        "pymunk": functools.partial(race.binding, PymunkScene().apex_px),
        "bare": functools.partial(race.bare, build / "bare_jump"),
        "cli": functools.partial(race.cli, 1),
    }
    rounds = [
        {name: on_one_core(contender) for name, contender in one_core.items()}
        | {"cli_two_threads": race.cli(2), "cli_two_processes": race.two_processes()}
        for _ in range(ROUNDS)
    ]
    pairs = [
        ("cli", "bare"),
        ("python", "binding"),
        ("python", "pymunk"),
        ("cli_two_threads", "cli"),
        ("cli_two_processes", "cli"),
    ]
    in_python = f"import feelbench; feelbench.sweep('jump', {{'engine': '{engine}'}}, seeds=10**6)"
    return {
        "median_steps_per_s": {
            name: round(statistics.median(speeds[name] for speeds in rounds), -3)
            for name in rounds[0]
        },
        "ratio_quartiles": {
            f"{ours} / {peer}": quartiles([r[ours] / r[peer] for r in rounds])
            for ours, peer in pairs
        },
        "million_episodes_peak_mb": peak_memory_mb(race.command(1_000_000, 2)),
        "ctrl_c_s": {
            "cli": seconds_to_stop(race.command(1_000_000, 2)),
            "python": seconds_to_stop([sys.executable, "-c", in_python]),
        },
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        figures = {engine: measure(engine, BUILD, Path(folder)) for engine in fb.engines()}
    peers = {"pybox2d": version("box2d")} | {it: version(it) for it in ("pybullet", "pymunk")}
    write_results("speed/jump", figures, peers)


if __name__ == "__main__":
    main()
